#include "lib/picture.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  color = pictureTexel(v_at, 0) * onPicture(v_at);
}
