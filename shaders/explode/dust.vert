#include "explode/front.glsl"
#include "lib/sprite.glsl"
#include "lib/picture.glsl"

out vec4 v_color; // The cell's colour.
out vec4 v_tone; // rgb: light to add. a: opacity.
out vec4 v_frame; // xy: the particle's own x axis. zw: its half-size in pixels.
out vec4 v_home; // xy: the cell's centre. z: how far it has taken its shape. w: how far it is ash.

void main() {
  int index = spriteIndex(), columns = int(u_grid.x);
  ivec2 cell = ivec2(index % columns, index / columns);
  vec4 traits = traitsOf(cell);
  float age = ageOf(cell, traits.x);
  float life = age / mix(.7, 1., traits.y);
  float opacity = 1. - u_fade * smoothstep(.45, 1., life);
  hideSprite();
  if (age <= 0. || opacity <= 0.) return;

  vec2 cellPx = u_area.zw / u_grid.xy, home = homePx(cell) / u_widget.xy;
  v_color = picture(home, max(log2(cellPx.x) - .5, 0.));
  if (v_color.a == 0. && u_target.z > 0.) return;

  // Distances are in short sides. Particles start from rest, so nothing pops as they leave.
  vec4 luck = random4(index, 1);
  float travel = 1.5 * age * age / (age + .06) / (1. + .4 * age);
  vec2 outward = (home - .5) * u_widget.zw;
  vec2 wind = motion_radial ? outward / (length(outward) + .2) : heading(radians(u_direction));
  vec2 drift = wind * u_wind * mix(.92, 1.08, traits.z) + heading(luck.x * TAU) * luck.y * luck.y * luck.z * u_spread * 2.;
  drift.y -= u_gravity * age * mix(.4, .6, traits.z);
  vec2 at = home;
  for (int leg = 0; leg < 4; leg++) at += (drift + field(at).xy * u_swirl) * travel / 4. / u_widget.zw;

  // Dust thins out before the widget's edge, which would otherwise cut it off in a straight line.
  vec2 clearance = (.5 - abs(at - .5)) * u_widget.zw;
  opacity *= mix(1., smoothstep(0., .04, min(clearance.x, clearance.y)), smoothstep(0., .25, age));

  float formed = smoothstep(0., .2, age);
  vec2 halfSize = .5 * cellPx * mix(1., u_size * (.75 + .25 * traits.w + .9 * pow(traits.w, 24.)) * (1. - .25 * u_fade * saturate(life)), formed);
  if (shape_square) halfSize.y *= .65 + .35 * cos(age * 14. * luck.z);
  // Under a pixel, a particle gets fainter instead of smaller. The quarter pixel closes seams between new ones.
  vec2 drawn = max(halfSize, .5);
  opacity *= halfSize.x * halfSize.y / (drawn.x * drawn.y);
  drawn += .25 * (1. - formed);

  float spark = step(.97, luck.w) * (.6 + .4 * sin(age * 30. + luck.x * 99.)) * formed;
  float heat = u_glow * u_ember.a * (.5 * exp(-age * mix(14., 2., luck.w * luck.w)) + 2. * spark);
  v_tone = vec4(u_ember.rgb * heat * smoothstep(0., .1, u_grid.z), opacity);
  v_frame = vec4(heading(travel * (traits.w - .5) * 12.), drawn);
  // Dust in the air catches the light, which keeps a dark picture's dust visible.
  v_color.rgb *= 1. + min(u_glow * 2.5, 1.) * formed * (1. - peak(v_color.rgb)) * 1.2;
  v_home = vec4(home, formed, u_ash * smoothstep(0., .3, age));
  float reach = shape_round && formed == 1. ? drawn.x : dot(abs(v_frame.xy), vec2(max(drawn.x, drawn.y)));
  placeSquare(at * u_widget.xy, reach + .25);
}
