// A sprite in the place of each light.

#define main placeLight
#include "bokeh/lens.vs"
#undef main
#include "lib/strip.glsl"

void main() {
  placeLight();
  int index = spriteIndex();
  vec4 luck = random4(index, 0);
  float age = fract(u_life.y + luck.x), seconds = age * u_life.w, largest = size * (1. - .5 * shade) * min(u_target.x, u_target.y);
  // The farthest lights are points, which a picture cannot be, and the broad washes have no shape.
  float nearness = v_disc.x / largest, shown = smoothstep(0., .08, min(age, 1. - age));
  if (nearness > 1.01 || nearness < .2) shown = 0.;
  vec4 color = pick(luck.y);
  color.a *= shown * mix(.6, 1., smoothstep(.2, .45, nearness));
  vec2 lean = sin(seconds * mix(vec2(.7, .4), vec2(1.6, 1), luck.zw) + luck.wy * TAU) * .8;
  float angle = (luck.z - .5) * (seconds - u_life.w * .5) * 1.1 + luck.w - .5;
  placeFromStrip(floor(fract(luck.y * 97.) * u_strip.x), v_centre, v_disc.x * sqrt(shown), angle, lean, color);
}
