#include "lib/field.glsl"
#include "lib/picture.glsl"
#include "haze/region.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  float region = regionAt(v_at);
  vec3 surface = field(v_at) * vec3(4, 4, 1) * region;
  vec2 farthest = amplitude / u_toPicture.x * vec2(1, u_widget.x / u_widget.y);
  // Bending dies away towards the picture's edges, so it never reaches past them and smears.
  vec2 clearance = (.5 - abs(pictureUv(v_at) - .5)) / abs(u_toPicture.xy);
  vec2 shift = surface.xy * farthest * smoothstep(0., 4., clearance / farthest);

  // Three taps along the bend serve for both the blur and the split.
  vec2 smear = shift * (blur * .6 + split * .4);
  vec4 less = picture(v_at + shift - smear, 0.), middle = picture(v_at + shift, 0.), more = picture(v_at + shift + smear, 0.);
  vec4 prism = vec4(less.r, middle.g, more.b, max(middle.a, max(less.a, more.a)));
  color = mix((less + middle + more) / 3., prism, split / (split + blur + .001));

  // Light and tint come in with the amplitude, so that 0 is the source itself.
  float presence = saturate(amplitude * 500.);
  vec3 tinted = tint.rgb * (.25 * color.a + 1.1 * peak(color.rgb));
  color.rgb = mix(color.rgb, tinted, tint.a * region * presence);
  float light = surface.z * shine * presence;
  color.rgb = min(color.rgb * (1. + light) + max(light, 0.) * .3 * color.a, color.a);
  color *= onPicture(v_at);
}
