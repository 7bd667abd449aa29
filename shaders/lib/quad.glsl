#include "lib/place.glsl"

// For the vertex shader of a pass that draws quads.

int quadIndex() {
  return gl_VertexID / 6;
}

void placeVertex(vec2 place) {
  gl_Position = vec4(coordOf(place) * 2. - 1., 0, 1);
}

// Covers centre +- along +- across.
void placeQuad(vec2 centre, vec2 along, vec2 across) {
  placeVertex(centre + mat2(along, across) * (isf_FragNormCoord * 2. - 1.));
}

void placeSquare(vec2 centre, float radius) {
  placeQuad(centre, vec2(radius, 0), vec2(0, radius));
}

void hideQuad() {
  gl_Position = vec4(2, 2, 2, 1);
}
