/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "pattern", "TYPE": "long", "OPTIONS": ["curtains", "silk"],
      "DESCRIPTION": "Curtains across the sky, or twisting ribbons." },
    { "NAME": "count", "TYPE": "long", "DEFAULT": 3, "MIN": 1, "MAX": 6, "DESCRIPTION": "The number of curtains or ribbons." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 2.5, "LOGARITHMIC": true,
      "DESCRIPTION": "How tall a curtain is, or how broad a ribbon." },
    { "NAME": "folds", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1, "DESCRIPTION": "How far they wind and fold." },
    { "NAME": "streaks", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Breaks a curtain into rays, and a ribbon into threads." },
    { "NAME": "brightness", "TYPE": "float", "DEFAULT": 1, "MIN": 0.1, "MAX": 3, "DESCRIPTION": "How bright they are." },
    { "NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3, "DESCRIPTION": "The light that spills around them." },
    { "NAME": "stars", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1, "DESCRIPTION": "Stars behind them, where there is no picture." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast they move. At 0 they are still, and cost nothing." },
    { "NAME": "y", "TYPE": "float", "DEFAULT": 0.56, "MIN": 0, "MAX": 1.3, "GROUP": "Place", "DESCRIPTION": "Where they hang, from the top." },
    { "NAME": "direction", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180, "GROUP": "Place",
      "DESCRIPTION": "Turns them, in degrees anticlockwise." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#3dff9e", "DESCRIPTION": "The colour of the hem." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#0fb5d6", "DESCRIPTION": "The colour of the middle." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#a82bff", "DESCRIPTION": "The colour of the top." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#030616", "DESCRIPTION": "The colour behind them." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How strongly the pointer draws them to itself, and lights them." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.13" }],
  "MOVES": "$drift * (0.06 + $pattern * (0.2 + 0.35 * $size))",
  "FADES": "$drift * sqrt(max($brightness, 1)) * (1.5 + 0.4 * $streaks + 2.5 * $pattern)",
  "GAIN": 1,
  "USEFUL_SIDE": "(1 - $pattern) * max(480 + 240 * $folds, 900 * ceil($stars))",
  "REACH": { "inputImage": 0, "spill": 0 },
  "PASSES": [
    { "TARGET": "sheets", "HALF": true, "MIPMAPS": true, "SIDE": "360 + $pattern * 540", "BLEND": "screen",
      "DRAW": "quads", "COUNT": "$count * (560 + $pattern * 2640)" },
    { "TARGET": "spill", "HALF": true, "SIDE": 40 },
    {}
  ],
  "PRESETS": {
    "pillars": { "count": 3, "size": 2, "y": 1.27, "folds": 0.15, "streaks": 1, "brightness": 1.2, "glow": 0.7, "color1": "#2bf5c7", "color2": "#2b6bff", "color3": "#d62b9e" },
    "veil": { "direction": 180, "y": 0.1, "size": 1.3, "folds": 0.35, "streaks": 0.25, "glow": 1.2, "stars": 0, "color1": "#ff9a5c", "color2": "#ff2e88", "color3": "#4a2bff", "background": "#08040f" },
    "silk": { "pattern": "silk", "direction": 18, "y": 0.52, "streaks": 0, "stars": 0, "color1": "#ff8a4d", "color2": "#f52ba0", "color3": "#3d4dff", "background": "#07041a" },
    "threads": { "pattern": "silk", "count": 2, "size": 1.3, "direction": -8, "y": 0.6, "streaks": 1, "stars": 0, "color1": "#19f0d0", "color2": "#1a7bff", "color3": "#a23dff", "background": "#02060f" },
    "chiffon": { "pattern": "silk", "size": 1.4, "direction": -28, "y": 0.5, "streaks": 0, "brightness": 1.1, "glow": 0.3, "stars": 0, "color1": "#ffae2b", "color2": "#ff4f9a", "color3": "#6a5cff", "background": "#fffdfa" }
  }
}*/

// An aurora is a thin sheet of glowing gas, which is brightest where it folds and is seen edge on. Silk held to the
// light is the same. So a sheet is cut into strips of equal light, and these are summed: where they crowd, it shines.
//
// That takes the place of marching through a volume. Noise is read for each strip, and never for a pixel.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/light.glsl"
#include "lib/glow.glsl"
#include "lib/hash.glsl"

in vec4 strip; // rgb: a thread's light. Or x: a ray's strength, y: how blurred its hem is, and z: a shift of its colours.

vec3 stripLight() {
  vec2 q = isf_FragNormCoord;
  // Neighbours overlap by half, and their profiles sum to one.
  float across = fading(0., 1., abs(q.y * 2. - 1.));
  if (pattern_silk) return strip.rgb * across;
  float height = smoothstep(0., strip.y, q.x) * (1. - q.x) * (.8 * exp(-9. * q.x) + .3 * (1. - q.x * q.x));
  return inkAt(q.x * 1.7 - .1 + strip.z).rgb * strip.x * across * height;
}

// Where there are no floats, each faint strip would round its own way, and the same way as its neighbours.
float stripDither() {
  return (fract(dot(strip, vec4(997)) + gl_FragCoord.y * .618) - .5) * u_seed.y;
}

float starAt(vec2 place) {
  const float CELLS = 46.;
  ivec2 cell = ivec2(floor(place * CELLS));
  vec4 luck = random4(cell.x + cell.y * 4096, 7);
  float radius = max(.0007 + .0007 * pow(luck.z, 9.), pixel() * .7);
  return bump(place - (vec2(cell) + .2 + .6 * luck.xy) / CELLS, radius) * pow(luck.z, 9.) * pow(.0012 / radius, 2.) * step(.45, luck.w);
}

vec4 shown() {
  vec2 at = isf_FragNormCoord;
  vec3 spilt = IMG_THIS_PIXEL(spill).rgb, light = unpackLight(IMG_THIS_PIXEL(sheets)) + spilt * spilt * glow * 1.3;
  if (stars > 0. && !hasPicture()) light += vec3(.8, .9, 1) * starAt(placeOf(at)) * stars * 2.5;
  return dithered(lit(groundAt(at), light));
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = vec4(packLight(stripLight()).rgb + stripDither(), 1);
  if (PASSINDEX == 1) gl_FragColor = sqrt(glowOf(sheets, isf_FragNormCoord, .5));
  if (PASSINDEX == 2) gl_FragColor = shown();
}
