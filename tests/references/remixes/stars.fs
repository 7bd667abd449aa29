/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "count", "TYPE": "long", "DEFAULT": 3000, "MIN": 10, "MAX": 20000, "LOGARITHMIC": true,
      "DESCRIPTION": "The number of stars in each square of the short side." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.4, "MAX": 6, "LOGARITHMIC": true, "DESCRIPTION": "How large they are." },
    { "NAME": "sparkle", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1, "DESCRIPTION": "Four points of light on the brighter ones." },
    { "NAME": "nebula", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1, "DESCRIPTION": "Glowing clouds, with lanes of dark dust." },
    { "NAME": "band", "TYPE": "float", "DEFAULT": 0.75, "MIN": 0, "MAX": 1, "DESCRIPTION": "Gathers stars and clouds into a Milky Way." },
    { "NAME": "twinkle", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "GROUP": "Motion", "DESCRIPTION": "How much they brighten and dim." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1, "GROUP": "Motion", "DESCRIPTION": "How fast the near ones slide by." },
    { "NAME": "warp", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast you fly through them. They stretch into lines with it." },
    { "NAME": "meteors", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0, "MAX": 4, "GROUP": "Motion", "DESCRIPTION": "Shooting stars a second." },
    { "NAME": "direction", "TYPE": "float", "DEFAULT": 24, "MIN": -180, "MAX": 180, "GROUP": "Motion",
      "DESCRIPTION": "The way of the band and the drift, in degrees anticlockwise from the right." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#2b5cff", "DESCRIPTION": "The colour of thin clouds, and a tint of some stars." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#b84dff", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ffb98a", "DESCRIPTION": "The colour of the densest clouds." },
    { "NAME": "tint", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "From white stars to ones of those colours, as a light page needs." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#02030d", "DESCRIPTION": "The colour of the sky." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How far near stars shift with the pointer, and how it steers the flight." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "CLOCKS": [
    { "NAME": "slide", "RATE": "$drift * 0.1" },
    { "NAME": "flight", "RATE": "$warp * 0.7" },
    { "NAME": "shimmer", "RATE": "min($twinkle * 4, 0.4)" },
    { "NAME": "fall", "RATE": "$meteors / max(ceil($meteors * 2), 1)" }
  ],
  "PASSES": [
    { "TARGET": "clouds", "HALF": true, "SIDE": "1 + ceil($nebula) * 255" },
    {},
    { "DRAW": "quads", "COUNT": "8 + $count * min(max($WIDTH / $HEIGHT, $HEIGHT / $WIDTH), 8)", "BLEND": "over" }
  ],
  "PRESETS": {
    "night": { "count": 2200, "size": 1.25, "sparkle": 0.25, "nebula": 0, "band": 0, "twinkle": 0.8, "tint": 0.25, "color2": "#9db8ff", "background": "#050a1f" },
    "nebula": { "count": 3000, "size": 1, "sparkle": 0.4, "nebula": 1, "band": 0.55, "direction": -20, "meteors": 0, "color1": "#0a7bd6", "color2": "#e02b8a", "color3": "#ffb85c", "background": "#05020f" },
    "shower": { "count": 1500, "nebula": 0.3, "meteors": 3.5, "direction": 38, "color1": "#1449c7", "color2": "#14a3c7", "color3": "#b8fff0", "background": "#010716" },
    "warp": { "count": 1100, "size": 1.3, "sparkle": 0, "nebula": 0.5, "band": 0, "warp": 0.9, "drift": 0, "meteors": 0, "twinkle": 0, "tint": 0.75, "color3": "#5ce1ff" },
    "daylight": { "count": 500, "size": 1.7, "sparkle": 0, "nebula": 0, "band": 0, "warp": 0.6, "drift": 0, "twinkle": 0, "meteors": 0, "tint": 1, "color1": "#1f5cff", "color2": "#8a3dff", "color3": "#ff3d8b", "background": "#fcfcff" }
  }
}*/

// A star is a point, and all its shape is the lens's: a core, a faint halo, and the spikes of a telescope's vanes. Faint
// stars far outnumber bright ones. In flight, one is as long as its way across the frame while the shutter is open.
//
// Each is a sprite with a depth of its own, so the empty sky costs nothing. Clouds are noise, drawn small.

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

// `color1` to `color3` as one ramp over 0..1, premultiplied.
vec4 inkAt(float at) {
  vec4 first = mix(premultiplied(color1), premultiplied(color2), smoothstep(-.05, .55, at));
  return mix(first, premultiplied(color3), smoothstep(.45, 1.05, at));
}

// So much of each.
vec3 inksOf(vec3 amounts) {
  return mat3(color1.rgb * color1.a, color2.rgb * color2.a, color3.rgb * color3.a) * amounts;
}
// Light is stored as 1 - exp(-light / 2). Screen blending multiplies the exponentials, and so sums light
// to about 14 times white in a ten-bit target, with no need for float blending.

vec4 packLight(vec3 light) {
  return vec4(1. - exp(light * -.5), 0);
}

vec3 unpackLight(vec4 stored) {
  return -2. * log(1. - stored.rgb * .999);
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

in vec4 star; // rgb: its light. a: the strength of its spikes.
in vec4 shape; // In radii of its core. xy: the place in the sprite. z: half of its streak. w: how far its light reaches.

// Each octave is moved by the slope of those before, which draws clouds out into wisps.
vec2 billows(vec2 p) {
  vec2 sum = vec2(0), bend = vec2(0);
  float weight = .5;
  for (int octave = 0; octave < 5; octave++) {
    vec4 noise = simplex(vec3(p + bend + vec2(slide.y, 4.1), slide.x + 1.7), octave);
    sum += weight * vec2(noise.w, noise.z * .4);
    bend += leftOf(noise.xy) * .07;
    p *= 2.17;
    weight *= .62;
  }
  return sum;
}

vec4 clouded() {
  vec2 place = placeOf(isf_FragNormCoord) + placeOf(POINTER.xy) * POINTER.z * pointer * .01;
  vec2 p = turned(place, radians(-direction)), noise = billows(p * vec2(1. - .3 * band, 1) * (1.1 + .9 * band));
  float core = mix(.6, bell((p.y + noise.y * .07) / .24) * (.65 + .45 * bump(p - vec2(.2, 0), .6)), band);
  float gas = core * exp(noise.x * mix(2.2, 1.1, band));
  float lanes = 1. - .88 * smoothstep(-.05, .4, noise.y + band * (.3 * bell((p.y + noise.x * .1 + .02) / .05) - .14));
  vec3 light = inksOf(vec3(.42 * sqrt(gas), .34 * gas * gas, .3 * pow(gas, 4.) / (1. + .3 * gas * gas) * lanes)) * mix(1., lanes, saturate(gas * 1.6));
  // Flight gathers the light ahead.
  light = mix(light, light * .1 + inksOf(exp(-length(place) * vec3(4, 8, 14)) * vec3(2, 1.5, 9)), warp * warp);
  return vec4(sqrt(packLight(light * nebula * (hasPicture() ? .4 + .6 * dim : 1.)).rgb), 1);
}

vec3 starLight() {
  vec2 q = vec2(max(abs(shape.x) - shape.z, 0.), abs(shape.y));
  float far = length(q), edge = saturate(1. - far / shape.w);
  float tail = shape.z > 0. ? mix(1., pow(saturate(.5 + .5 * shape.x / shape.z), 2.), saturate(shape.z * .2)) : 1.;
  float spikes = star.a * edge * edge * exp(-min(q.x, q.y) * (1.5 + 2. * (1. - edge)));
  return star.rgb * tail * (exp(-far * far) * saturate(edge * 4.) + .09 * edge * edge / (1. + far) + spikes);
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = clouded();
  if (PASSINDEX == 1) {
    vec4 root = IMG_THIS_PIXEL(clouds);
    gl_FragColor = dithered(lit(groundAt(isf_FragNormCoord), unpackLight(root * root)));
  }
  if (PASSINDEX == 2) gl_FragColor = straight(asInk(starLight()));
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

// For the vertex shader of a pass that draws quads.

int quadIndex() {
  return gl_VertexID / 6;
}

void placeVertex(vec2 place) {
  gl_Position = vec4(coordOf(place) * 2. - 1., 0, 1);
}

// Covers centre +- along +- across.
void placeQuad(vec2 centre, vec2 along, vec2 across) {
  placeVertex(centre + mat2(along, across) * (isf_FragNormCoord * 2. - 1.));
}

void placeSquare(vec2 centre, float radius) {
  placeQuad(centre, vec2(radius, 0), vec2(0, radius));
}

void hideQuad() {
  gl_Position = vec4(2, 2, 2, 1);
}

// `color1` to `color3` as one ramp over 0..1, premultiplied.
vec4 inkAt(float at) {
  vec4 first = mix(premultiplied(color1), premultiplied(color2), smoothstep(-.05, .55, at));
  return mix(first, premultiplied(color3), smoothstep(.45, 1.05, at));
}

// So much of each.
vec3 inksOf(vec3 amounts) {
  return mat3(color1.rgb * color1.a, color2.rgb * color2.a, color3.rgb * color3.a) * amounts;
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

// Motion that goes one way, and yet comes round with `period`. Each takes a clock and its lap.

struct Life {
  float age; // From 0 to 1.
  int number; // Tells it from the lives before and after.
  float span; // A loop holds a whole number of lives, so each is this many times as long as it would be.
};

// For something that is born again each time that the clock gains 1.
Life lifeOf(vec3 clock, float lap, float offset) {
  float lives = lap > 0. ? max(round(lap), 1.) : 192., lived = (lap > 0. ? LOOP * lives : clock.x) + offset;
  return Life(fract(lived), int(lived) % int(lives), lap > 0. ? lap / lives : 1.);
}

// Noise that moves along y at a whole number of `times` the clock's rate, and changes as `change` does. In a loop it is
// rolled into a tube that turns once. x is its slope along x, and y its value.
vec2 streaming(vec2 p, vec3 clock, float lap, float times, float change, int channel) {
  float radius = lap * times / TAU;
  vec2 rest = lap > 0. ? heading(p.y / radius - LOOP * TAU) * radius : vec2(p.y - clock.x * times, change);
  return simplex(vec3(p.x, rest), channel).xw;
}

out vec4 star, shape;

// The first quads are these. The header's COUNT has the same number.
const int METEORS = 8;

// From `tail` to `head`, with light that reaches so many of its radii.
void drawStreak(vec2 tail, vec2 head, float radius, float reach, vec3 light, float spikes) {
  // Under a pixel, a star gets fainter instead of smaller.
  float drawn = max(radius, pixel() * .65), streak = distance(tail, head) * .5;
  vec2 way = streak > drawn * .1 ? (head - tail) * .5 / streak : vec2(1, 0);
  vec2 halfSize = vec2(streak + drawn * reach, drawn * reach);
  star = vec4(light * pow(radius / drawn, streak > drawn ? 1. : 2.), spikes);
  shape = vec4((isf_FragNormCoord * 2. - 1.) * halfSize / drawn, streak / drawn, reach);
  placeQuad((tail + head) * .5, way * halfSize.x, leftOf(way) * halfSize.y);
}

void drawMeteor(int index) {
  float lanes = ceil(meteors * 2.);
  Life life = lifeOf(fall, fall_lap, float(index) / max(lanes, 1.) + .9);
  vec4 luck = random4(index, life.number + 9000);
  float burnt = life.age * life.span * lanes / meteors / mix(1.2, 1.9, luck.z) / min(life.span * lanes / meteors / 1.9, 1.);
  hideQuad();
  if (float(index) >= lanes || burnt >= 1.) return;
  vec2 way = -heading(radians(direction + 10. + 6. * luck.w)), start = placeOf(vec2(.2 + fract(float(index) * .382 + luck.x * (.2 + 1. / lanes)) * .9, .6 + luck.y * .5));
  float flown = mix(.5, 1., luck.w) * burnt;
  vec3 light = mix(vec3(1), inkAt(luck.z).rgb, .25 + .75 * tint) * sin(burnt * TAU * .5) * 3.;
  drawStreak(start + way * max(flown - .38, 0.), start + way * flown, .0013 + .0008 * luck.z, 7., light, 0.);
}

void drawStar(int index) {
  vec4 kind = random4(index, 0), more = random4(index, 1);
  Life near = lifeOf(flight, flight_lap, kind.x), slid = lifeOf(slide, slide_lap, more.x);
  vec4 luck = random4(index, (near.number * 192 + slid.number) + 2);
  // Each lives long enough to drift a little, and then lights up elsewhere.
  float alive = smoothstep(0., .08, min(slid.age, 1. - slid.age)), isFlying = smoothstep(0., .03, warp);
  float magnitude = pow(kind.y, mix(3., 36., saturate(log(float(count) / 60.) / 4.))), nearness = .15 + .85 * kind.y * kind.z;
  vec2 way = heading(radians(direction)), place = placeOf(luck.xy) * 1.1;
  if (more.y < band * .7 && magnitude < .2) place = turned(vec2((luck.x - .5) * length(u_widget.zw), (luck.y + luck.z - 1.) * .3), radians(direction));
  vec2 aim = placeOf(POINTER.xy) * POINTER.z * pointer;
  place += way * (slid.age - .5) * slid.span * nearness * nearness * .5 - aim * nearness * .07;

  // The depth runs from 1 to nearly 0. A short loop covers less of it, so that the pace is kept.
  float depth = 1. - mix(kind.x, near.age, min(near.span, 1.)) * .94, zoom = mix(1., .42 / depth, isFlying);
  alive *= mix(1., smoothstep(0., .3, near.age) * fading(.9, 1., near.age), isFlying);
  vec2 centre = aim * .3 * isFlying, tail = centre + place * mix(1., .42 / (depth + warp * warp * .3), isFlying);

  Life blink = lifeOf(shimmer, shimmer_lap, more.z);
  float twinkling = 1. - twinkle * (.5 + .5 * sin(blink.age * TAU * floor(1. + 2. * more.w))) * .9;
  float radius = size * (.00065 + .0017 * magnitude) * sqrt(zoom) * mix(1., twinkling, .4), spikes = sparkle * smoothstep(.5 - .6 * sparkle, 1.5 - 1.2 * sparkle, magnitude);
  vec3 light = mix(vec3(1), inkAt(luck.w).rgb, tint) * (.3 + 1.2 * pow(kind.y, 3.) + 4. * magnitude) * (1. + warp * 1.5);
  // A colour that is overexposed would turn white.
  light = mix(light, light / max(peak(light) / 1.6, 1.), tint * tint);
  drawStreak(tail, centre + place * zoom, radius, 2.4 + 7. * magnitude + 9. * spikes, light * alive * twinkling, spikes * .8);
}

void main() {
  star = shape = vec4(0);
  if (PASSINDEX < 2) return;
  if (quadIndex() < METEORS) drawMeteor(quadIndex());
  else drawStar(quadIndex());
}
