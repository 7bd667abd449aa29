// A row of the table holds an outline, as src/input/outline.rs traces it.

uniform sampler2D u_table;

// At a share of the way round, clockwise. xy: in CSS pixels from the box's lower left corner. zw: the outward normal.
vec4 outlineAt(float along, int row) {
  float place = fract(along) * 1536.;
  int before = int(place) % 1536;
  return mix(texelFetch(u_table, ivec2(before, row), 0), texelFetch(u_table, ivec2((before + 1) % 1536, row), 0), fract(place));
}
