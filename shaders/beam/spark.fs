#include "beam/light.glsl"

in vec3 v_light;
in vec2 v_at;
out vec4 color;

void main() {
  float square = dot(v_at, v_at), halo = saturate(1. - sqrt(square)), core = exp(-square * 26.);
  color = asInk(v_light * (core + .13 * halo * halo));
  color.rgb = mix(color.rgb, color.aaa, .7 * smoothstep(1.5, 4., peak(v_light) * core));
}
