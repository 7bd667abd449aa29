#include "lib/pass.glsl"

uniform sampler2D u_billows;
in vec4 v_ink, v_at;
in vec3 v_light;
out vec4 color;

void main() {
  vec4 billow = texture(u_billows, v_at.zw) - .5;
  float frayed = smoothstep(.25, .85, v_light.z);
  billow.xyz = mix(billow.xyz, vec3(billow.w * 1.2, 0, 0), frayed * .65);
  float ball = saturate(1. - dot(v_at.xy, v_at.xy));
  float density = smoothstep(0., mix(.45, 1., v_light.z), ball * (.8 - .3 * v_light.z + billow.x * 1.9) - .12 + billow.x * .25 * saturate(ball * 4.));
  float lit = dot(v_at.xy * .62 - billow.yz * .95, v_light.xy) + billow.x * .45;
  // Pale smoke is too thin to shade itself much.
  float pallor = smoothstep(.7, 1., peak(v_ink.rgb) / max(v_ink.a, 1e-5));
  color = vec4(min(v_ink.rgb * (1. + lit * mix(1.15 - .6 * v_light.z, .25, pallor)), v_ink.a), v_ink.a) * density;
}
