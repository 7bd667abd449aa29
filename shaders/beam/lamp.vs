#include "beam/light.glsl"
#include "lib/sprite.glsl"

// Lamps stand evenly round the outline, and go round with the light so that a comet's head does not step between them.

out vec3 v_light;
out vec2 v_at;

void main() {
  float along = headAlong() + (float(spriteIndex()) + .5) / u_beam.z;
  vec2 place = outlineAt(along, 0).xy;
  vec4 light = emitted(along, place);
  v_at = quadCorner();
  v_light = light.rgb * light.a * glow * u_beam.y / (u_beam.z * reach);
  gl_Position = vec4(toPixels(place + v_at * reach) / u_widget.xy * 2. - 1., 0, 1);
  if (light.a < .004) hideSprite();
}
