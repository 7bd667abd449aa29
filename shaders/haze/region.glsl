// 1 where the picture ripples, easing to 0 where it does not.
float regionAt(vec2 at) {
  vec2 q = (at - vec2(u_x, 1. - u_y)) / vec2(u_breadth, u_reach) * 2.;
  return region_all ? 1. : 1. - smoothstep(1. - u_softness, 1., region_band ? abs(q.y) : length(q));
}
