// The colour at a place along the palette, where the first is at 0 and the second at 1.
vec4 colorAt(float place) {
  vec4 color = PALETTE(0);
#define TOWARDS_COLOR(index) color = mix(color, PALETTE(index), clamp(place - float(index - 1), 0., 1.))
  PALETTE_LATER(TOWARDS_COLOR)
  return color;
}

// The palette as one ramp over 0..1.
vec4 ramp(float at) {
  return colorAt(at * (PALETTE_LENGTH - 1.));
}

// One of its colours, each for an equal share of 0..1.
vec4 pick(float at) {
  return colorAt(floor(at * PALETTE_LENGTH));
}

// The first, second or third of three neighbours. In a longer palette, they slide to its end as `along` goes to 1.
vec4 ofThree(int nth, float along) {
  if (PALETTE_STOPS == 3) return PALETTE(nth);
  return colorAt(float(nth) + clamp(along, 0., 1.) * max(PALETTE_LENGTH - 3., 0.));
}
