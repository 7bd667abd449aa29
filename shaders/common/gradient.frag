#include "lib/dither.glsl"

uniform vec4 u_upper, u_lower;
in vec2 v_at;
out vec4 color;

void main() {
  color = mix(u_lower, u_upper, v_at.y);
  color.rgb = min(color.rgb + dither(), color.a);
}
