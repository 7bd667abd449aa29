#include "lib/pass.glsl"

// A second picture, laid out as the first is: the end of a morph, or a mask.

uniform sampler2D u_second;
uniform vec4 u_toSecond, u_secondArea;

vec4 second(vec2 at, float level) {
  return textureLod(u_second, at * u_toSecond.xy + u_toSecond.zw, level) * within(at, u_secondArea);
}
