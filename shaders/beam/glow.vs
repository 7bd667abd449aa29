#include "lib/sprite.glsl"

// One tile of the frame, unless the glow does not reach it.

uniform sampler2D u_glow;
uniform vec4 u_tiles; // xy: columns and rows.
out vec2 v_at;

void main() {
  vec2 cell = gridCell(spriteIndex(), u_tiles.x);
  float most = 0.;
  for (int corner = 0; corner < 4; corner++)
    most = max(most, peak(textureLod(u_glow, (cell + vec2(corner & 1, corner >> 1)) / u_tiles.xy, 0.).rgb));
  v_at = (cell + quadCorner() * .5 + .5) / u_tiles.xy;
  gl_Position = vec4(v_at * 2. - 1., 0, 1);
  if (most < .001) hideSprite();
}
