#include "lib/second.glsl"

// 1 where the picture ripples, easing to 0 where it does not. In a mask, that is where it is white.
float regionAt(vec2 at) {
  if (PLAIN && region_all) return 1.;
  vec2 q = (at - vec2(x, 1. - y)) / vec2(breadth, reach) * 2.;
  float region = region_all ? 1. : 1. - smoothstep(1. - softness, 1., region_band ? abs(q.y) : length(q));
  if (!PLAIN && u_secondArea.z > 0.) region *= peak(second(at, 0.).rgb);
  return region;
}
