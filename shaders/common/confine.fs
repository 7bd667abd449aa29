#include "lib/blend.glsl"
#include "lib/second.glsl"
#include "lib/dither.glsl"

// Puts a layer on what lies beneath, within its box and its clip. The second picture is the clip.

uniform vec4 u_feather; // How wide the fade is at the left, the bottom, the right and the top, in pixels.
uniform vec4 u_clip; // x: 1 if there is one. y: 1 if it is inverted. z: 1 if it is the source.
in vec2 v_at;
out vec4 color;

// The part of a pixel that lies in the clip. The source is there already, so its edges must not be thinned twice.
vec4 inside(vec4 pixel, float coverage) {
  return pixel * coverage / (u_clip.z > 0. ? max(max(pixel.a, coverage), 1e-4) : 1.);
}

void main() {
  vec4 below = picture(v_at, 0.) * onPicture(v_at), layer = layerOn(below, v_at);
  // Light past white would glow outside once the stack is finished.
  layer.rgb = min(layer.rgb, max(below.rgb, layer.a));
  if (u_clip.x > 0.) {
    float coverage = second(v_at, 0.).a;
    vec4 change = inside(layer, coverage) - inside(below, coverage);
    layer = u_clip.y > 0. ? layer - change : below + change;
  }
  // From 0 where a side's fade begins to 1 at that side. Taken together, they round the corners.
  vec4 depths = max(1. - vec4(v_at, 1. - v_at) * u_widget.xyxy / max(u_feather, .01), 0.);
  color = mix(layer, below, smoothstep(0., 1., length(depths))) + gentleDither();
}
