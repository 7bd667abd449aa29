/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "pattern", "TYPE": "long", "OPTIONS": ["blend", "waves", "silk", "glow"],
      "DESCRIPTION": "Colours that stream into each other, layered ridges, folds that catch the light, or light over a horizon." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 3, "LOGARITHMIC": true,
      "DESCRIPTION": "How large the shapes are." },
    { "NAME": "swirl", "TYPE": "float", "DEFAULT": 0.55, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the colours are stirred into each other." },
    { "NAME": "softness", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How gradually one colour becomes the next." },
    { "NAME": "grain", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Speckle, as of film or an airbrush." },
    { "NAME": "wash", "TYPE": "float", "DEFAULT": 0.75, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How much a picture takes on the gradient's colours. It keeps its own light and shade." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast it flows. At 0 it is still, and costs nothing." },
    { "NAME": "direction", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180, "GROUP": "Motion",
      "DESCRIPTION": "Turns the pattern, in degrees anticlockwise." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#1b1270", "DESCRIPTION": "The first colour, and the ground of `waves` and `glow`." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#6f3cff", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ff4f9a", "DESCRIPTION": "The third colour." },
    { "NAME": "color4", "TYPE": "color", "DEFAULT": "#ffc078", "DESCRIPTION": "The fourth colour." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the gradient covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How strongly the pointer twists the colours." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "PLAIN": "$pattern + $PICTURE",
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.2" }],
  "PASSES": [
    { "TARGET": "paint", "HALF": true, "SIDE": 288 },
    {}
  ],
  "PRESETS": {
    "pastel": { "swirl": 0.6, "softness": 0.7, "grain": 0.08, "color1": "#a9dcff", "color2": "#cfc2ff", "color3": "#ffc4dc", "color4": "#fff0d2" },
    "dunes": { "pattern": "waves", "direction": 10, "softness": 0.55, "grain": 0.14, "color1": "#ffe7cf", "color2": "#ff9a5c", "color3": "#e8446d", "color4": "#4a1d7a" },
    "ocean": { "pattern": "waves", "direction": -24, "swirl": 0.8, "softness": 0.7, "grain": 0.12, "color1": "#031233", "color2": "#0a47d6", "color3": "#12b5e8", "color4": "#b5ffe9" },
    "satin": { "pattern": "silk", "direction": 32, "grain": 0.06, "color1": "#12063a", "color2": "#4526e0", "color3": "#c93df0", "color4": "#ffb3c7" },
    "pearl": { "pattern": "silk", "direction": -35, "size": 1.3, "grain": 0.04, "color1": "#aebfff", "color2": "#dfcdff", "color3": "#ffdcea", "color4": "#fffaf0" },
    "dawn": { "pattern": "glow", "grain": 0.35, "color1": "#06040f", "color2": "#3a14b8", "color3": "#ff3d6e", "color4": "#ffd9a0" },
    "spray": { "size": 0.8, "swirl": 0.9, "softness": 0.5, "grain": 0.9, "color1": "#0d2bff", "color2": "#ff9ad5", "color3": "#ff4a26", "color4": "#ffeccf" }
  }
}*/

// Soft flowing colour: four inks laid out in a simple pattern, and stirred by the curl of slow noise. Curl moves ink
// without bunching it, as a liquid does. Inks are mixed in OKLab, so the way between any two stays clean and even.
//
// Nothing in it is sharp, so it is painted small and scaled up. Each pixel then only adds grain and dither.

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

// Even noise of half an eight-bit step either way, which hides banding in gradients. A target of floats needs none.
float dither() {
  return (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) * u_seed.y;
}
// OKLab, in which a straight line between two colours looks even and never passes through grey mud.
// The matrices are those of the colour space's definition, by Björn Ottosson.

vec3 toOklab(vec3 srgb) {
  vec3 linear = mix(srgb / 12.92, pow((srgb + .055) / 1.055, vec3(2.4)), step(.04045, srgb));
  vec3 cones = linear * mat3(.41222147, .53633254, .05144599, .2119035, .68069955, .10739696, .08830246, .28171884, .6299787);
  return pow(cones + 1e-12, vec3(1. / 3.)) *
    mat3(.21045426, .79361779, -.00407205, 1.9779985, -2.42859221, .45059371, .02590404, .78277177, -.80867577);
}

vec3 toSrgb(vec3 lab) {
  vec3 cones = lab * mat3(1., .39633778, .21580376, 1., -.10556135, -.06385417, 1., -.08948418, -1.29148555);
  vec3 linear = cones * cones * cones *
    mat3(4.07674166, -3.30771159, .23096993, -1.268438, 2.6097574, -.3413194, -.00419609, -.70341861, 1.7076147);
  linear = clamp(linear, 1e-9, 1.);
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1. / 2.4)) - .055, step(.0031308, linear));
}

in vec4 ink1, ink2, ink3, ink4;

// Grains along the short side, so that a large export has the preview's texture.
const float GRAINS = 900.;

// Noise that changes with the clock.
vec4 flowing(vec2 p, int channel) {
  return simplex(vec3(p + vec2(.37, flow.y + 1.9), flow.x + 5.3), channel);
}

// The four inks as one ramp over 0..1. Each leads into the next with no crease.
vec4 ramp(float at) {
  vec3 shares = smoothstep(vec3(-.12, .18, .52), vec3(.46, .8, 1.12), vec3(at));
  return mix(mix(mix(ink1, ink2, shares.x), ink3, shares.y), ink4, shares.z);
}

// A step in the ramp along one winding line, as where a sheet lies over another. It goes in and out of focus.
float fold(float side, float focus) {
  float blur = .008 + softness * softness * (.02 + .7 * smoothstep(-.5, .9, focus));
  return side / sqrt(side * side + blur * blur) * exp(-2.5 * side * side);
}

vec4 blend(vec2 p, vec4 noise) {
  p += leftOf(noise.xy) * .16 * swirl * size;
  vec4 other = flowing(p * .5 / size, 1);
  float along = dot(p, vec2(.72, -.5)) / size;
  float folds = .17 * fold((p.x * .35 - p.y) / size + other.w * .3, noise.w - p.x) -
    .13 * fold((p.x * .5 + p.y * .85) / size + noise.w * .25 - .1, other.w + p.y);
  return ramp(.48 + along * .72 + (other.w * .2 + folds * 1.6) * swirl);
}

// One ridge over those behind it. Its crest goes in and out of focus, and below that it sinks into mist.
vec4 ridge(vec4 behind, vec4 ink, vec4 mist, vec2 p, float height, int channel) {
  vec4 noise = flowing(vec2(p.x * .42 / size, float(channel) * 7.3), channel);
  float depth = height + noise.w * (.08 + .2 * swirl) - p.y;
  float blur = .006 + softness * softness * .5 * smoothstep(-1.6, 1.8, noise.y);
  return mix(behind, mix(ink, mist, .75 * smoothstep(0., .5, depth)), smoothstep(-blur, blur, depth));
}

vec4 waves(vec2 p) {
  vec4 color = mix(ink1, ink2, .45 * smoothstep(-.7, .1, -p.y));
  color = ridge(color, ink2, ink1, p, .2, 1);
  color = ridge(color, ink3, ink2, p, -.04, 2);
  return ridge(color, ink4, ink3, p, -.27, 3);
}

// Folds that lean to one side, lit on their long slope.
vec4 silk(vec2 p, vec4 noise) {
  float phase = p.y * 9. / size + noise.w * (1. + 4. * swirl);
  float lit = saturate(.5 + .5 * sin(phase + (1. - .6 * softness) * sin(phase)));
  return ramp(lit * .62 + noise.w * .16 + p.x * .2 + .1 + .16 * pow(lit, 8.));
}

vec4 glow(vec2 p, vec4 noise) {
  float distance = length((p + vec2(0., .72)) * vec2(.8, 1.) / size) + noise.w * .26 * swirl;
  return ramp(.5 - (distance - .6) / mix(.3, 1.05, softness));
}

vec4 painted() {
  vec2 p = placeOf(isf_FragNormCoord), fromPointer = p - placeOf(POINTER.xy);
  if (!PLAIN) p += turned(fromPointer, 1.3 * pointer * POINTER.z * exp(-7. * dot(fromPointer, fromPointer))) - fromPointer;
  // A long strip gets longer shapes, and not more of them.
  p = turned(p / sqrt(u_widget.zw), radians(-direction));
  vec4 noise = flowing(p * .55 / size, 0), ink;
  if (PLAIN || pattern_blend) {
    ink = blend(p, noise);
  } else if (pattern_waves) {
    ink = waves(p + leftOf(noise.xy) * .02 * swirl);
  } else if (pattern_silk) {
    ink = silk(p, noise);
  } else {
    ink = glow(p, noise);
  }
  return vec4(toSrgb(ink.xyz / max(ink.a, 1e-4)), 1.) * ink.a;
}

// The picture's light and shade, in the gradient's colour. Black and white stay as they are.
vec3 washed(vec3 picture, vec3 color) {
  float level = luma(picture);
  vec3 tint = color - luma(color);
  float room = min((1. - level) / (peak(tint) + 1e-4), level / (peak(-tint) + 1e-4));
  return level + tint * min(room * .85, 1.);
}

vec4 developed() {
  vec2 px = isf_FragNormCoord * RENDERSIZE;
  ivec2 cell = ivec2(px * min(GRAINS / min(RENDERSIZE.x, RENDERSIZE.y), 1.));
  vec4 luck = vec4(uvec4(scramble(uint(cell.x | cell.y << 16) ^ uint(u_seed.x))) >> uvec4(0, 8, 16, 24) & 255u) / 255.;
  // Each grain takes its colour from a little way off, so colours speckle into each other and flat areas stay calm.
  vec4 color = IMG_NORM_PIXEL(paint, isf_FragNormCoord + (luck.xy - luck.zw) * grain * grain * .09 / u_widget.zw);
  if (!PLAIN) {
    vec4 picture = IMG_THIS_PIXEL(inputImage);
    picture.rgb = mix(picture.rgb, washed(picture.rgb, color.rgb / max(color.a, 1e-4)), wash * color.a);
    color = mix(color, vec4(picture.rgb, 1.), picture.a * (1. - dim * color.a));
  }
  color.rgb /= max(color.a, 1e-4);
  float level = luma(color.rgb);
  return color + vec4(vec3((luck.x - luck.y) * grain * .4 * level * (1. - level)), 0.) + dither();
}

void main() {
  gl_FragColor = PASSINDEX == 0 ? painted() : developed();
}

#pragma vertex
// OKLab, in which a straight line between two colours looks even and never passes through grey mud.
// The matrices are those of the colour space's definition, by Björn Ottosson.

vec3 toOklab(vec3 srgb) {
  vec3 linear = mix(srgb / 12.92, pow((srgb + .055) / 1.055, vec3(2.4)), step(.04045, srgb));
  vec3 cones = linear * mat3(.41222147, .53633254, .05144599, .2119035, .68069955, .10739696, .08830246, .28171884, .6299787);
  return pow(cones + 1e-12, vec3(1. / 3.)) *
    mat3(.21045426, .79361779, -.00407205, 1.9779985, -2.42859221, .45059371, .02590404, .78277177, -.80867577);
}

vec3 toSrgb(vec3 lab) {
  vec3 cones = lab * mat3(1., .39633778, .21580376, 1., -.10556135, -.06385417, 1., -.08948418, -1.29148555);
  vec3 linear = cones * cones * cones *
    mat3(4.07674166, -3.30771159, .23096993, -1.268438, 2.6097574, -.3413194, -.00419609, -.70341861, 1.7076147);
  linear = clamp(linear, 1e-9, 1.);
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1. / 2.4)) - .055, step(.0031308, linear));
}

// The four inks are the same for every pixel, so they are converted here.

out vec4 ink1, ink2, ink3, ink4; // In OKLab, premultiplied.

vec4 inkOf(vec4 color) {
  return vec4(toOklab(color.rgb), 1.) * color.a;
}

void main() {
  isf_vertShaderInit();
  ink1 = inkOf(color1);
  ink2 = inkOf(color2);
  ink3 = inkOf(color3);
  ink4 = inkOf(color4);
}
