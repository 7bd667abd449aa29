#include "lib/pass.glsl"
#include "lib/light.glsl"

// Each link adds a soft brush swept along it. Neighbours' ends sum to one, so a snake has no beads or joints.

in vec2 v_centre, v_ball;
in vec3 v_light;
in vec4 v_stroke;
out vec4 color;

void main() {
  vec2 offset = (gl_FragCoord.xy - v_centre) / v_stroke.w;
  float along = dot(offset, v_stroke.xy), across = dot(offset, leftOf(v_stroke.xy));
  float reach = v_stroke.z / v_stroke.w;
  float swept = smoothstep(-1., 1., along + reach) - smoothstep(-1., 1., along - reach);
  float profile = saturate(1. - across * across);
  float hidden = saturate(v_ball.x - distance(gl_FragCoord.xy, u_target.xy * .5)) * v_ball.y;
  color = packLight(v_light * swept * (profile * profile * .55 + pow(profile, 10.) * (.9 - size * 1.6)) * (1. - hidden));
}
