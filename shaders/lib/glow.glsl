#include "lib/pass.glsl"

// A wide blur in one pass: taps on a spiral, each from a mipmap as coarse as the gap to its neighbours. They crowd the
// middle, so it has a bright core and a long skirt, as the glare of a lens does. `reach` is in short sides.
vec4 glowOf(sampler2D image, vec2 at, float reach) {
  vec2 size = vec2(textureSize(image, 0));
  float side = min(size.x, size.y);
  vec4 sum = vec4(0);
  for (float tap = .5; tap < 32.; tap++) {
    float radius = reach * pow(tap / 32., 1.6);
    sum += textureLod(image, at + heading(tap * 2.39996) * radius * side / size, log2(side * (reach * .15 + radius * .75)));
  }
  return sum / 32.;
}
