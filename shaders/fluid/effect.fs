/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "pattern", "TYPE": "long", "OPTIONS": ["jets", "plumes", "drops", "marble"],
      "DESCRIPTION": "How ink comes in: from wandering jets, from the bottom edge, in puffs, or everywhere." },
    { "NAME": "stir", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How hard it stirs itself. At 0 only the pointer does." },
    { "NAME": "swirl", "TYPE": "float", "DEFAULT": 0.45, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "From syrup to water that breaks into small eddies." },
    { "NAME": "lift", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "Makes ink rise as smoke does, or sink when negative." },
    { "NAME": "linger", "TYPE": "float", "DEFAULT": 4.5, "MIN": 0.2, "MAX": 20, "LOGARITHMIC": true, "GROUP": "Motion",
      "DESCRIPTION": "Seconds in which ink fades to a third." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1.3, "MIN": 0.4, "MAX": 2.5, "DESCRIPTION": "How wide a stroke is." },
    { "NAME": "ink", "TYPE": "float", "DEFAULT": 0.65, "MIN": 0, "MAX": 3, "DESCRIPTION": "How strong the ink is. At 0 the fluid is clear." },
    { "NAME": "gloss", "TYPE": "float", "DEFAULT": 0.8, "MIN": 0, "MAX": 1, "DESCRIPTION": "Light and shade on the ink's folds." },
    { "NAME": "smear", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1, "DESCRIPTION": "How far the flow drags a picture along." },
    { "NAME": "clarity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Over a photo, turns the ink to a clear liquid that bends it and catches the light." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#0a78ff", "DESCRIPTION": "The first ink." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#7a2bff", "DESCRIPTION": "The second ink." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ff2e7a", "DESCRIPTION": "The third ink." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#05030f", "DESCRIPTION": "The colour of the water." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback", "DESCRIPTION": "How strongly the pointer stirs." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which it has faded back to how it began, and repeats. At 0 it never does." }
  ],
  "PLAIN": "$period + $PICTURE",
  "CLOCKS": [{ "NAME": "flow", "RATE": "$stir * 0.25" }, { "NAME": "beat", "RATE": "$stir * 0.8" }],
  "PASSES": [
    { "TARGET": "stream", "WIDTH": "16 * round(4 * min(max($WIDTH / $HEIGHT, 1), 8))", "HEIGHT": "16 * round(4 * min(max($HEIGHT / $WIDTH, 1), 8))" },
    { "TARGET": "velocity", "HALF": true,
      "WIDTH": "16 * round(4 * min(max($WIDTH / $HEIGHT, 1), 8))", "HEIGHT": "16 * round(4 * min(max($HEIGHT / $WIDTH, 1), 8))" },
    { "TARGET": "eddies", "HALF": true, "MIPMAPS": true, "PERSISTENT": true,
      "WIDTH": "16 * round(4 * min(max($WIDTH / $HEIGHT, 1), 8))", "HEIGHT": "16 * round(4 * min(max($HEIGHT / $WIDTH, 1), 8))" },
    { "TARGET": "supply", "HALF": true, "SIDE": 96 },
    { "TARGET": "first", "HALF": true, "SIDE": 420 },
    { "TARGET": "dye", "HALF": true, "PERSISTENT": true, "SIDE": 420 },
    { "TARGET": "hand", "PERSISTENT": true, "WIDTH": 1, "HEIGHT": 1 },
    {}
  ],
  "PRESETS": {
    "drops": { "pattern": "drops", "stir": 1, "swirl": 0.25, "size": 2, "linger": 14, "ink": 0.6, "gloss": 0.5, "clarity": 0, "color1": "#0ad6c2", "color2": "#0a6bff", "color3": "#7a4dff", "background": "#010b17" },
    "watercolour": { "pattern": "marble", "stir": 0.25, "swirl": 0.2, "size": 1.6, "linger": 6, "ink": 0.28, "gloss": 0.25, "clarity": 0, "color1": "#3d9dff", "color2": "#ff4f9a", "color3": "#ffb02b", "background": "#fffdf9" },
    "marble": { "pattern": "marble", "stir": 0.35, "swirl": 0.3, "size": 1, "linger": 8, "ink": 1.1, "clarity": 0, "color1": "#0a3dd6", "color2": "#14d6c2", "color3": "#f2fbff", "background": "#03082b" },
    "gold": { "pattern": "marble", "stir": 0.2, "lift": 0.3, "swirl": 0.7, "size": 0.7, "linger": 12, "ink": 1.4, "gloss": 1, "clarity": 0, "color1": "#050506", "color2": "#0d0a06", "color3": "#d9a441", "background": "#050505" },
    "mirage": { "stir": 0.4, "swirl": 0.6, "linger": 3, "ink": 0.05, "gloss": 0.5, "smear": 0.65, "size": 1.5, "clarity": 0, "color1": "#2bb8ff", "color2": "#a35cff", "color3": "#ffab4d" }
  }
}*/

// Water does not bunch up, so all its motion follows from how much each part of it spins. That spin is what is kept and
// carried along. The flow is the curl of one stream function, and so has no divergence, with no pressure to solve for.
//
// The stream function is the spin blurred by a logarithm, which is nearly a sum of ever wider Gaussians: here, of five
// mipmaps. The grid is the same at any size of the frame, so an export moves as its preview does.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/smooth.glsl"
#include "lib/noise.glsl"
#include "fluid/loop.glsl"

in vec4 jet1, jet2, jet3; // xy: where it is. zw: the way it pushes, and how hard.
in float clear;

// The most that is stored, in short sides and seconds. A sign takes a channel of its own, so that 0 is exact in bytes.
const float MOST_SPIN = 60., MOST_STREAM = .5, MOST_SPEED = 2.;

vec2 toBytes(float share) {
  float high = floor(saturate(share) * 255.);
  return vec2(high / 255., saturate(share) * 255. - high);
}

float fromBytes(vec2 bytes) {
  return bytes.x + bytes.y / 255.;
}

vec2 velocityAt(vec2 at) {
  vec4 signs = textureLod(velocity, at, 0.);
  return (signs.xy - signs.zw) * MOST_SPEED;
}

// What was upstream a tick ago, through a Catmull-Rom spline in five taps, which keeps fine threads that a straight mix
// would blur away.
vec4 carried(sampler2D image) {
  vec2 size = vec2(textureSize(image, 0)), reach = STEP_S / u_widget.zw;
  vec2 texel = (isf_FragNormCoord - velocityAt(isf_FragNormCoord) * reach) * size - .5;
  vec2 f = fract(texel), first = -.5 * f * (1. - f) * (1. - f), last = -.5 * f * f * (1. - f), middle = 1. - first - last;
  vec2 corner = floor(texel) + .5, inner = (corner + f * (.5 + f * (2. - 1.5 * f)) / middle) / size;
  vec4 outer = (corner.xyxy + vec4(-1, -1, 2, 2)) / size.xyxy, weights = vec4(first, last) * middle.yxyx;
  vec4 sum = textureLod(image, inner, 0.) * middle.x * middle.y +
    textureLod(image, vec2(outer.x, inner.y), 0.) * weights.x + textureLod(image, vec2(inner.x, outer.y), 0.) * weights.y +
    textureLod(image, vec2(outer.z, inner.y), 0.) * weights.z + textureLod(image, vec2(inner.x, outer.w), 0.) * weights.w;
  return sum / (middle.x * middle.y + dot(weights, vec4(1)));
}

// Where the pointer is, and its speed.
vec4 stroke() {
  vec4 before = texelFetch(hand, ivec2(0), 0);
  vec2 moved = (POINTER.xy - vec2(fromBytes(before.xy), fromBytes(before.zw))) * u_widget.zw / STEP_S;
  return vec4(placeOf(POINTER.xy), moved / max(length(moved) / 2.5, 1.) * POINTER.z * POINTER.w * pointer);
}

float nozzle() {
  return .045 * size;
}

// The curl of a push that is strongest in its middle: a pair of eddies, one on each side.
float spinOf(vec4 jet, vec2 place) {
  vec2 away = place - jet.xy;
  return dot(leftOf(jet.zw), away) * bump(away, nozzle() * 1.2) * 2. / pow(nozzle() * 1.2, 2.);
}

// The three inks in turn.
vec3 bandsAt(float phase) {
  return pow(abs(.5 + .5 * cos(phase - vec3(0, 1, 2) * TAU / 3.)), vec3(4));
}

float pouredBy(vec4 jet, vec2 place) {
  return length(jet.zw) * bump(place - jet.xy, nozzle());
}

vec3 poured(vec2 place) {
  vec3 own = vec3(pouredBy(jet1, place), pouredBy(jet2, place), pouredBy(jet3, place));
  return own + bandsAt(TIME) * pouredBy(stroke(), place) * 2.;
}

// Ink that has already been stirred, so that the first frame is not empty.
vec3 swirled(vec2 place) {
  for (int turn = 0; turn < 7; turn++) place += leftOf(simplex(vec3(place * 1.5 / size, 3.7), 1).xy) * .034 * size;
  vec4 noise = simplex(vec3(place * 1.1 / size, 9.1), 2);
  vec3 bands = bandsAt(noise.w * 3. + dot(place, vec2(3, 5)) / size);
  if (pattern_marble) return bands * .45;
  float pool = pattern_plumes ? fading(0., .3, coordOf(place).y) : fading(.15, .85, length(place / u_widget.zw * 1.5));
  return bands * pool * (1. + .6 * sin(noise.w * 9.)) * .4 * min(stir * 10., 1.);
}

vec4 streamed() {
  float sum = 0., side = 1. / 64.;
  for (float level = 0.; level < 5.; level++) {
    vec4 spin = smoothly(eddies, isf_FragNormCoord, level);
    sum += (spin.r - spin.g) * side * side * (level == 0. ? .6 : .3);
    side *= 2.;
  }
  return vec4(toBytes(isStart() ? .5 : .5 + .5 * sum * MOST_SPIN / MOST_STREAM), 0, 1);
}

float streamAt(ivec2 offset) {
  return fromBytes(texelFetch(stream, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(RENDERSIZE) - 1), 0).xy) * 2. * MOST_STREAM;
}

vec4 curled() {
  vec2 rise = vec2(streamAt(ivec2(1, 0)) - streamAt(ivec2(-1, 0)), streamAt(ivec2(0, 1)) - streamAt(ivec2(0, -1)));
  vec2 share = -leftOf(rise * RENDERSIZE / u_widget.zw * .5) / MOST_SPEED;
  return max(vec4(share, -share), 0.);
}

// Bytes would round a slow fade away, so where there are no floats it is rounded at random.
vec4 kept(vec4 values) {
  return clamp(values + (fract(dot(vec3(gl_FragCoord.xy, FRAMEINDEX % 987), vec3(.7548777, .5698403, .618034))) - .5) * u_target.w * 2. / 255., 0., 1.);
}

// rg: the spin. b: how much ink there is to be lifted.
vec4 spun() {
  vec2 at = isf_FragNormCoord, place = placeOf(at), across = vec2(1. / RENDERSIZE.x, 0);
  vec4 before = isStart() ? vec4(0) : carried(eddies);
  float spin = (before.r - before.g) * MOST_SPIN, load = before.b * exp(-STEP_S / linger);
  float push = (spinOf(jet1, place) + spinOf(jet2, place) + spinOf(jet3, place)) * 7. + spinOf(stroke(), place) * 9.;
  // Ink that is lighter on one side than on the other turns the water.
  float buoyancy = isStart() ? 0. : (textureLod(eddies, at + across, 0.).b - textureLod(eddies, at - across, 0.).b) * lift * 60.;
  float unrest = simplex(vec3(place * 8. + vec2(flow.y * 4., 0), flow.x * 4.), 3).w * swirl * swirl * (abs(spin) * 2. + sqrt(load) * 330.);
  // Clear liquid runs in long folds and soon fades, which leaves the photo unwrinkled.
  unrest *= 1. - .85 * clear;
  if (pattern_marble || isStart()) unrest += simplex(vec3(place * 2. / size + vec2(0, flow.y), flow.x), 4).w * stir * (pattern_plumes ? 0. : isStart() ? 900. : 16.);
  spin = (spin + (push + buoyancy + unrest) * STEP_S) * exp(-STEP_S * mix(1.6, .5, swirl));
  return kept(vec4(vec2(spin, -spin) / MOST_SPIN, load + (1. - load) * dot(poured(place), vec3(STEP_S * 6.)), 1));
}

// What comes in is soft, so it is worked out on the coarse grid. It comes in streaks, which the flow draws out into threads.
vec4 supplied() {
  vec2 place = placeOf(isf_FragNormCoord);
  if (pattern_marble) return vec4(bandsAt(dot(place, vec2(3, 5)) / size + flow.z * 3.) * .3 / linger + poured(place), 1) * .25;
  return vec4(poured(place) * (1. + .9 * simplex(vec3(place * 14. / size + vec2(flow.y, 0) * 9., flow.x * 9.), 5).w), 1) * .25;
}

vec4 dyed() {
  if (isStart()) return IMG_THIS_PIXEL(first);
  vec3 fresh = IMG_THIS_PIXEL(supply).rgb * STEP_S * 4. * (pattern_marble ? 1.6 : 7.);
  // New ink pushes the others aside, which keeps colours from mixing to mud.
  // What flows in over the edge is clear.
  vec2 inside = step(1., min(gl_FragCoord.xy, RENDERSIZE - gl_FragCoord.xy));
  return kept(vec4(carried(dye).rgb * (pattern_marble ? 1. : .8 + .2 * inside.x * inside.y) * (1. - STEP_S / linger * (1. + clear) - dot(fresh, vec3(pattern_marble ? 0 : 1))) + fresh, 1));
}

// `bend` is how far the liquid's surface moves what is seen through it, in short sides.
vec4 smeared(vec2 at, vec2 bend) {
  if (PLAIN) return premultiplied(background);
  if (!hasPicture()) return groundAt(at);
  vec4 signs = smoothly(velocity, at, 0.);
  vec2 drag = (signs.xy - signs.zw) * MOST_SPEED * smear * .16 * (1. - returned());
  drag = mix(drag, drag * .2 + bend, clear) / u_widget.zw * smoothstep(0., .12, .5 - abs(at - .5));
  vec4 less = groundAt(at - drag * .88), middle = groundAt(at - drag), more = groundAt(at - drag * 1.12);
  return vec4(less.r, middle.g, more.b, max(middle.a, max(less.a, more.a)));
}

vec3 dyeAt(vec2 at) {
  vec3 now = textureLod(dye, at, 0.).rgb;
  return !PLAIN && period > 0. ? mix(now, textureLod(first, at, 0.).rgb, returned()) : now;
}

// Thin ink has no depth, so old threads vanish.
float depthAt(vec2 at) {
  float thickness = dot(dyeAt(at), vec3(1.2, 1, .8));
  return smoothstep(0., .9, thickness) * sqrt(ink);
}

// The photo through a clear liquid that is as deep as the ink is thick. Only its folds have the ink's `hue`.
vec4 glazed(vec2 at, vec3 hue) {
  vec2 reach = 2. / vec2(textureSize(dye, 0)), across = vec2(reach.x, 0), up = vec2(0, reach.y);
  vec2 rise = vec2(depthAt(at + across) - depthAt(at - across), depthAt(at + up) - depthAt(at - up)) / (reach.y * u_widget.w);
  // It lies flatter in the middle, where a photo has its subject, but not under the pointer.
  float calm = bump(at - .5, .26) * (1. - POINTER.z * bump(placeOf(at) - placeOf(POINTER.xy), .4));
  vec3 normal = normalize(vec3(rise * mix(-.075, -.012, calm), 1));
  float facing = dot(normal.xy, vec2(-.6, .8)), fold = 1. - normal.z;
  vec4 ground = smeared(at, normal.xy * smear * .045);
  ground.rgb = min(ground.rgb * (1. + facing * gloss * .5), ground.a);
  float glint = pow(saturate(dot(normal, vec3(-.4, .53, .748))), 26.);
  return lit(ground, mix(hue, ground.rgb, .35) * fold * .9 + mix(hue, vec3(1), .75) * glint * gloss * 1.1);
}

vec4 shown() {
  vec2 at = isf_FragNormCoord, reach = 1.3 / vec2(textureSize(dye, 0));
  vec3 a = dyeAt(at + reach * vec2(-.5, .3)), b = dyeAt(at - reach * vec2(-.5, .3)), amounts = (a + b) * .5;
  // The ink is lit as a surface that is as high as it is thick, from the upper left.
  float slope = dot(sqrt(b + .02) - sqrt(a + .02), vec3(1.2, 1, .8)) / (reach.y * u_widget.w) * .03 * gloss;
  slope /= 1. + abs(slope);
  // The ink that leads is favoured, which keeps a mixture from turning grey.
  vec3 light = threeInks(at.x * 1.6 - .3) * (amounts * (.3 + .7 * amounts / (peak(amounts) + 1e-4))) * ink * (3. + 7. * peak(amounts));
  // Thin ink is given a deeper hue, or faint orange would be brown.
  light *= mix(light / (peak(light) + 1e-4), vec3(1), .3 + .7 * saturate(peak(light)));
  vec3 hue = light / (peak(light) + .02);
  light = light * (1. + slope * .9) + peak(light) * pow(max(slope, 0.), 3.) * .4;
  if (PLAIN || clear == 0.) return dithered(lit(smeared(at, vec2(0)), light));
  // Beside the photo it is still ink.
  return dithered(lit(glazed(at, hue), light * (1. - clear * IMG_THIS_PIXEL(inputImage).a)));
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = streamed();
  if (PASSINDEX == 1) gl_FragColor = curled();
  if (PASSINDEX == 2) gl_FragColor = spun();
  if (PASSINDEX == 3) gl_FragColor = supplied();
  if (PASSINDEX == 4) gl_FragColor = vec4(swirled(placeOf(isf_FragNormCoord)), 1);
  if (PASSINDEX == 5) gl_FragColor = dyed();
  if (PASSINDEX == 6) gl_FragColor = vec4(toBytes(POINTER.x), toBytes(POINTER.y));
  if (PASSINDEX == 7) gl_FragColor = shown();
}
