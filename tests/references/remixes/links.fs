/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "count", "TYPE": "long", "DEFAULT": 64, "MIN": 4, "MAX": 2000, "LOGARITHMIC": true,
      "DESCRIPTION": "The number of points in each square of the short side." },
    { "NAME": "reach", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 1, "DESCRIPTION": "How far apart points may be, and still be joined." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 4, "DESCRIPTION": "How large the points are." },
    { "NAME": "scatter", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 1, "DESCRIPTION": "From a regular grid to points that wander freely." },
    { "NAME": "depth", "TYPE": "float", "DEFAULT": 0.7, "MIN": 0, "MAX": 1, "DESCRIPTION": "Lets parts of the web sink into the distance, and out of focus." },
    { "NAME": "facets", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0, "MAX": 1, "DESCRIPTION": "Fills the triangles between them." },
    { "NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "DESCRIPTION": "A halo on each point, and a haze behind them." },
    { "NAME": "tilt", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Place", "DESCRIPTION": "Lays the web down, as a rolling landscape." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast the points move. At 0 they are still, and cost nothing." },
    { "NAME": "pulses", "TYPE": "float", "DEFAULT": 0.15, "MIN": 0, "MAX": 1, "GROUP": "Motion", "DESCRIPTION": "Signals that run along the lines." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#2bd9ff", "DESCRIPTION": "The colour on the left." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#6a7bff", "DESCRIPTION": "The colour in the middle." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ff5cc8", "DESCRIPTION": "The colour on the right." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#050818", "DESCRIPTION": "The colour behind the web." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How strongly the pointer joins the points near it, and lights them." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "PLAIN": "$tilt + $PICTURE",
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.16" }, { "NAME": "signal", "RATE": "$drift * 1.2" }],
  "PASSES": [
    { "TARGET": "points", "WIDTH": "ceil(min(max($WIDTH / $HEIGHT, 1), 12) * sqrt($count)) + 4",
      "HEIGHT": "2 * ceil(min(max($HEIGHT / $WIDTH, 1), 12) * sqrt($count)) + 8" },
    { "TARGET": "haze", "HALF": true, "SIDE": 32 },
    {},
    { "DRAW": "quads", "BLEND": "over",
      "COUNT": "15 * (ceil(min(max($WIDTH / $HEIGHT, 1), 12) * sqrt($count)) + 4) * (ceil(min(max($HEIGHT / $WIDTH, 1), 12) * sqrt($count)) + 4)" }
  ],
  "PRESETS": {
    "paper": { "count": 50, "size": 1.15, "depth": 0.5, "facets": 0.12, "glow": 0, "pulses": 0, "color1": "#0a84d6", "color2": "#4a4dff", "color3": "#b02be0", "background": "#fbfcff" },
    "constellation": { "count": 110, "reach": 0.42, "size": 1.2, "depth": 0.9, "facets": 0, "glow": 1.5, "pulses": 0, "drift": 0.15, "color1": "#2bb8ff", "color2": "#5c8cff", "color3": "#b07aff", "background": "#03061c" },
    "crystal": { "count": 36, "reach": 0.75, "size": 0.7, "scatter": 0.55, "depth": 0.9, "facets": 0.6, "glow": 1.4, "pulses": 0, "color1": "#5ce1ff", "color2": "#5c7bff", "color3": "#b86bff", "background": "#060620" },
    "circuit": { "count": 140, "reach": 0.42, "size": 0.7, "scatter": 0, "depth": 1, "facets": 0, "pulses": 1, "drift": 0.5, "color1": "#19f0a8", "color2": "#19d6c7", "color3": "#2b9dff", "background": "#020d0f" },
    "terrain": { "count": 900, "reach": 0.55, "size": 0.45, "scatter": 0.3, "depth": 0.3, "facets": 0.3, "tilt": 1, "pulses": 0.05, "color1": "#2b6bff", "color2": "#19c8ff", "color3": "#c24dff", "background": "#030514" }
  }
}*/

// Points that are joined while they are near. Each keeps within a bound of its own cell in a grid, so only the twelve cells
// ahead of it can hold a partner, and the cost grows with the points and not with their pairs.
//
// Places are worked out once, into a small table. A line is a quad that reads its two ends from that.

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

// Past twelve squares, a strip gets wider cells and not more of them.
vec2 cellSize() {
  return max(u_widget.zw / 12., 1.) / sqrt(float(count));
}

vec2 homeOf(ivec2 cell, ivec2 grid) {
  return vec2(cell - grid / 2) * cellSize() + cellSize() * .5;
}

// Counted from the centre, so that a resize moves no point.
int keyOf(ivec2 cell, ivec2 grid) {
  ivec2 central = cell - grid / 2;
  return central.x + central.y * 4096;
}

float hueAt(vec2 place) {
  return .5 + dot(place / u_widget.zw, vec2(1.05, .3));
}

in vec4 ink; // Straight.
in vec4 shape; // In short sides. xy: the place in the sprite. z: its radius. w: how soft its edge is.
in vec3 extra; // A line's x: how far along it is, y: where its signal is, z: how bright that is. A point's z: its halo.

// How far a part of the web is from the eye, and how high its ground.
vec2 relief(vec2 place) {
  vec4 noise = simplex(vec3(place * .8 + vec2(flow.y, 1.3), flow.x + 7.7), 1);
  return vec2(fading(-.65, .65, noise.w), .5 + .2 * simplex(vec3(place * 2.6 + vec2(0, flow.x), flow.y), 2).w - .3 * noise.w);
}

// The lower half has each point's offset, in two bytes each way. The upper has its depth and height.
vec4 tabled() {
  ivec2 texel = ivec2(gl_FragCoord.xy), grid = ivec2(RENDERSIZE) / ivec2(1, 2), cell = texel % grid;
  vec2 home = homeOf(cell, grid);
  vec4 luck = random4(keyOf(cell, grid), 0);
  vec2 values = relief(home);
  if (texel.y < grid.y) {
    vec2 wander = simplex(vec3(luck.xy * 99. + vec2(flow.y, 0), luck.z * 99. + flow.x), 0).xy * .45;
    values = .5 + .5 * wander / sqrt(1. + wander * wander);
  } else {
    values.x = saturate(values.x * .8 + (luck.w - .4) * .45 * scatter);
  }
  vec2 high = floor(values * 255.);
  return vec4(high / 255., values * 255. - high);
}

vec4 hazed() {
  vec2 place = placeOf(isf_FragNormCoord);
  float near = 1. - relief(place).x, level = mix(near * near, bell((place.y - .02) / .28), tilt);
  vec3 light = inkAt(hueAt(place)).rgb * level * glow * .1;
  // With no picture nothing in it is sharp, so it is finished here.
  vec4 color = PLAIN ? lit(premultiplied(background), light) : vec4(light, 1);
  return vec4(sqrt(color.rgb), color.a);
}

vec4 backdrop() {
  vec4 roots = IMG_THIS_PIXEL(haze), color = vec4(roots.rgb * roots.rgb, roots.a);
  return dithered(PLAIN ? color : lit(groundAt(isf_FragNormCoord), color.rgb));
}

vec4 drawn() {
  float far = length(shape.xy), cover = fading(-shape.w, shape.w, far - shape.z), behind = extra.y - extra.x;
  if (extra.x < 0.) {
    float halo = extra.z * pow(saturate(1. - length(isf_FragNormCoord * 2. - 1.)), 3.);
    return vec4(mix(ink.rgb, vec3(1), cover * saturate(extra.z * 1.6)), ink.a * mix(halo, 1., cover));
  }
  float flash = extra.z * smoothstep(-.02, .02, behind) * exp(-7. * abs(behind));
  return vec4(mix(ink.rgb, vec3(1), flash * min(glow, 1.) * .6), cover * (ink.a + flash));
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = tabled();
  if (PASSINDEX == 1) gl_FragColor = hazed();
  if (PASSINDEX == 2) gl_FragColor = backdrop();
  if (PASSINDEX == 3) gl_FragColor = drawn();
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

// Past twelve squares, a strip gets wider cells and not more of them.
vec2 cellSize() {
  return max(u_widget.zw / 12., 1.) / sqrt(float(count));
}

vec2 homeOf(ivec2 cell, ivec2 grid) {
  return vec2(cell - grid / 2) * cellSize() + cellSize() * .5;
}

// Counted from the centre, so that a resize moves no point.
int keyOf(ivec2 cell, ivec2 grid) {
  ivec2 central = cell - grid / 2;
  return central.x + central.y * 4096;
}

float hueAt(vec2 place) {
  return .5 + dot(place / u_widget.zw, vec2(1.05, .3));
}

out vec4 ink, shape;
out vec3 extra;

// In cells. A point three cells away is at least 3 - 2 * WANDER off, so no line is ever missed.
const float WANDER = .6, LONGEST = 3. - 2. * WANDER;
// A cell draws its facets, its lines, its line to the pointer and its point. The header's COUNT has their sum.
const int LINES = 12;

struct Point {
  vec2 inGrid, place;
  float presence, blur, scale;
};

ivec2 grid() {
  return textureSize(points, 0) / ivec2(1, 2);
}

vec2 stored(ivec2 texel) {
  vec4 bytes = texelFetch(points, texel, 0);
  return bytes.xy + bytes.zw / 255.;
}

float touchAt(vec2 place) {
  return bump(place - placeOf(POINTER.xy), .22) * POINTER.z * pointer;
}

Point pointOf(ivec2 cell) {
  vec2 offset = (stored(cell) * 2. - 1.) * WANDER * scatter, relief = stored(cell + ivec2(0, grid().y));
  vec2 place = homeOf(cell, grid()) + offset * cellSize();
  if (PLAIN) {
    float sunk = relief.x * depth;
    return Point(vec2(cell) + offset, place, pow(1. - sunk, 1.5) * 1.25, sunk * sunk * .0045, 1.);
  }
  // Laid down, the bottom of the frame comes near and the top goes far, where it fades.
  float away = coordOf(place).y, scale = mix(1., 1. / (.3 + .75 * away), tilt);
  place = vec2(place.x * scale, mix(place.y, (.42 + (relief.y - .5) * .3 * scale - .3 * scale) * u_widget.w, tilt));
  float touch = touchAt(place), sunk = relief.x * depth * (1. - min(touch, 1.));
  place += placeOf(POINTER.xy) * POINTER.z * pointer * (sunk - .5 * depth) * .05;
  float presence = pow(1. - sunk, 1.5) * 1.25 * mix(1., fading(.6, 1., away), tilt) * (1. + touch);
  return Point(vec2(cell) + offset, place, presence, sunk * sunk * .0045, mix(1., scale * .7, tilt));
}

float closeness(Point one, Point other) {
  return saturate(1. - distance(one.inGrid, other.inGrid) / max(LONGEST * sqrt(reach), 1e-3));
}

vec4 inkOf(vec2 place, float opacity) {
  vec4 color = inkAt(hueAt(place));
  return vec4(color.rgb / max(color.a, 1e-4), color.a * opacity);
}

void drawLine(Point from, Point to, float strength, int key) {
  float along = isf_FragNormCoord.x, blur = mix(from.blur, to.blur, along) * .5;
  if (strength <= 0.) return;
  // Under a pixel, or out of focus, a line gets fainter as it gets wider.
  float radius = .001 * mix(from.scale, to.scale, along), soft = max(pixel() * .7, blur), drawn = max(radius, soft * .7);
  float across = (isf_FragNormCoord.y * 2. - 1.) * (drawn + soft), presence = mix(from.presence, to.presence, along);
  vec2 place = mix(from.place, to.place, along);
  Life life = lifeOf(signal, signal_lap, random4(key, 1).x);
  vec4 luck = random4(key, life.number + 2);
  ink = inkOf(place, strength * presence * radius / drawn);
  shape = vec4(0, across, drawn, soft);
  extra = vec3(luck.y < .5 ? along : 1. - along, life.age * 1.8 - .05, step(luck.x, pulses * .6) * saturate(strength * 5.) * sqrt(presence) * 1.5);
  placeVertex(place + leftOf(normalize(to.place - from.place + 1e-6)) * across);
}

void drawFacets(ivec2 cell) {
  // Its two triangles share the diagonal, and each has a corner of its own.
  bool isUpper = gl_VertexID % 6 > 2;
  ivec2 own = isUpper ? ivec2(1) : ivec2(0);
  Point a = pointOf(cell + ivec2(1, 0)), b = pointOf(cell + ivec2(0, 1)), c = pointOf(cell + own), corner = c;
  if (gl_VertexID % 3 == 0) corner = a;
  if (gl_VertexID % 3 == 1) corner = b;
  vec2 one = a.inGrid - c.inGrid, other = b.inGrid - c.inGrid;
  float joined = smoothstep(0., .3, min(closeness(a, b), min(closeness(a, c), closeness(b, c))) + facets * facets * .5);
  // It catches the light by how it is stretched, as if that were a tilt.
  float sheen = .5 + .5 * sin(dot(one, vec2(2.1, 3.3)) + dot(other, vec2(3.7, -1.9)) + 9. * random4(keyOf(cell, grid()), 1 + own.x).y);
  ink = inkOf(corner.place, facets * joined * corner.presence * (.12 + .75 * sheen * sheen));
  shape = vec4(0, 0, 1, .1);
  if (facets * joined > 0.) placeVertex(corner.place);
}

void drawPoint(Point point, int key) {
  float radius = size * point.scale * (.0026 + .004 * pow(random4(key, 0).x, 3.)), soft = max(pixel() * .7, point.blur);
  float drawn = max(radius + point.blur, soft * .7), halo = glow * .5 * min(point.presence, 1.);
  float extent = glow > 0. ? drawn * 7. : drawn + soft;
  ink = inkOf(point.place, min(sqrt(point.presence) * 1.2, 1.) * radius / drawn);
  shape = vec4((isf_FragNormCoord * 2. - 1.) * extent, drawn, soft);
  extra = vec3(-1, 0, halo);
  placeSquare(point.place, extent);
}

void main() {
  ink = shape = vec4(0);
  extra = vec3(0);
  if (PASSINDEX < 3) return;
  hideQuad();
  // Part by part, so that every point lies over every line.
  int cells = grid().x * grid().y, part = quadIndex() / cells, index = quadIndex() - part * cells;
  ivec2 cell = ivec2(index % grid().x, index / grid().x);
  ivec2 other = cell + (part == 0 ? ivec2(1) : part > LINES ? ivec2(0) : ivec2((part + 2) % 5 - 2, (part + 2) / 5));
  if (other.x < 0 || any(greaterThanEqual(other, grid()))) return;
  int key = keyOf(cell, grid());
  Point point = pointOf(cell);
  if (part == 0) {
    drawFacets(cell);
  } else if (part <= LINES) {
    Point partner = pointOf(other);
    drawLine(point, partner, smoothstep(0., .5 * sqrt(reach) * (.25 + .75 * scatter), closeness(point, partner)) * .85, key * 16 + part);
  } else if (part == LINES + 1) {
    Point hand = Point(vec2(0), placeOf(POINTER.xy), 1., 0., 1.);
    if (!PLAIN) drawLine(point, hand, saturate(1. - distance(point.place, hand.place) / cellSize().y / 2.2) * POINTER.z * min(pointer, 1.), key * 16);
  } else {
    drawPoint(point, key);
  }
}
