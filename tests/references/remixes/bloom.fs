/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true, "MIPMAPS": true },
    { "NAME": "glow", "TYPE": "float", "DEFAULT": 1.4, "MIN": 0, "MAX": 3, "DESCRIPTION": "The light that spills from bright parts." },
    { "NAME": "threshold", "TYPE": "float", "DEFAULT": 0.55, "MIN": 0, "MAX": 1, "DESCRIPTION": "How bright a part must be to shine. A bright picture raises it." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 2.5, "LOGARITHMIC": true, "DESCRIPTION": "How far the glow and the streaks reach." },
    { "NAME": "streaks", "TYPE": "float", "DEFAULT": 0.1, "MIN": 0, "MAX": 3, "DESCRIPTION": "Lines of light through small bright points." },
    { "NAME": "shape", "TYPE": "long", "OPTIONS": ["line", "cross"], "DESCRIPTION": "One streak, as from a cinema lens, or a star of two." },
    { "NAME": "leak", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "DESCRIPTION": "Light that seeps in from the sides, as on old film." },
    { "NAME": "vignette", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1, "DESCRIPTION": "Darkens the corners." },
    { "NAME": "grain", "TYPE": "float", "DEFAULT": 0.08, "MIN": 0, "MAX": 1, "DESCRIPTION": "Speckle, as of film." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast the leak and the grain move. At 0 they are still, and cost nothing." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#ffe6d1", "DESCRIPTION": "A tint on the glow." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#7aa8ff", "DESCRIPTION": "A tint on the streaks." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ff6a2b", "DESCRIPTION": "The colour of the leak." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#00000000", "DESCRIPTION": "The colour behind the picture." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers the picture. Its glow stays." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback", "DESCRIPTION": "How much more shines near the pointer." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.4" }],
  "PASSES": [
    { "TARGET": "bright", "HALF": true, "MIPMAPS": true, "SIDE": 270 },
    { "TARGET": "wide", "HALF": true, "SIDE": 64 },
    { "TARGET": "peaks", "HALF": true, "SIDE": "1 + min(ceil($streaks), 1) * 269" },
    { "TARGET": "points", "HALF": true, "SIDE": "1 + min(ceil($streaks), 1) * 269" },
    { "TARGET": "spilt", "HALF": true, "SIDE": 270 },
    {}
  ],
  "PRESETS": {
    "cinema": { "glow": 1.6, "streaks": 1.6, "size": 1.1, "vignette": 0.55, "grain": 0.2, "color2": "#3d8bff" },
    "dream": { "glow": 1.3, "threshold": 0.4, "size": 1.1, "streaks": 0, "leak": 0.1, "vignette": 0, "grain": 0.05, "color1": "#ffdcf0", "color3": "#ff8ad1" },
    "film": { "glow": 0.9, "size": 0.45, "streaks": 0, "leak": 0.6, "vignette": 0.5, "grain": 0.4, "color1": "#ff6a3d", "color3": "#ff5214" },
    "glint": { "glow": 2, "shape": "cross", "streaks": 1.8, "size": 0.9, "vignette": 0.15, "grain": 0.05, "color2": "#fff0d9" },
    "neon": { "glow": 0.9, "threshold": 0.2, "streaks": 0, "vignette": 0, "grain": 0.05, "color1": "#ffffff" },
    "airy": { "glow": 1.2, "threshold": 0.4, "size": 1.6, "streaks": 0, "vignette": 0, "grain": 0.1, "color1": "#ffffff", "color3": "#ffc46b", "background": "#fffaf2" }
  }
}*/

// A lens scatters a little of all light, but that shows only around what is far brighter than the rest. A picture has
// lost how bright that was, so what is near white is taken to have been much brighter still.
//
// The glow is a sum of ever wider blurs, drawn small. A streak is two passes of a few taps, the second between those of
// the first, and only of what stands out from its surroundings: a bright sky has no streaks.

// What every pass is given. Coordinates run from 0 to 1 across the target, with y up.

uniform vec4 u_widget; // xy: size in pixels. zw: size in short sides.
uniform vec4 u_target; // xy: size in pixels. z: 1 when drawing points. w: how a field stores zero.
uniform vec4 u_seed; // x: the seed. y: the step to dither by.

const float TAU = 6.2831853;

vec2 heading(float angle) {
  return vec2(cos(angle), sin(angle));
}

vec2 leftOf(vec2 v) {
  return vec2(-v.y, v.x);
}

float peak(vec3 v) {
  return max(v.x, max(v.y, v.z));
}

float saturate(float x) {
  return clamp(x, 0., 1.);
}

// 1 inside an area given as a corner and a size in pixels, else 0.
float within(vec2 at, vec4 area) {
  vec2 px = at * u_widget.xy - area.xy, inside = step(0., px) - step(area.zw, px);
  return inside.x * inside.y;
}

// A shader effect's places are in short sides from the centre, with y up.

vec2 placeOf(vec2 at) {
  return (at - .5) * u_widget.zw;
}

vec2 coordOf(vec2 place) {
  return place / u_widget.zw + .5;
}

// One pixel of what is being drawn.
float pixel() {
  return 1. / min(RENDERSIZE.x, RENDERSIZE.y);
}

vec2 turned(vec2 p, float angle) {
  return p * cos(angle) + leftOf(p) * sin(angle);
}

// GLSL leaves `pow` undefined below 0, and `smoothstep` with its edges the other way round, so these do without.
float bell(float x) {
  return exp(-x * x);
}

float fading(float start, float end, float x) {
  return 1. - smoothstep(start, end, x);
}

// 1 at the origin, and 1/e at `radius`.
float bump(vec2 p, float radius) {
  return exp(-dot(p, p) / (radius * radius));
}

float luma(vec3 color) {
  return dot(color, vec3(.3, .59, .11));
}

vec4 premultiplied(vec4 color) {
  return vec4(color.rgb, 1) * color.a;
}

// The tone curve, from any amount of light to what a screen can show. Scaling by the brightest channel keeps the hue;
// only the hottest cores go towards white.
vec3 toned(vec3 light) {
  float brightest = peak(light) + 1e-5, exposed = 1. - exp(-1.3 * brightest);
  vec3 color = mix(light / brightest * exposed, 1. - exp(-1.3 * light), .22);
  return mix(color, vec3(exposed), .65 * smoothstep(1.5, 9., brightest));
}

// Even noise of half an eight-bit step either way, which hides banding in gradients. A target of floats needs none.
float dither() {
  return (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) * u_seed.y;
}

// How light is shown on `inputImage` and `background`. Colours here are premultiplied.

bool hasPicture() {
  return textureSize(inputImage, 0) != ivec2(1);
}

vec4 over(vec4 upper, vec4 lower) {
  return upper + lower * (1. - upper.a);
}

vec4 pictureAt(vec2 at) {
  return premultiplied(textureLod(inputImage, at, 0.)) * (1. - dim * background.a);
}

vec4 groundAt(vec2 at) {
  return over(pictureAt(at), premultiplied(background));
}

// Light hides as much as it gives. That is the same on black as adding it, and on white it shows as ink.
vec4 asInk(vec3 light) {
  vec3 color = toned(light);
  return vec4(color, peak(color));
}

// Light can only brighten a dark ground or a picture, and tints a pale one.
vec4 lit(vec4 ground, vec3 light) {
  vec4 ink = asInk(light);
  float pallor = smoothstep(.35, .7, luma(background.rgb)) * background.a;
  return ink + ground * (1. - mix(ink, ink.aaaa, pallor));
}

vec4 straight(vec4 color) {
  return vec4(color.rgb / max(color.a, 1e-4), color.a);
}

vec4 dithered(vec4 color) {
  return straight(color + dither() * saturate(color.a * 255.) * vec4(1, 1, 1, color.a < 1.));
}

// A wide blur in one pass: taps on a spiral, each from a mipmap as coarse as the gap to its neighbours. They crowd the
// middle, so it has a bright core and a long skirt, as the glare of a lens does. `reach` is in short sides.
vec4 glowOf(sampler2D image, vec2 at, float reach) {
  vec2 size = vec2(textureSize(image, 0));
  float side = min(size.x, size.y);
  vec4 sum = vec4(0);
  for (float tap = .5; tap < 32.; tap++) {
    float radius = reach * pow(tap / 32., 1.6);
    sum += textureLod(image, at + heading(tap * 2.39996) * radius * side / size, log2(side * (reach * .15 + radius * .75)));
  }
  return sum / 32.;
}
// One mipmap, read through a cubic B-spline in four taps, so that it shows no squares however far it is enlarged.
vec4 smoothly(sampler2D image, vec2 at, float level) {
  vec2 size = vec2(max(textureSize(image, 0) >> int(level), 1)), texel = at * size - .5, f = fract(texel), g = 1. - f;
  vec2 inner = f * f * (.5 * f - 1.) + 2. / 3., lower = g * g * g / 6. + inner;
  vec4 taps = (floor(texel).xyxy + vec4(inner / lower - .5, f * f * f / 6. / (1. - lower) + 1.5)) / size.xyxy;
  return mix(
    mix(textureLod(image, taps.zw, level), textureLod(image, taps.xw, level), lower.x),
    mix(textureLod(image, taps.zy, level), textureLod(image, taps.xy, level), lower.x),
    lower.y
  );
}

// Integer hashes, which unlike sin() give the same bits on every GPU. `scramble` matches src/model/random.rs.

uint scramble(uint bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352du;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  return bits ^ bits >> 16;
}

// Four numbers in 0..1 that depend only on the seed and the two keys.
vec4 random4(int key, int variant) {
  uint first = scramble(uint(key) + uint(variant) * 0x9e3779b9u ^ uint(u_seed.x));
  uint second = scramble(first + 1u);
  return vec4(uvec4(first, first >> 16, second, second >> 16) & 65535u) / 65536.;
}

// 3D simplex noise with its exact gradient: xyz is the gradient and w the value, within about -1..1.
// Channels are independent. It repeats every 192 units along each axis. Cost: four hashes.
vec4 simplex(vec3 p, int channel) {
  vec3 cell = floor(p + dot(p, vec3(1. / 3.)));
  vec3 within = p - cell + dot(cell, vec3(1. / 6.));
  // The path through the simplex steps along the axes from the largest coordinate to the smallest.
  vec3 ahead = step(within.yzz, within.xxy);
  vec3 rank = vec3(ahead.x + ahead.y, 1. - ahead.x + ahead.z, 2. - ahead.y - ahead.z);
  vec4 sum = vec4(0);
  for (float corner = 0.; corner < 4.; corner++) {
    vec3 steps = step(3. - corner, rank);
    vec3 d = within - steps + corner / 6.;
    ivec3 at = ivec3(cell + steps) & 63;
    uint bits = scramble(uint(at.x | at.y << 6 | at.z << 12 | channel << 18) ^ uint(u_seed.x));
    vec3 slope = vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 511.5 - 1.;
    float reach = max(.5 - dot(d, d), 0.);
    float height = dot(slope, d);
    sum += reach * reach * reach * vec4(reach * slope - 8. * height * d, reach * height);
  }
  return sum * 90.;
}

in float exposure;

// Grains along the short side, so that a large export has the preview's texture.
const float GRAINS = 700., TAPS = 8.;

float touch() {
  return bump(placeOf(isf_FragNormCoord) - placeOf(POINTER.xy), .25) * POINTER.z * pointer;
}

vec4 picked() {
  vec4 color = textureLod(inputImage, isf_FragNormCoord, log2(min(u_widget.x, u_widget.y) * pixel()));
  // The eye adapts, so in a bright picture less counts as bright, and it spills less.
  float level = mix(luma(color.rgb), peak(color.rgb), .55);
  float least = mix(threshold, 1., exposure * .5) * (1. - .4 * min(touch(), 1.));
  float share = pow(smoothstep(least - .3, 1.05, level), 2.) * (1. - .92 * smoothstep(.1, .7, exposure)) * (1. + touch());
  // A lamp in the dark was far brighter than a lit wall that is just as white in the picture.
  share *= .55 + 1.45 * smoothstep(.15, .6, level - peak(textureLod(inputImage, isf_FragNormCoord, log2(min(u_widget.x, u_widget.y) * .1)).rgb));
  // Deepening its colour keeps a glow from looking like fog.
  return vec4(color.rgb * mix(color.rgb / (peak(color.rgb) + 1e-3), vec3(1), .4) * share * .5, 1);
}

float ways() {
  return streaks == 0. ? 0. : shape_cross ? 2. : 1.;
}

vec2 streakStep(float way) {
  return (shape_cross ? vec2(.32, .64 * way - .32) : vec2(1, 0)) * size * .0045 / u_widget.zw;
}

vec4 standingOut() {
  // A lamp stands out from what is around it, and from what is above and below it too, as a lit post does not.
  vec2 up = vec2(0, .035 / u_widget.w);
  float around = peak(textureLod(bright, isf_FragNormCoord, 3.3).rgb);
  float along = min(peak(textureLod(bright, isf_FragNormCoord + up, 1.).rgb), peak(textureLod(bright, isf_FragNormCoord - up, 1.).rgb));
  // Only its middle, where the light around it balances, has a streak, which keeps that fine.
  vec3 moments = vec3(0, 0, 1e-3);
  for (float tap = 0.; tap < 8.; tap++) {
    vec2 way = heading(tap * TAU / 8.);
    moments += vec3(way, 1) * peak(textureLod(bright, isf_FragNormCoord + way * .01 / u_widget.zw, 1.).rgb);
  }
  float middle = exp(-6. * length(moments.xy) / moments.z);
  return vec4(pow(max(peak(IMG_THIS_PIXEL(bright).rgb) - 1.3 * around - 1.5 * along, 0.), 2.) * middle * 9.);
}

// r and g: the short taps, each way.
vec4 pointed() {
  vec2 sum = vec2(0);
  for (float way = 0.; way < ways(); way++) {
    for (int index = 1; index < 2 * int(TAPS); index++) {
      float tap = float(index) - TAPS;
      sum += vec2(1. - way, way) * textureLod(peaks, isf_FragNormCoord + streakStep(way) * tap, 0.).r * (1. - abs(tap) / TAPS);
    }
  }
  return vec4(sqrt(sum / TAPS), 0, 1);
}

vec3 leaked(vec2 at) {
  vec4 noise = simplex(vec3(placeOf(at) * vec2(.9, .45) + vec2(flow.y, 1.7), flow.x + .3), 0);
  float seep = exp(-at.x * (4.5 - 2.5 * noise.w)) * (.4 + at.y * .8) + exp((at.x - 1.) * (7. + 3. * noise.w)) * (1. - at.y) * .7;
  seep *= leak * (1.1 + .8 * noise.w);
  return (color3.rgb * seep + sqrt(color3.rgb) * seep * seep * .8) * color3.a + color1.rgb * touch() * .12;
}

vec4 spill() {
  vec2 at = isf_FragNormCoord;
  vec3 far = IMG_THIS_PIXEL(wide).rgb, near = smoothly(bright, at, 1.).rgb * .6 + smoothly(bright, at, 3.).rgb * 3.;
  float streak = 0.;
  for (float way = 0.; way < ways(); way++) {
    for (int index = 0; index < 21; index++) {
      float tap = float(index) - 10.;
      float root = dot(textureLod(points, at + streakStep(way) * tap * TAPS, 0.).rg, vec2(1. - way, way));
      streak += root * root * pow(1. - abs(tap) / 11., 4.);
    }
  }
  // A streak takes some of its lamp's colour.
  vec3 hue = color2.rgb * color2.a * mix(vec3(1), (far * far + 1e-4) / (peak(far * far) + 1e-4), shape_cross ? .8 : .2);
  vec3 light = (near + far * far * 7.) * color1.rgb * color1.a * glow + hue * streak * streaks * (shape_cross ? 2.4 : 7.);
  return vec4(sqrt((light + leaked(at)) * .25), 1);
}

vec4 shown() {
  vec2 at = isf_FragNormCoord;
  vec4 color = groundAt(at);
  vec3 root = IMG_THIS_PIXEL(spilt).rgb;
  color.rgb *= 1. - vignette * smoothstep(.15, .85, length(at - .5) * 1.1);
  color = lit(color, root * root * 4.);
  // Two grains blend into each other, so that it boils and does not flicker.
  ivec2 cell = ivec2(at * RENDERSIZE * min(GRAINS * pixel(), 1.));
  vec4 luck = random4(cell.x | cell.y << 16, 0);
  float level = luma(color.rgb) / max(color.a, 1e-4), speckle = dot(luck.xy - luck.zw, heading(flow.z * 64.));
  color.rgb += speckle * grain * .5 * (level + .03) * (1. - level) * color.a;
  return dithered(color);
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = picked();
  if (PASSINDEX == 1) gl_FragColor = sqrt(glowOf(bright, isf_FragNormCoord, .3 * size));
  if (PASSINDEX == 2) gl_FragColor = standingOut();
  if (PASSINDEX == 3) gl_FragColor = pointed();
  if (PASSINDEX == 4) gl_FragColor = spill();
  if (PASSINDEX == 5) gl_FragColor = shown();
}

#pragma vertex
// What every pass is given. Coordinates run from 0 to 1 across the target, with y up.

uniform vec4 u_widget; // xy: size in pixels. zw: size in short sides.
uniform vec4 u_target; // xy: size in pixels. z: 1 when drawing points. w: how a field stores zero.
uniform vec4 u_seed; // x: the seed. y: the step to dither by.

const float TAU = 6.2831853;

vec2 heading(float angle) {
  return vec2(cos(angle), sin(angle));
}

vec2 leftOf(vec2 v) {
  return vec2(-v.y, v.x);
}

float peak(vec3 v) {
  return max(v.x, max(v.y, v.z));
}

float saturate(float x) {
  return clamp(x, 0., 1.);
}

// 1 inside an area given as a corner and a size in pixels, else 0.
float within(vec2 at, vec4 area) {
  vec2 px = at * u_widget.xy - area.xy, inside = step(0., px) - step(area.zw, px);
  return inside.x * inside.y;
}

// A shader effect's places are in short sides from the centre, with y up.

vec2 placeOf(vec2 at) {
  return (at - .5) * u_widget.zw;
}

vec2 coordOf(vec2 place) {
  return place / u_widget.zw + .5;
}

// One pixel of what is being drawn.
float pixel() {
  return 1. / min(RENDERSIZE.x, RENDERSIZE.y);
}

vec2 turned(vec2 p, float angle) {
  return p * cos(angle) + leftOf(p) * sin(angle);
}

// GLSL leaves `pow` undefined below 0, and `smoothstep` with its edges the other way round, so these do without.
float bell(float x) {
  return exp(-x * x);
}

float fading(float start, float end, float x) {
  return 1. - smoothstep(start, end, x);
}

// 1 at the origin, and 1/e at `radius`.
float bump(vec2 p, float radius) {
  return exp(-dot(p, p) / (radius * radius));
}

float luma(vec3 color) {
  return dot(color, vec3(.3, .59, .11));
}

vec4 premultiplied(vec4 color) {
  return vec4(color.rgb, 1) * color.a;
}
// The mean of a mipmapped picture. Its last mipmap will not do: halving a side that is odd drops or skews a part of it.
vec4 meanOf(sampler2D image) {
  vec4 sum = vec4(0);
  float level = log2(float(textureSize(image, 0).y) / 5.);
  for (int tap = 0; tap < 25; tap++) sum += textureLod(image, (vec2(tap % 5, tap / 5) + .5) / 5., level);
  return sum / 25.;
}

out float exposure; // How bright the picture is as a whole.

void main() {
  exposure = PASSINDEX == 0 ? luma(meanOf(inputImage).rgb) : 0.;
}
