#include "bounce/crowd.glsl"

in vec2 v_centre;
in vec4 v_color, v_frame;
out vec4 color;

void main() {
  color = v_color * presenceAt(distance(gl_FragCoord.xy, v_centre) / v_frame.z);
}
