#include "haze/sine.glsl"

void main() {
  wave(1.);
}
