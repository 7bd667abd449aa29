#include "lib/picture.glsl"
#include "lib/homes.glsl"

// Each texel is a particle's place across the picture, with 16 bits for each axis. The first is instead the fourth root
// of the share of the picture that is opaque. An even point is warped down the pyramid, so particles stay evenly spread,
// and one that is on the left of one picture is on the left of the next.

uniform sampler2D u_weights;
out vec4 color;

const int LEVELS = 9;

// Picks one of two by weight, and stretches `luck` back over 0..1.
float choose(inout float luck, vec2 weights) {
  float share = (weights.x + 1e-9) / (weights.x + weights.y + 2e-9), side = step(share, luck);
  luck = min(side > 0. ? (luck - share) / (1. - share) : luck / share, .999999);
  return side;
}

// Below the pyramid it reads the picture itself.
float weight(vec2 cell, int tier) {
  if (tier <= LEVELS) return texelFetch(u_weights, ivec2(cell), LEVELS - tier).x;
  return picture((u_area.xy + (cell + .5) / float(1 << tier) * u_area.zw) / u_widget.xy, 0.).a;
}

void main() {
  int index = int(gl_FragCoord.y) * 1024 + int(gl_FragCoord.x);
  int tiers = max(u_area.z, u_area.w) > 1024. ? LEVELS + 2 : LEVELS + 1;
  vec2 luck = evenPoint(index), cell = vec2(0);
  for (int tier = 1; tier <= tiers; tier++) {
    cell *= 2.;
    vec2 lower = vec2(weight(cell, tier), weight(cell + vec2(1, 0), tier));
    vec2 upper = vec2(weight(cell + vec2(0, 1), tier), weight(cell + 1., tier));
    float column = choose(luck.x, lower + upper);
    cell += vec2(column, choose(luck.y, column > 0. ? vec2(lower.y, upper.y) : vec2(lower.x, upper.x)));
  }
  vec2 home = index > 0 ? (cell + luck) / float(1 << tiers) : vec2(pow(weight(vec2(0), 0), .25));
  ivec2 bits = ivec2(min(home * 65536., 65535.));
  color = vec4(bits >> 8, bits & 255) / 255.;
}
