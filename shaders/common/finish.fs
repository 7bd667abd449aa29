#include "lib/excess.glsl"
#include "lib/field.glsl"
#include "lib/tone.glsl"
#include "lib/dither.glsl"

// Excess light whitens its own pixel, and spills into those near and far. A frame with none comes through as it is.

uniform sampler2D u_light;
in vec2 v_at;
out vec4 color;

void main() {
  vec4 all = textureLod(u_picture, v_at, 0.);
  color = showable(all);
  vec3 root = field(v_at), light = toned(root * root * 3. + textureLod(u_light, v_at, 1.).rgb * .7 + peak(all.rgb - color.rgb) * .1);
  color += (1. - color) * vec4(light, peak(light)) + gentleDither();
}
