#include "bounce/satin.glsl"

in float v_sag;
out vec4 color;

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre;
  float edge = length(offset) - v_frame.z;
  color = v_color;
  if (shape_sphere || shape_bubble) {
    color = shade(offset / v_frame.z);
  } else if (!shape_disc) {
    vec2 local = vec2(dot(offset, v_frame.xy), dot(offset, leftOf(v_frame.xy)));
    vec2 outside = abs(local) - v_frame.zw;
    edge = max(outside.x, outside.y);
    if (!shape_confetti) {
      float along = local.x / v_frame.z;
      edge = length(vec2(max(outside.x + v_frame.w, 0.), (local.y - v_sag * (1. - along * along)) / length(vec2(1, 2. * v_sag * along / v_frame.z)))) - v_frame.w;
      // Its head is hot, and its tail fades.
      color = (color + color.a * .3 * smoothstep(.5, 1., along)) * pow(saturate(.55 + .5 * along), 1.5);
    }
  }
  color = mix(shape_sphere ? shadowAt(offset / v_frame.z) : vec4(0), color, saturate(.5 - edge));
}
