#include "lib/picture.glsl"

// The blend modes of CSS. Colours are premultiplied.

uniform sampler2D u_layer;
// x: the mode, by its place in src/params/mixing.rs. y: the opacity. z: 0 if the layer has already drawn what is beneath it.
uniform vec4 u_mixing;

vec3 blend(vec3 b, vec3 s) {
  vec3 screen = b + s - b * s;
  if (u_mixing.x == 0.) return s;
  if (u_mixing.x == 1.) return screen;
  if (u_mixing.x == 2.) return b + s;
  if (u_mixing.x == 3.) return b * s;
  if (u_mixing.x == 4.) return mix(2. * b * s, 2. * screen - 1., step(.5, b)); // Overlay.
  if (u_mixing.x == 5.) return max(b, s);
  if (u_mixing.x == 6.) return min(b, s);
  return abs(b - s);
}

vec4 layerOn(vec4 below, vec2 at) {
  vec4 layer = textureLod(u_layer, at, 0.);
  layer.a = min(layer.a, 1.);
  vec3 mixed = blend(below.rgb / max(below.a, .001), layer.rgb / max(layer.a, .001));
  vec4 blended = layer * (1. - below.a) + below * (1. - layer.a) + vec4(mixed, 1) * layer.a * below.a;
  return mix(below, u_mixing.z == 0. ? layer : min(blended, blended.a), u_mixing.y);
}
