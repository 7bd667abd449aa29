#include "lib/pass.glsl"

in vec4 v_ink;
in vec2 v_at;
out vec4 color;

void main() {
  float square = dot(v_at, v_at), skirt = saturate(1. - square);
  color = v_ink * skirt * skirt / (1. + 9. * square);
}
