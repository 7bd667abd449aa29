/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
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
  "FADES": "$drift * (4.8 * $grain + 3.5 * $leak)",
  "REACH": { "wide": 0, "spilt": 0 },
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

#include "lib/ground.glsl"
#include "lib/palette.glsl"
#include "lib/glow.glsl"
#include "lib/smooth.glsl"
#include "lib/noise.glsl"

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
  vec4 tint = ofThree(2, at.x);
  return (tint.rgb * seep + sqrt(tint.rgb) * seep * seep * .8) * tint.a + color1.rgb * touch() * .12;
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
  vec3 hue = premultiplied(ofThree(1, at.x)).rgb * mix(vec3(1), (far * far + 1e-4) / (peak(far * far) + 1e-4), shape_cross ? .8 : .2);
  vec3 light = (near + far * far * 7.) * premultiplied(ofThree(0, at.x)).rgb * glow + hue * streak * streaks * (shape_cross ? 2.4 : 7.);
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
