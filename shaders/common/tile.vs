#include "lib/sprite.glsl"

// One tile of the frame, unless a soft buffer is empty there.

uniform sampler2D u_soft;
uniform vec4 u_tiles; // xy: columns and rows. z: the mipmap that has a texel for each.
out vec2 v_at;

void main() {
  vec2 cell = gridCell(spriteIndex(), u_tiles.x);
  vec4 mean = texelFetch(u_soft, ivec2(cell), int(u_tiles.z));
  v_at = (cell + quadCorner() * .5 + .5) / u_tiles.xy;
  gl_Position = vec4(v_at * 2. - 1., 0, 1);
  if (mean == vec4(0)) hideSprite();
}
