#include "lib/pass.glsl"

uniform sampler2D u_picture;

// The part of a colour that a page can show, which is no brighter than it is opaque. The rest is its excess.
vec4 showable(vec4 color) {
  color.a = min(color.a, 1.);
  color.rgb *= min(color.a / (peak(color.rgb) + 1e-5), 1.);
  return color;
}
