#include "lib/pass.glsl"

in vec2 v_centre;
in vec3 v_light, v_disc;
out vec4 color;

void main() {
  vec3 light = v_light * (1. - smoothstep(v_disc.y, v_disc.z, distance(gl_FragCoord.xy, v_centre) * v_disc.x));
  color = vec4(light, peak(light));
}
