#include "lib/picture.glsl"

// Puts a layer on what lies beneath, with the blend modes of CSS.

uniform sampler2D u_layer;
uniform vec4 u_mixing; // x: the mode, by its place in src/params/mixing.rs. y: the opacity.
in vec2 v_at;
out vec4 color;

vec3 blend(vec3 b, vec3 s) {
  vec3 screen = b + s - b * s;
  if (u_mixing.x == 1.) return screen;
  if (u_mixing.x == 2.) return b + s;
  if (u_mixing.x == 3.) return b * s;
  if (u_mixing.x == 4.) return mix(2. * b * s, 2. * screen - 1., step(.5, b)); // Overlay.
  if (u_mixing.x == 5.) return max(b, s);
  if (u_mixing.x == 6.) return min(b, s);
  return abs(b - s);
}

void main() {
  vec4 below = picture(v_at, 0.) * onPicture(v_at), layer = textureLod(u_layer, v_at, 0.);
  layer.a = min(layer.a, 1.);
  vec3 mixed = blend(below.rgb / max(below.a, .001), layer.rgb / max(layer.a, .001));
  vec4 blended = layer * (1. - below.a) + below * (1. - layer.a) + vec4(mixed, 1) * layer.a * below.a;
  // A normal layer has already drawn what is beneath it.
  color = mix(below, u_mixing.x == 0. ? layer : min(blended, blended.a), u_mixing.y);
}
