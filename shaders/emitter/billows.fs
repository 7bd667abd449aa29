#include "lib/noise.glsl"

// The lumps that each puff of smoke takes a part of. x: their height. yz: their slope. w: the shreds that they fray into.
// All are stored round 0.5.

in vec2 v_at;
out vec4 color;

// Rounded tops with creases between them, as a cloud has. xy is the slope, and w the height.
vec4 lumps(vec2 at, int channel) {
  vec4 noise = simplex(vec3(at, .5), channel);
  float height = sqrt(noise.w * noise.w + .02);
  return vec4(noise.xyz * noise.w / height, height - .36);
}

void main() {
  vec4 sum = lumps(v_at * 1.9, 0) + lumps(v_at * 4.6, 1) * vec4(.6, .6, 0, .46) + lumps(v_at * 11., 2) * vec4(.3, .3, 0, .2);
  vec2 curled = v_at + leftOf(simplex(vec3(v_at * 2.4, 9), 3).xy) * .03;
  float shreds = simplex(vec3(curled * vec2(2.5, 4.5), 3), 4).w * .3 + simplex(vec3(curled * vec2(6, 13), 5), 5).w * .15;
  color = .5 + vec4(sum.w * .6, sum.xy * .1, shreds);
}
