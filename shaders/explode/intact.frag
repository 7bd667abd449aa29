#include "explode/front.glsl"
#include "lib/picture.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  ivec2 cell = ivec2((gl_FragCoord.xy - u_area.xy) / u_area.zw * u_grid.xy);
  float age = ageOf(cell, traitsOf(cell).x);
  color = picture(v_at, 0.) * onPicture(v_at) * step(age, 0.);
  // The picture smoulders just ahead of the front.
  float heat = exp(min(age, 0.) * 45.) * smoothstep(0., .1, u_grid.z) * u_glow * u_ember.a;
  color.rgb = min(color.rgb + u_ember.rgb * heat * .5 * color.a, color.a);
}
