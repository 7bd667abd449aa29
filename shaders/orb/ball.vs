#include "orb/camera.glsl"
#include "lib/sprite.glsl"

void main() {
  placeSquare(project(vec3(0)), sphereRadiusPx(u_ball.x) + 1.);
}
