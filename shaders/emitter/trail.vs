#include "emitter/life.glsl"
#include "lib/sprite.glsl"

// A ribbon along the path that each particle has come by. Its segments share their ends, so it bends with no gaps.

uniform vec4 u_parts; // How many segments it has.
out vec4 v_ink;
out vec2 v_across; // x: pixels from its middle. y: half of its width.

void main() {
  vec2 cell = gridCell(spriteIndex(), u_parts.x), corner = quadCorner();
  Particle it = particleAt(int(cell.y));
  float back = (cell.x + corner.x * .5 + .5) / u_parts.x, left = 1. - back;
  float age = it.age - back * (it.age < 0. ? min(trail * .5, it.birth.age) : min(trail, it.age));
  vec2 px = placeAt(it, age), ahead = placeAt(it, age + (it.age < 0. ? -.02 : .02)) - px;
  // Only a spark's trail is as wide as it is.
  float width = radiusOf(it, variety) * (shape_spark ? .75 : .16) * mix(.35, 1., left), drawn = max(width, .5);
  v_across = vec2(corner.y * (drawn * 3. + 1.), drawn);
  vec4 color = paintOf(it);
  // A shell that has just opened is white hot, and its trails lie on top of each other.
  float flash = hasRockets() && it.age > 0. ? exp(-it.age * 5.) : 0.;
  color = vec4(mix(color.rgb, vec3(1, .95, .8), flash * .7), color.a * (1. - .7 * flash));
  v_ink = vec4(color.rgb, 1) * color.a * opacityOf(it) * edgeFade(px) * left * (1.4 - .4 * left) * width / drawn;
  px += leftOf(normalize(ahead + 1e-5)) * v_across.x;
  gl_Position = vec4(px / u_target.xy * 2. - 1., 0, 1);
  if (!isAlive(it)) hideSprite();
}
