#include "lib/field.glsl"
#include "lib/glow.glsl"

uniform sampler2D u_light;
in vec2 v_at;
out vec4 color;

void main() {
  // The square root spends the field's precision on faint light.
  color = packField(sqrt(glowOf(u_light, v_at, .13).rgb));
}
