#include "lib/sprite.glsl"

// One tile of the frame, unless a soft buffer is empty there. The mipmap that its corners read reaches past its edges.

uniform sampler2D u_soft;
uniform vec4 u_tiles; // xy: columns and rows. z: the mipmap whose texels are as large as one.
out vec2 v_at;

void main() {
  vec2 cell = gridCell(spriteIndex(), u_tiles.x);
  vec4 most = vec4(0);
  for (int corner = 0; corner < 4; corner++)
    most = max(most, textureLod(u_soft, (cell + vec2(corner & 1, corner >> 1)) / u_tiles.xy, u_tiles.z));
  v_at = (cell + quadCorner() * .5 + .5) / u_tiles.xy;
  gl_Position = vec4(v_at * 2. - 1., 0, 1);
  if (max(peak(most.rgb), most.a) < 1e-4) hideSprite();
}
