/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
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
  "FADES": [
    "max(1 - $pattern, 0) * $drift * $PALETTE_SLOPE * $swirl * (2.2 + 0.088 / (0.008 + 0.02 * $softness * $softness))",
    "max(1 - abs($pattern - 1), 0) * $drift * min($PALETTE_SLOPE, 1) * (0.16 + 0.4 * $swirl) / (0.006 + 0.02 * $softness * $softness)",
    "max(1 - abs($pattern - 2), 0) * $drift * $PALETTE_SLOPE * (1 + 2.4 * $swirl) * (2 - 0.6 * $softness)",
    "max($pattern - 2, 0) * $drift * $PALETTE_SLOPE * $swirl / (0.5 + 1.25 * $softness)"
  ],
  "USEFUL_SIDE": "(1 - $PICTURE) * (1 - ceil($grain - 0.05)) * (400 + $PALETTE_SLOPE * (80 + floor(2 - abs($pattern - 1.5)) * 160 / min($size, 1)))",
  "REACH": { "inputImage": 0, "paint": "$grain * $grain * 0.09" },
  "PASSES": [
    { "TARGET": "paint", "HALF": true,
      "SIDE": "288 - 96 * max(1 - $pattern, 0) * floor(min(70 * $size * (0.008 + 0.02 * $softness * $softness) / sqrt($PALETTE_SLOPE * $swirl), 1))" },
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

// Soft flowing colour: inks laid out in a simple pattern, and stirred by the curl of slow noise. Curl moves ink
// without bunching it, as a liquid does. Inks are mixed in OKLab, so the way between any two stays clean and even.
//
// Nothing in it is sharp, so it is painted small and scaled up. Each pixel then only adds grain and dither.
// A blend is painted smaller still while its folds are wide for their contrast.

#include "lib/noise.glsl"
#include "lib/place.glsl"
#include "lib/dither.glsl"
#include "gradient/oklab.glsl"

in vec4 inks[PALETTE_STOPS];

// Grains along the short side, so that a large export has the preview's texture.
const float GRAINS = 900.;

// Noise that changes with the clock.
vec4 flowing(vec2 p, int channel) {
  return simplex(vec3(p + vec2(.37, flow.y + 1.9), flow.x + 5.3), channel);
}

// Each ink leads into the next with no crease. Many overlap less, so that each still shows.
float shareOf(int index, float at) {
  vec2 reach = min(4. / PALETTE_LENGTH, 1.) * (index == 1 ? vec2(.36, .38) : index == 2 ? vec2(.46, .4) : vec2(.44, .36));
  return smoothstep(-reach.x, 1. + reach.y, at * (PALETTE_LENGTH - 1.) - float(index - 1));
}

// The inks as one ramp over 0..1.
vec4 ramp(float at) {
  vec4 ink = inks[0];
#define TOWARDS_INK(index) ink = mix(ink, inks[index], shareOf(index, at))
  PALETTE_LATER(TOWARDS_INK)
  return ink;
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

// More ridges spread further, and one that is joining the palette fades in.
vec4 nthRidge(vec4 behind, vec4 ink, vec4 mist, vec2 p, int index) {
  float gaps = max(PALETTE_LENGTH - 2., 1.), down = .5 + (float(index - 1) / gaps - .5) * (.8 + .1 * gaps);
  return mix(behind, ridge(behind, ink, mist, p, .2 - down * (.49 - .02 * down), index), saturate(gaps + 2. - float(index)));
}

vec4 waves(vec2 p) {
  vec4 color = mix(inks[0], inks[1], .45 * smoothstep(-.7, .1, -p.y));
#define ADD_RIDGE(index) color = nthRidge(color, inks[index], inks[index - 1], p, index)
  PALETTE_LATER(ADD_RIDGE)
  return color;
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
