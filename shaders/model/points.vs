#include "explode/front.glsl"
#include "model/point.glsl"

uniform sampler2D u_table;
uniform vec4 u_model; // x: how far it has turned. y: pixels to a unit. z: a point's radius. w: 1 in the depth pass.
uniform vec4 u_origin;
out vec4 v_color;
out vec2 v_point; // x: nearness, from 0 to 1. y: how far it is in flight.

void main() {
  int index = spriteIndex();
  Point point = pointOf(u_table, index, u_model.x);
  vec3 place = point.place, normal = point.normal;
  vec4 luck = random4(index, 0);
  vec2 home = .5 + place.xy * u_model.y / (1.05 - .12 * place.z) / u_widget.xy;

  // A face is lit on whichever side shows, but one just round the outline is not turned, or it would glint.
  // Bare points have only their depth to shade them.
  float facing = dot(normal, vec3(-.12 * place.xy, 1));
  if (facing < -.2) normal = -normal;
  float key = normal == vec3(0) ? place.z * .5 + .5 : saturate(dot(normal, vec3(-.45, .6, .66)));
  vec3 lit = mix(vec3(.3, .22, .62), vec3(1, .86, .78), key) + vec3(.9, .2, .4) * saturate(normal.x - .4) * .5;
  if (point.color.a > 0.) lit = point.color.rgb * (.4 + .65 * key);

  float age = max(u_grid.z - leavesAt(home, luck.x), 0.) / (1. - crossing()), travel = 1.3 * age * age / (age + .1);
  vec2 outward = (home - u_origin.xy) * u_widget.zw;
  vec2 downwind = u_origin.z > 0. ? outward / (length(outward) + .2) : heading(radians(direction));
  vec2 drift = downwind * wind * .6 + normal.xy * .12 + heading(luck.y * TAU) * luck.z * spread - vec2(0, gravity * age * .5);
  vec2 at = home;
  for (int leg = 0; leg < 3; leg++) at += (drift + field(at).xy * swirl * .6) * travel / 3. / u_widget.zw;
  vec2 away = (at - u_touch.xy) * u_widget.zw;
  float stir = max(stirAt(at, luck.x), 0.);
  at += away / (length(away) + .02) * .1 * stir * stir / u_widget.zw;

  lit = min(lit + ember.rgb * glow * smoothstep(0., .05, age) * exp(-5. * age), 1.);
  v_color = vec4(lit, 1) * (1. - fade * smoothstep(.4, .99, age));
  // A face that looks away is set back, so that it does not show through the near one where the two meet.
  v_point = vec2(place.z * .48 + (facing < 0. ? .485 : .515), smoothstep(0., .2, age + stir));
  placeSquare(at * u_widget.xy, max(u_model.z, .5) + .5);
}
