#include "lib/noise.glsl"

// The lumps that each puff of smoke takes a part of. x: their height. yz: their slope. All are stored round 0.5.

in vec2 v_at;
out vec4 color;

void main() {
  vec4 coarse = simplex(vec3(v_at * 4., .5), 0);
  vec2 at = v_at + coarse.yx * vec2(.012, -.012);
  vec4 sum = coarse * .5 + simplex(vec3(at * 8.3, 1.5), 1) * vec4(.4, .4, 0, .3) + simplex(vec3(at * 17., 2.5), 2) * vec4(.25, .25, 0, .16);
  color = vec4(.5 + vec3(sum.w * .6, sum.xy * .12), 1);
}
