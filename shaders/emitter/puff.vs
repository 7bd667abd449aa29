#include "emitter/life.glsl"
#include "lib/sprite.glsl"

out vec4 v_ink;
out vec4 v_at; // xy: within the puff. zw: within the billows.
out vec3 v_light; // xy: where the light is, as the puff has turned. z: how far it has frayed.

void main() {
  Particle it = particleAt(spriteIndex());
  vec2 px = placeAt(it, it.age), axis = heading(angleOf(it) + it.luck.z * TAU), corner = quadCorner();
  vec4 color = paintOf(it);
  float halfSide = radiusOf(it, variety), spent = spentOf(it);
  // Its lumps slide through it, so that it churns.
  v_at = vec4(corner, .5 + heading(it.luck.y * TAU) * (.22 * it.luck.w - spent * .12) + corner * .26);
  vec2 light = vec2(-.55, .83);
  v_light = vec3(dot(light, axis), dot(light, leftOf(axis)), spent);
  px += (axis * corner.x + leftOf(axis) * corner.y) * halfSide;
  v_ink = vec4(color.rgb, 1) * color.a * opacityOf(it);
  gl_Position = vec4(px / u_target.xy * 2. - 1., 0, 1);
  if (!isAlive(it)) hideSprite();
}
