#include "lib/dither.glsl"

uniform sampler2D u_puffs;
in vec2 v_at;
out vec4 color;

void main() {
  color = texture(u_puffs, v_at);
  color = max(color + dither() * saturate(color.a * 255.), 0.);
}
