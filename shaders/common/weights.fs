#include "lib/picture.glsl"

// How opaque each cell of the picture is. Its mipmaps are then the pyramid of sums.

in vec2 v_at;
out vec4 color;

void main() {
  // A read covers two pixels each way, and none may be missed, or a hairline would get no particles.
  vec2 cellPx = u_area.zw / u_target.xy, reads = clamp(ceil(cellPx * .5), 1., 6.);
  float sum = 0.;
  for (float y = .5; y < reads.y; y++) {
    for (float x = .5; x < reads.x; x++) {
      sum += picture((u_area.xy + v_at * u_area.zw + (vec2(x, y) / reads - .5) * cellPx) / u_widget.xy, 0.).a;
    }
  }
  color = vec4(sum / (reads.x * reads.y));
}
