#include "emitter/glint.glsl"

in vec4 v_ink;
in vec2 v_centre;
in float v_radius;
out vec4 color;

void main() {
  color = glint(v_ink, (gl_FragCoord.xy - v_centre) / v_radius, 1. / v_radius);
}
