#include "lib/place.glsl"

// Where the marks and the cells lie. The sizes of the buffers in the header leave room for these numbers.

bool isDither() {
  return !PLAIN && (pattern_ordered || pattern_noise);
}

bool isAscii() {
  return !PLAIN && pattern_ascii;
}

float shortSidePx() {
  return min(u_widget.x, u_widget.y);
}

// From one mark of a screen to the next, in short sides. Under four pixels, it would beat with them.
float pitch() {
  return max(size / 50., 4. / shortSidePx());
}

// The cells of a dither and of characters are whole pixels, so that all are alike and sharp. A screen has two to a mark.
vec2 cellPx() {
  float scale = size * shortSidePx();
  if (isDither()) return vec2(max(round(scale / 200.), 1.));
  if (isAscii()) return round(max(scale / 36., 8.) * vec2(.6, 1));
  return vec2(pitch() * shortSidePx() * .5);
}

vec2 cellCount() {
  return ceil(u_widget.xy / cellPx());
}

// How far the grid starts outside the frame, which it is centred on.
vec2 marginPx() {
  return floor((cellCount() * cellPx() - u_widget.xy) * .5);
}

// This pixel, from the grid's corner.
vec2 gridPx() {
  return isf_FragNormCoord * u_widget.xy + marginPx();
}

ivec2 ownCell() {
  return ivec2(gridPx() / cellPx());
}

// Between the cells' middles, it blends them.
vec4 cellsAt(vec2 place) {
  vec2 cell = (coordOf(place) * u_widget.xy + marginPx()) / cellPx();
  return textureLod(cells, clamp(cell, vec2(.5), cellCount() - .5) / vec2(textureSize(cells, 0)), 0.);
}

float touchAt(vec2 place) {
  return bump(place - placeOf(POINTER.xy), .22) * POINTER.z * pointer;
}

// Where what is here lay before the pointer pushed it away.
vec2 beforePush(vec2 place) {
  return place - (place - placeOf(POINTER.xy)) * touchAt(place) * .3;
}
