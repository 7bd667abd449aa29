#include "lib/pass.glsl"

// A field holds three numbers in -1..1, as half floats or, where a GPU cannot draw to those, around 0.5.

uniform sampler2D u_field;

vec4 packField(vec3 value) {
  return vec4(value * .5 + u_target.w, 1);
}

vec3 field(vec2 at) {
  return (textureLod(u_field, at, 0.).xyz - u_target.w) * 2.;
}
