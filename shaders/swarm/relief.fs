#include "lib/picture.glsl"
#include "lib/second.glsl"

uniform sampler2D u_sharp; // The picture without its mipmaps, of which some renderers would read two even at level 0.
in vec2 v_centre, v_disc;
in vec4 v_color, v_piece;
out vec4 color;

void main() {
  color = v_color;
  if (v_piece.z > 0.) {
    vec2 at = gl_FragCoord.xy / u_widget.xy + v_piece.xy;
    vec4 texel = !PLAIN && v_piece.w > 0. ? second(at, 0.) : pictureThrough(u_sharp, at, 0.);
    color *= mix(1., texel.a, v_piece.z);
    color.rgb = clamp(color.rgb + texel.rgb * v_piece.z * v_color.a, 0., color.a);
  }
  color *= clamp((v_disc.x - distance(gl_FragCoord.xy, v_centre)) / v_disc.y, 0., 1.);
}
