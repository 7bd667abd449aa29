#include "orb/snake.glsl"
#include "lib/sprite.glsl"

out vec3 v_light;
out vec4 v_stroke; // xy: direction. z: half-length. w: half-width. In pixels.
out vec2 v_ball; // x: its radius in pixels. y: how much of this link it hides.

void main() {
  int index = spriteIndex(), snake = index / LINKS;
  float z = float(index % LINKS) / float(LINKS);
  vec3 tail = snakeAt(snake, z), head = snakeAt(snake, z + 1. / float(LINKS));
  vec2 from = project(tail), span = project(head) - from;

  vec4 luck = random4(snake, 2);
  // A crowd is a few bold snakes among many fine ones.
  float crowd = layout_single || layout_atom ? 0. : 1.;
  float boldness = mix(1., .3 + 1.2 * pow(luck.x, 3.), crowd);
  float width = headSize() * boldness * mix(.2, 1., z) * (1. - .6 * pow(z, 40.)) * pxPerUnit(head.z);
  // A hairline is drawn wide enough not to alias, and dimmer to match.
  float drawn = max(width, 1.6);
  float nearness = mix(.22, 1., smoothstep(-1., .6, head.z));
  float intensity = z * z * 1.8 + z * .5 + 3. * pow(z, 16.);
  float along = layout_single ? z : saturate(float(snake) / (layout_cross ? 24. : count) * 1.5 - .3);
  v_light = lightAt(z, (luck.y - .6) * crowd, along) * intensity * nearness * width / drawn;

  float spanLength = length(span) + 1e-4;
  v_stroke = vec4(span / spanLength, spanLength * .5, drawn);
  v_ball = vec2(sphereRadiusPx(u_ball.x), behindBall(head) * glass.a);
  placeSprite(from + span * .5, v_stroke.xy * (v_stroke.z + drawn), leftOf(v_stroke.xy) * drawn);
}
