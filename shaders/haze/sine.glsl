#include "lib/picture.glsl"

uniform vec4 u_flow;
in vec2 v_at;
out vec4 color;

void wave(float strength) {
  float shift = strength * u_amplitude * sin(u_frequency * pictureUv(v_at).y + u_flow.x) / u_toPicture.x;
  color = picture(v_at + vec2(shift, 0), 0.) * onPicture(v_at);
}
