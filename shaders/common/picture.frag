#include "lib/picture.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  color = picture(v_at, 0.) * onPicture(v_at);
}
