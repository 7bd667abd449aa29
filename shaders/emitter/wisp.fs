#include "lib/pass.glsl"

in vec4 v_ink;
in vec2 v_across;
out vec4 color;

void main() {
  float crest = .75 * v_across.y, veil = smoothstep(-1., crest, v_across.x);
  color = v_ink * veil * mix(1., veil, v_across.y) * (1. - smoothstep(crest, 1., v_across.x));
}
