#include "orb/snake.glsl"
#include "lib/sprite.glsl"

out vec4 v_light;
out vec4 v_place; // xy: from the sprite's centre, in half-sizes. zw: from the ball's, in its radii.
out float v_behind;

void main() {
  vec2 link = gridCell(spriteIndex(), float(LINKS));
  float z = link.x / float(LINKS);
  vec3 p = snakeAt(int(link.y), z);
  vec3 light = lightAt(z, 0., z);
  v_light = vec4(light, peak(light));
  float halfSize = z * headSize() * pxPerUnit(p.z);
  placeSquare(project(p), halfSize);
  vec2 px = gl_Position.xy * u_target.xy * .5;
  v_place = vec4((px + u_target.xy * .5 - v_centre) / max(halfSize, .001), px / max(sphereRadiusPx(u_ball.x), .001));
  v_behind = behindBall(p);
}
