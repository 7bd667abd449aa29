#include "lib/pass.glsl"

in vec2 v_centre, v_size;
in vec3 v_light;
out vec4 color;

void main() {
  vec2 q = (gl_FragCoord.xy - v_centre) / v_size.x;
  float falloff = layout_single ? u_falloff * .7 : u_falloff;
  float unhidden = saturate(distance(gl_FragCoord.xy, u_target.xy * .5) - v_size.y + .5);
  vec3 light = v_light * max(0., 1. - pow(dot(q, q) + 1e-20, falloff)) * unhidden;
  color = vec4(light, peak(light));
}
