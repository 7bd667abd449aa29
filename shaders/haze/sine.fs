#include "lib/picture.glsl"
#include "haze/region.glsl"

uniform vec4 u_flow;
in vec2 v_at;
out vec4 color;

void main() {
  float shift = amplitude * sin(frequency * pictureUv(v_at).y + u_flow.x) / u_toPicture.x * regionAt(v_at);
  color = picture(v_at + vec2(shift, 0), 0.) * onPicture(v_at);
}
