#include "lib/dither.glsl"

in vec4 v_color;
out vec4 color;

void main() {
  color = vec4(min(v_color.rgb + dither(), v_color.a), v_color.a);
}
