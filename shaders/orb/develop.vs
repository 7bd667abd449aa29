#include "lib/sprite.glsl"

// The widget's central square, on whole pixels.
void main() {
  float side = min(u_target.x, u_target.y);
  placeSquare(floor((u_target.xy - side) * .5) + side * .5, side * .5);
}
