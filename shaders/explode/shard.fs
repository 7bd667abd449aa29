#include "lib/picture.glsl"

in vec4 v_home, v_tone, v_color;
out vec4 color;

void main() {
  float edgePx = -peak(-v_tone.xyz / fwidth(v_tone.xyz));
  color = picture(v_home.xy, 0.) * onPicture(v_home.xy);
  color.rgb = mix(color.rgb * v_color.a, color.aaa, min((v_color.rgb + saturate(1. - edgePx * .6) * v_home.z * .7) * (.3 + 2. * color.rgb), 1.));
  color *= v_tone.w * mix(1., saturate(edgePx), v_home.w);
}
