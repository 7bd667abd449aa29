#include "lib/pass.glsl"

// A sprite is one point or two triangles, as the pass chooses. Either way a fragment finds its place in the sprite
// as gl_FragCoord.xy - v_centre.

out vec2 v_centre;

int spriteIndex() {
  return (POINTS || u_target.z > 0.) ? gl_VertexID : gl_VertexID / 6;
}

// Column and row of a sprite in a grid. Floats are exact here, and integer division is slow.
vec2 gridCell(int index, float columns) {
  float row = floor((float(index) + .5) / columns);
  return vec2(float(index) - row * columns, row);
}

vec2 quadCorner() {
  return vec2(ivec2(50, 44) >> gl_VertexID % 6 & 1) * 2. - 1.;
}

// Covers centre +- across +- along, all in pixels.
void placeSprite(vec2 centre, vec2 across, vec2 along) {
  v_centre = centre;
  if (POINTS || u_target.z > 0.) {
    gl_PointSize = 2. * peak(vec3(abs(across) + abs(along), .5));
  } else {
    centre += mat2(across, along) * quadCorner();
  }
  gl_Position = vec4(centre / u_target.xy * 2. - 1., 0, 1);
}

void placeSquare(vec2 centre, float halfSide) {
  placeSprite(centre, vec2(halfSide, 0), vec2(0, halfSide));
}

void hideSprite() {
  gl_Position = vec4(2, 2, 2, 1);
  gl_PointSize = 1.;
}
