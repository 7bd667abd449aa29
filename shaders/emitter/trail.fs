#include "lib/pass.glsl"

in vec4 v_ink;
in vec2 v_across;
out vec4 color;

void main() {
  float halo = saturate(1. - abs(v_across.x) / (v_across.y * 3. + 1.));
  color = v_ink * max(saturate(.5 + v_across.y - abs(v_across.x)), .3 * halo * halo);
}
