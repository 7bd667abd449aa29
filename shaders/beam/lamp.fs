#include "lib/pass.glsl"

in vec3 v_light;
in vec2 v_at;
out vec4 color;

void main() {
  float square = dot(v_at, v_at), skirt = saturate(1. - square);
  color = vec4(v_light * skirt * skirt * skirt * (.1 + .75 / (1. + 42. * square)), 0);
}
