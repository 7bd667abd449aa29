/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "pattern", "TYPE": "long", "OPTIONS": ["halftone", "cmyk", "led", "ordered", "noise", "ascii"],
      "DESCRIPTION": "A halftone in one ink or in four, a panel of lamps, an ordered or a blue-noise dither, or characters." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 4, "LOGARITHMIC": true, "DESCRIPTION": "How large the marks are." },
    { "NAME": "shape", "TYPE": "long", "OPTIONS": ["round", "square", "line"], "DESCRIPTION": "The shape of a halftone's marks, or of the lamps." },
    { "NAME": "fill", "TYPE": "float", "DEFAULT": 0.75, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fullest marks close their gaps. At 1 tones are exact, and below that they are all fainter in proportion." },
    { "NAME": "grid", "TYPE": "float", "DEFAULT": 0.35, "MIN": 0, "MAX": 1, "DESCRIPTION": "How much of a mark is left where there is nothing to show." },
    { "NAME": "brightness", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 3, "LOGARITHMIC": true,
      "DESCRIPTION": "Lifts a picture's middle tones. With no picture, it strengthens the marks." },
    { "NAME": "contrast", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 3, "LOGARITHMIC": true, "DESCRIPTION": "Moves light and shade apart." },
    { "NAME": "wash", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How much a picture takes on the palette. At 0 it keeps its own colours." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast waves of light cross the grid. At 0 it is still, and costs nothing." },
    { "NAME": "shimmer", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How much the waves show on a picture. At 0 a still picture costs nothing." },
    { "NAME": "direction", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180, "GROUP": "Place",
      "DESCRIPTION": "Turns a halftone or the lamps, in degrees anticlockwise." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#3138e0", "DESCRIPTION": "The colour of the faintest marks." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#a855ff", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ff8fb1", "DESCRIPTION": "The third colour." },
    { "NAME": "color4", "TYPE": "color", "DEFAULT": "#ffeee6", "DESCRIPTION": "The colour of the fullest marks." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#090820", "DESCRIPTION": "The colour between the marks. On a pale one, they draw a picture's shade." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How strongly the pointer pushes and lights the marks." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "PLAIN": "$pattern + $shape",
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.25 * max(1 - $PICTURE, ceil($shimmer))" }],
  "MOVES": "$drift * $size * 0.01 * max($contrast, 1 / $contrast) * (1 - $PICTURE) / abs($pattern - 1) / (1 - floor($pattern / 3))",
  "FADES": "$drift * (0.6 + 0.6 * $PALETTE_SLOPE) * max($contrast, 1 / $contrast) * max(1 - $PICTURE, $shimmer)",
  "PASSES": [
    { "TARGET": "cells", "HALF": true, "SIDE": "4 + (100 + 200 * (floor($pattern / 3) - floor($pattern / 5))) / $size" },
    { "TARGET": "glyphs", "WIDTH": "1 + floor($pattern / 5) * 8 * (10 + min($WIDTH, $HEIGHT) * $size / 36)",
      "HEIGHT": "1 + floor($pattern / 5) * (10 + min($WIDTH, $HEIGHT) * $size / 36)" },
    { "TARGET": "areas", "HALF": true, "WIDTH": "1 + floor($pattern / 5) * 11", "HEIGHT": 1 },
    { "DRAW": "quads", "COUNT": "1 - floor($pattern / 3)" },
    { "DRAW": "quads", "COUNT": "floor($pattern / 3)", "BLEND": "over" }
  ],
  "PRESETS": {
    "halftone": { "size": 0.75, "contrast": 1.3, "fill": 1, "grid": 0.1, "color1": "#17151c", "color2": "none", "color3": "none", "color4": "none", "background": "#f7f2e7" },
    "comic": { "pattern": "cmyk", "size": 0.75, "contrast": 1.15, "wash": 0, "grid": 0, "color1": "#ffd21f", "color2": "#ff4f8b", "color3": "#1fa8ff", "color4": "none", "background": "#fffaf0" },
    "engraving": { "shape": "line", "direction": -21, "size": 0.65, "contrast": 1.3, "fill": 0.8, "grid": 0.3, "color1": "#2447d6", "color2": "#0d1a66", "color3": "none", "color4": "none", "background": "#f5f3ec" },
    "pop": { "fill": 0.7, "wash": 0, "color1": "#00b3ff", "color2": "#19f0c4", "color3": "#f2ff7a", "color4": "none", "background": "#06080d" },
    "paper": { "direction": 45, "size": 1.25, "fill": 0, "grid": 0.5, "color1": "#9aa8d6", "color2": "#5c6bff", "color3": "#3a1cb8", "color4": "none", "background": "#fbfbff" },
    "dither": { "pattern": "ordered", "contrast": 1.2, "color1": "#0f0a26", "color2": "#4b2f9e", "color3": "#f0607a", "color4": "#ffe9c2", "background": "#0f0a26" },
    "handheld": { "pattern": "ordered", "size": 1.5, "color1": "#12291c", "color2": "#3b6b3a", "color3": "#93b548", "color4": "#e3f2b0", "background": "#12291c" },
    "stipple": { "pattern": "noise", "size": 0.6, "contrast": 1.4, "color1": "#f7f4ec", "color2": "#16151a", "color3": "none", "color4": "none", "background": "#f7f4ec" },
    "ascii": { "pattern": "ascii", "contrast": 1.2, "fill": 0.35, "grid": 0.15, "wash": 0, "color1": "#3d7bff", "color2": "#3de0ff", "color3": "#ffffff", "color4": "none", "background": "#05070d" },
    "terminal": { "pattern": "ascii", "brightness": 1.4, "contrast": 1.4, "fill": 0.1, "color1": "#14c85a", "color2": "#4dff88", "color3": "#d6ffe0", "color4": "none", "background": "#020a05" },
    "led": { "pattern": "led", "contrast": 1.15, "fill": 0.35, "grid": 0.2, "wash": 0, "color1": "#ff2e4d", "color2": "#ff8a1f", "color3": "#ffe9a8", "color4": "none", "background": "#050506" }
  }
}*/

// A picture as a grid of marks. Each mark covers the share of its cell that the tone there asks for, so from afar the
// marks average to the picture.
//
// All that is the same across a cell is worked out in a small buffer. Each pixel then only reads that and draws its mark.

#include "dots/cells.glsl"
#include "dots/screen.glsl"
#include "dots/glyphs.glsl"

// From the background to a cell's ink. `mark` is how much of this pixel is in a mark, and `area` how much of the cell.
vec4 inked(vec4 cell, float mark, float area) {
  return over(vec4(cell.rgb, 1) * withTone(mark, area, cell.a), premultiplied(background));
}

vec4 halftone(vec2 place) {
  vec4 cell = cellsAt(place);
  float area = drawable(cell.a);
  return inked(cell, markAt(onScreen(place, 45.), area), area);
}

// What one process ink lets through.
vec3 printed(vec2 place, float angle, vec3 ink, float amount) {
  float area = drawable(amount);
  return mix(vec3(1), ink, withTone(markAt(onScreen(place, angle), area), area, amount));
}

vec4 cmyk(vec2 place) {
  vec4 amounts = cellsAt(place);
  vec3 passed = printed(place, 15., CYAN, amounts.x);
  passed *= printed(place, 75., MAGENTA, amounts.y);
  passed *= printed(place, 0., YELLOW, amounts.z);
  passed *= printed(place, 45., vec3(0), amounts.w);
  // Ink needs pale paper, so on any other ground a picture brings its own.
  vec4 ground = premultiplied(background), paper = isPale() ? over(ground, vec4(1)) : vec4(1);
  float cover = max(pictureAt(coordOf(place)).a, peak(1. - passed));
  return over(vec4(paper.rgb * (passed - 1. + cover), cover), ground);
}

vec4 led(vec2 place) {
  vec2 at = onScreen(place, 0.), middle = turned(floor(at) + .5, radians(direction)) * pitch();
  // A lamp has one colour, and the glow between lamps is smooth.
  return mix(inked(cellsAt(place), 0., LAMP_AREA), inked(cellsAt(middle), 1., LAMP_AREA), markAt(at, LAMP_AREA));
}

vec4 ascii() {
  vec4 cell = texelFetch(cells, ownCell(), 0);
  int glyph = glyphFor(cell.a / fullest());
  ivec2 cellSize = ivec2(cellPx()), inCell = ivec2(gridPx()) - ownCell() * cellSize;
  float mark = texelFetch(glyphs, inCell + ivec2(glyph * cellSize.x, 0), 0).r;
  return inked(cell, mark, texelFetch(areas, ivec2(glyph, 0), 0).r);
}

vec4 screened() {
  vec2 place = placeOf(isf_FragNormCoord);
  if (PLAIN) return halftone(place);
  place = beforePush(place);
  if (pattern_cmyk) return cmyk(place);
  return pattern_led ? led(place) : halftone(place);
}

vec4 tiled() {
  return pattern_ascii ? ascii() : texelFetch(cells, ownCell(), 0);
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = cellValue();
  if (PASSINDEX == 1) gl_FragColor = vec4(glyphSheet());
  if (PASSINDEX == 2) gl_FragColor = vec4(glyphArea());
  // Only one of these is drawn, so a dither does not pay for the code of the screens.
  if (PASSINDEX == 3) gl_FragColor = straight(screened());
  if (PASSINDEX == 4) gl_FragColor = straight(tiled());
}
