#include "lib/pass.glsl"

uniform sampler2D u_billows;
in vec4 v_ink, v_at;
in vec3 v_light;
out vec4 color;

void main() {
  vec3 billow = texture(u_billows, v_at.zw).xyz - .5;
  float ball = saturate(1. - dot(v_at.xy, v_at.xy));
  float density = smoothstep(0., .9, ball * (.75 - .3 * v_light.z + billow.x * (1.7 + 1.2 * v_light.z)) - .06);
  float lit = dot(v_at.xy * .55 - billow.yz * 1.1, v_light.xy);
  // Pale smoke is too thin to shade itself much.
  float pallor = smoothstep(.7, 1., peak(v_ink.rgb) / max(v_ink.a, 1e-5));
  color = vec4(min(v_ink.rgb * (1. + lit * mix(.85, .1, pallor)), v_ink.a), v_ink.a) * density;
}
