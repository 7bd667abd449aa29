#include "beam/light.glsl"
#include "lib/dither.glsl"

uniform sampler2D u_soft;
uniform vec4 u_axis; // The element's own x axis.
uniform vec4 u_rect; // Its centre and half-size.
uniform vec4 u_radii[2]; // Across, and then down.
in vec2 v_at;
out vec4 color;

float onElement(vec2 place) {
  vec2 offset = place - u_rect.xy, at = vec2(dot(offset, u_axis.xy), dot(offset, leftOf(u_axis.xy)));
  vec2 side = step(0., at);
  vec4 corner = vec4(1. - side.x, side.x, side.x, 1. - side.x) * vec4(side.yy, 1. - side.yy);
  vec2 radii = vec2(dot(u_radii[0], corner), dot(u_radii[1], corner)), past = abs(at) - u_rect.zw + radii;
  return saturate(.5 - (length(max(past, 0.) / radii) - 1.) * min(radii.x, radii.y) * u_beam.x);
}

void main() {
  float dimmed = mix(1., inside, onElement((gl_FragCoord.xy - u_box.xy) / u_beam.x));
  color = asInk(textureLod(u_soft, v_at, 0.).rgb * dimmed);
  color = max(color + dither() * saturate(color.a * 255.), 0.);
}
