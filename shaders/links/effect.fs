/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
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
  "MOVES": "$drift * (0.8 * $scatter + 5 * ceil($pulses)) / sqrt(min($count, 100)) / (1 - ceil($tilt))",
  "FADES": "$drift * (2 + 2 * $scatter) / (1 - floor(min($count / 500, 1)))",
  "GAIN": 1,
  "REACH": { "inputImage": 0, "haze": 0 },
  "PASSES": [
    { "TARGET": "points", "WIDTH": "ceil(min(max($WIDTH / $HEIGHT, 1), 12) * sqrt($count)) + 4",
      "HEIGHT": "2 * ceil(min(max($HEIGHT / $WIDTH, 1), 12) * sqrt($count)) + 8" },
    { "TARGET": "haze", "HALF": true, "SIDE": 32 },
    {},
    { "DRAW": "quads", "BLEND": "over",
      "COUNT": "ceil($facets) * (ceil(min(max($WIDTH / $HEIGHT, 1), 12) * sqrt($count)) + 4) * (ceil(min(max($HEIGHT / $WIDTH, 1), 12) * sqrt($count)) + 4)" },
    { "DRAW": "quads", "BLEND": "over",
      "COUNT": "13 * (ceil(min(max($WIDTH / $HEIGHT, 1), 12) * sqrt($count)) + 4) * (ceil(min(max($HEIGHT / $WIDTH, 1), 12) * sqrt($count)) + 4)" },
    { "DRAW": "quads", "BLEND": "over",
      "COUNT": "(ceil(min(max($WIDTH / $HEIGHT, 1), 12) * sqrt($count)) + 4) * (ceil(min(max($HEIGHT / $WIDTH, 1), 12) * sqrt($count)) + 4)" }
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
// Places are worked out once, into a small table. A line is a quad that reads its two ends from that. Facets, lines and
// points have a pass each, so that none pays for the others' shading.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/noise.glsl"
#include "links/grid.glsl"

in vec4 ink; // Straight.
in vec4 shape; // In short sides. xy: the place in the sprite. z: its radius. w: how soft its edge is.
in vec2 shine; // x: how bright a line's signal or a point's halo is. y: how far ahead that signal is, or 1 over the halo's radius.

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

float coverAt(float far) {
  return fading(-shape.w, shape.w, far - shape.z);
}

vec4 line() {
  float flash = shine.x * smoothstep(-.02, .02, shine.y) * exp(-7. * abs(shine.y));
  return vec4(mix(ink.rgb, vec3(1), flash * min(glow, 1.) * .6), coverAt(abs(shape.y)) * (ink.a + flash));
}

vec4 point() {
  float far = length(shape.xy), cover = coverAt(far), near = saturate(1. - far * shine.y);
  return vec4(mix(ink.rgb, vec3(1), cover * saturate(shine.x * 1.6)), ink.a * mix(shine.x * near * near * near, 1., cover));
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = tabled();
  if (PASSINDEX == 1) gl_FragColor = hazed();
  if (PASSINDEX == 2) gl_FragColor = backdrop();
  if (PASSINDEX == 3) gl_FragColor = ink;
  if (PASSINDEX == 4) gl_FragColor = line();
  if (PASSINDEX == 5) gl_FragColor = point();
}
