#include "orb/snake.glsl"
#include "lib/sprite.glsl"

out vec3 v_light;
out vec2 v_size; // x: the sprite's half-size. y: the radius of the ball if it is in front, else 0. In pixels.

void main() {
  int index = spriteIndex();
  float z = float(index % LINKS) / float(LINKS);
  vec3 p = snakeAt(index / LINKS, z);
  v_light = lightAt(z, 0.);
  v_size = vec2(z * headSize() * pxPerUnit(p.z), p.z < 0. ? ballRadiusPx() : 0.);
  placeSquare(project(p), v_size.x);
}
