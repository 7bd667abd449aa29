#include "lib/sprite.glsl"
#include "lib/field.glsl"
#include "lib/picture.glsl"

uniform vec4 u_grid; // xy: columns and rows. z: progress. w: the mipmap to read.
out vec4 v_light;
out float v_radius;

const vec3 EYE = vec3(0, 1.5, 5);
const float FOCAL = 2.4142136; // 1 / tan(22.5 degrees)

void main() {
  vec2 cell = (gridCell(spriteIndex(), u_grid.x) + .5) / u_grid.xy;
  vec3 home = vec3(2. * cell.x - 1., 2. * cell.y, 0);
  vec3 curl = field(cell);
  vec3 seen = home + u_grid.z * vec3(2. * home.x, home.y, 1) * curl / max(length(curl), 1e-6) - EYE;

  float pxPerUnit = FOCAL * u_target.y / (-2. * seen.z);
  float radius = size * pxPerUnit / u_grid.x;
  // A point under a pixel is drawn a pixel wide, and dimmer to match.
  v_radius = max(radius, .5);
  v_light = pictureTexel(cell, int(u_grid.w));
  if (shape_picture) v_light = vec4(1);
  v_light *= radius * radius / (v_radius * v_radius);
  placeSquare(u_target.xy * .5 + seen.xy * pxPerUnit, v_radius);
}
