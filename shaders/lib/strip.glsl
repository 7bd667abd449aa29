#include "lib/sprite.glsl"

// Sprites lie side by side in one picture, as www/lib/sources/sprite-strip.ts draws them.

uniform sampler2D u_sprites;
uniform vec4 u_strip; // How many there are.
out vec4 v_ink; // What the sprite is multiplied by.
out vec2 v_texel;

// A plain glyph is white and takes `color`. A mark in its corner says so. It turns by `angle`, and leans away by `lean`.
void placeFromStrip(float cell, vec2 centre, float halfSide, float angle, vec2 lean, vec4 color) {
  const float INSIDE = .46;
  float isGlyph = textureLod(u_sprites, vec2((cell + .008) / u_strip.x, .008), 0.).a;
  v_ink = vec4(mix(vec3(1), color.rgb, step(.5, isGlyph)), 1) * color.a;
  v_texel = vec2((cell + .5 + quadCorner().x * INSIDE) / u_strip.x, .5 - quadCorner().y * INSIDE);
  vec2 across = heading(angle) * halfSide;
  placeSprite(centre, across * cos(lean.x), leftOf(across) * cos(lean.y) + across * sin(lean.x) * sin(lean.y));
}
