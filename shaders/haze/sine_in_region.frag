#include "haze/sine.glsl"
#include "haze/region.glsl"

void main() {
  wave(regionAt(v_at));
}
