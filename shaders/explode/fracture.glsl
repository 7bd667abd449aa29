#include "explode/front.glsl"

// Struck glass cracks along spokes. Each wedge between two is cut in two, and each part again, until a part is one
// shard. So a crack ends where it meets an older one, as in real glass. Places are in short sides from the impact.

uniform vec4 u_origin;

// Four corners, anticlockwise. The first and the last are nearest to the impact.
#define Outline mat4x2

vec2 spoke(int index) {
  float jitter = random4(index % int(u_grid.x), 2).x * .8;
  return heading((float(index % int(u_grid.x)) + jitter) / u_grid.x * TAU);
}

// It ends just past the picture.
Outline wedge(int index) {
  vec2 first = spoke(index), second = spoke(index + 1), middle = normalize(first + second);
  vec2 farCorner = (u_cells.xy + step(0., middle) * u_cells.zw) / u_widget.xy - u_origin.xy;
  float reach = max(dot(farCorner * u_widget.zw, middle), 0.) / dot(first, middle) + .01;
  // A blunt tip leaves every edge a direction.
  return Outline(first * 1e-4, first * reach, second * reach, second * 1e-4);
}

// Cuts it from side to side. The inner part is to hold `share` of its shards, which are smaller near the impact.
Outline cutAcross(Outline part, float share, float slant, bool keepsInner) {
  float near = length(part[0] + part[3]), far = length(part[1] + part[2]);
  float along = mix(share * share, share, sqrt(near / far));
  slant *= min(min(along, 1. - along) * .8, distance(part[0], part[3]) / (far - near + 1e-6) + along * .2);
  vec2 right = mix(part[0], part[1], along + slant), left = mix(part[3], part[2], along - slant);
  if (keepsInner) return Outline(part[0], right, left, part[3]);
  return Outline(right, part[1], part[2], left);
}

// Cuts it from end to end. Most such cracks fork from a corner, and leave a dagger.
Outline cutAlong(Outline part, float share, float fork, bool keepsRight) {
  vec2 inner = mix(part[0], part[3], clamp(share + fork, .02, .98));
  vec2 outer = mix(part[1], part[2], clamp(share - fork * .25, .02, .98));
  if (keepsRight) return Outline(part[0], part[1], outer, inner);
  return Outline(inner, outer, part[2], part[3]);
}

// Outer shards come first, so those that leave early are drawn over them.
Outline outlineOf(int shard) {
  int spokes = int(u_grid.x), rank = shard / spokes, shards = int(u_grid.y);
  Outline part = wedge(shard % spokes);
  while (shards > 1) {
    vec4 luck = random4(shard - rank * spokes, 3 + shards);
    int later = clamp(int(float(shards) * mix(.3, .7, luck.x) + .5), 1, shards - 1), earlier = shards - later;
    float share = mix(float(later) / float(shards), luck.y, .25);
    bool isLater = rank >= earlier;
    float aspect = distance(part[0] + part[3], part[1] + part[2]) / distance(part[0] + part[1], part[2] + part[3]);
    if (aspect > mix(.9, 3.2, luck.z)) part = cutAcross(part, share, luck.w * 2. - 1., isLater);
    else part = cutAlong(part, share, luck.w * 3. - 1.5, isLater);
    shards = isLater ? later : earlier;
    if (isLater) rank -= earlier;
  }
  return part;
}
