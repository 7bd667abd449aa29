#include "lib/place.glsl"
#include "lib/palette.glsl"

// The palette as one ramp over 0..1 with no creases, premultiplied.
vec4 inkAt(float at) {
  vec4 ink = premultiplied(PALETTE(0));
  float place = at * (PALETTE_LENGTH - 1.);
#define TOWARDS_INK(index) ink = mix(ink, premultiplied(PALETTE(index)), smoothstep(-.1, 1.1, place - float(index - 1)))
  PALETTE_LATER(TOWARDS_INK)
  return ink;
}

// Three inks, to multiply by how much there is of each.
mat3 threeInks(float along) {
  return mat3(premultiplied(ofThree(0, along)).rgb, premultiplied(ofThree(1, along)).rgb, premultiplied(ofThree(2, along)).rgb);
}
