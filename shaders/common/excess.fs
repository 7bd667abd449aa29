#include "lib/excess.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  vec4 all = textureLod(u_picture, v_at, 0.);
  color = all - showable(all);
}
