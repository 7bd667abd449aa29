#include "lib/pass.glsl"

uniform sampler2D u_sprites;
in vec4 v_ink, v_frame;
in vec2 v_centre, v_texel;
in float v_shape;
out vec4 color;

// How far outside a star of five points and this radius, once folded into one half of one point.
float outsideStar(vec2 at, float radius) {
  float wedge = TAU / 5., angle = abs(mod(atan(at.y, at.x + 1e-6), wedge) - wedge * .5);
  vec2 folded = heading(angle) * length(at), tip = vec2(radius, 0);
  float side = dot(folded - tip, -leftOf(normalize(heading(wedge * .5) * radius * .5 - tip)));
  return max(side, length(at) - radius * .92);
}

void main() {
  vec4 sprite = texture(u_sprites, v_texel, -.6);
  vec2 offset = gl_FragCoord.xy - v_centre, at = vec2(dot(offset, v_frame.xy), dot(offset, leftOf(v_frame.xy)));
  vec2 outside = abs(at) - v_frame.zw;
  color = v_ink;
  if (v_shape < .5) {
    color *= sprite;
  } else if (v_shape < 1.5) {
    color *= saturate(.5 - outside.x) * saturate(.5 - outside.y);
  } else if (v_shape < 2.5) {
    color *= saturate(.5 - (length(at / v_frame.zw) - 1.) * v_frame.w);
  } else if (v_shape < 3.5) {
    // A hot head, a tail that thins and fades, and a glow round both.
    float head = saturate(.5 + .5 * at.x / v_frame.z), width = v_frame.w * mix(.35, 1., head);
    float fromLine = length(vec2(max(outside.x + v_frame.w, 0.), at.y));
    color.rgb = mix(color.rgb, vec3(color.a), .55 * head * head * saturate(1. - fromLine / width));
    color *= max(saturate(.5 + width - fromLine), .3 * pow(saturate(1. - fromLine / (v_frame.w * 4.)), 2.)) * mix(.15, 1., head);
  } else {
    color.rgb = mix(color.rgb, vec3(color.a), .4 * saturate(1. - length(at) / v_frame.z * 1.6));
    color *= saturate(.5 - outsideStar(at, v_frame.z));
  }
}
