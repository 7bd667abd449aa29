#include "explode/front.glsl"
#include "lib/sprite.glsl"

// Glass cracks along spokes and rings from where it is struck. Each cell of that web is two shards, which tumble whole.

uniform vec4 u_origin;
out vec4 v_home; // xy: the place in the picture. z: how far it has cracked. w: how far it has come loose.
out vec4 v_tone; // xyz: how far it is from each edge. w: its opacity.
out vec4 v_color; // The light that it catches.

// In short sides from where it is struck.
vec2 cornerOf(int shard, int corner) {
  vec2 at = gridCell(shard / 2, u_grid.x) + vec2(ivec2(50, 44) >> shard % 2 * 3 + corner & 1);
  vec4 luck = random4(int(at.y * 9999. + mod(at.x + .5, u_grid.x)), 2);
  at = (at + luck.xy * vec2(.8, min(at.y, .9))) / u_grid.xy;
  return heading(at.x * TAU) * at.y * at.y * length((.6 + abs(u_origin.xy - .5)) * u_widget.zw);
}

void main() {
  int shard = gl_VertexID / 3, corner = gl_VertexID % 3;
  vec2 own = cornerOf(shard, corner), centre = (cornerOf(shard, 0) + cornerOf(shard, 1) + cornerOf(shard, 2)) / 3.;
  vec4 luck = random4(shard, 1);
  float far = length(centre / u_widget.zw), stir = max(stirAt(u_origin.xy + centre / u_widget.zw, 0.), 0.);
  float age = max(u_grid.z - .1 - far * (.3 + .2 * luck.w), 0.) * 1.6 + stir * .06, turn = age * (luck.y - .5) * 16.;
  // It turns about an axis in its own plane, and comes nearer.
  vec2 axis = heading(luck.x * TAU), arm = own - centre;
  float across = dot(arm, leftOf(axis)), depth = 1. - age * luck.z * .3 - across * sin(turn) * .5;
  centre += (normalize(centre) * wind * (.3 + luck.z) + axis * spread - vec2(0, gravity * age)) * age;
  vec2 at = centre + arm + leftOf(axis) * across * (cos(turn) - 1.);
  gl_Position = vec4((u_origin.xy * 2. - 1.) * depth + at / u_widget.zw * 2., 0, depth);
  v_home = vec4(u_origin.xy + own / u_widget.zw, saturate((u_grid.z * 7. - far) * 9. + stir) * saturate(age * 9. + luck.z - far * 2.), saturate(age * 30.));
  v_tone = vec4(equal(ivec3(corner), ivec3(0, 1, 2)), 1. - fade * smoothstep(.7, 1., u_grid.z));
  v_color = vec4(ember.rgb * glow * pow(saturate(sin(turn + luck.w * TAU + across * 7.) * .5 + .5), 24.) * saturate(age * 7.), .8 + .2 * cos(turn * 2.));
}
