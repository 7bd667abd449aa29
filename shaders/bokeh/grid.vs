#include "lib/sprite.glsl"
#include "lib/hash.glsl"
#include "lib/palette.glsl"

uniform vec4 u_layer; // x: cells across the short side. y: columns drawn. z: which of the three grids.
uniform vec4 u_travel; // The drift in cells. xy: whole. zw: fraction.
out vec3 v_light;
out vec3 v_disc; // x: cells to a pixel. y: where the edge starts. z: the radius.

void main() {
  int index = spriteIndex(), columns = int(u_layer.y), layer = int(u_layer.x);
  ivec2 slot = ivec2(index % columns - 2, index / columns - 1);
  ivec2 cell = slot - ivec2(u_travel.xy) & 65535;
  float h = random4(cell.x | cell.y << 16, layer).x, radius = .1 + .3 * h;
  hideSprite();
  if (int(10. * radius) % 2 == 0) return;

  float cellPx = min(u_target.x, u_target.y) / u_layer.x;
  vec2 centre = vec2(slot) + .5 + u_travel.zw + vec2(random4(cell.y, layer + 1).x, 0);
  vec4 ink = ofThree(int(u_layer.z), centre.x * cellPx / u_target.x);
  v_light = 9. * h / u_layer.x * ink.rgb * ink.a * brightness;
  v_disc = vec3(1. / cellPx, radius - .02 * u_layer.x, radius);
  placeSquare(centre * cellPx, radius * cellPx);
}
