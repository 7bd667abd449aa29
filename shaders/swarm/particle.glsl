#include "swarm/forms.glsl"
#include "swarm/relief.glsl"

uniform sampler2D u_from, u_to; // A picture's homes, or a model's points.
out vec4 v_color;
out vec2 v_disc; // x: its radius in pixels. y: the width of its edge.
out vec4 v_piece; // xy: from a pixel to its place in a photo. z: how much that shows. w: 1 in the second picture.

Mote onModel(sampler2D points, int index) {
  Point point = pointOf(points, index, u_clock.z * 2.);
  float facing = point.normal == vec3(0) ? point.place.z : point.normal.z;
  float key = saturate(dot(point.normal, vec3(-.45, .6, .66)));
  vec4 color = mix(ramp(saturate(.5 - point.place.y * .5 + point.place.x * .25)), point.color, point.color.a);
  color.rgb = mix(color.rgb * (.7 + .3 * key), vec3(1), .3 * pow(key, 4.));
  color.a *= mix(.07, 1., smoothstep(-.35, .1, facing));
  return Mote(staged(point.place * 1.1), color, pitchOn(2.6), .8, NO_PIECE);
}

Mote moteIn(sampler2D table, float kind, int index, bool isSecond) {
  if (!PLAIN && kind < 0.) return formed(index);
  if (!PLAIN && kind > 0.) return onModel(table, index % int(kind));
  vec4 area = isSecond ? u_secondArea : u_area;
  vec2 home = storedHome(table, index + 1);
  float opaque = pow(storedHome(table, 0).x, 4.), pitch = sqrt(opaque * area.z * area.w / u_ends.w) / unitPx();
  // Only a picture that is solid all over is a photo. A logo that nearly fills its box keeps its outline.
  float raised = HAS_RELIEF ? relief * smoothstep(.96, .99, opaque) : 0.;
  if (raised > 0.) home = homeInRelief(index, home, area.zw);
  Mote printed;
  if (raised < 1.) printed = inPrint(home, area, pitch, opaque, isSecond);
  if (raised == 0.) return printed;
  Mote cloud = inRelief(index, home, area, pitch, isSecond);
  if (raised == 1.) return cloud;
  return between(printed, cloud, raised);
}

bool isUnchanged(Mote mote) {
  return u_ends.xy == vec2(0) && distance(shown(mote.piece.home, false, 0.), shown(mote.piece.home, true, 0.)) < .03;
}

// How far one particle is along its own part of the run. They set off from left to right.
float flown(vec2 place, float luck) {
  float wait = .26 * saturate(place.x / boxSize().x + .5) + .14 * luck;
  return smoothstep(wait, wait + .6, u_ends.z);
}

// Moves it through the run, and returns how far it is from rest.
float travel(inout Mote mote, int index, vec4 luck) {
  float share = flown(mote.place.xy, luck.x);
  if (PLAIN || u_ends.y < 0.) {
    mote.color.a *= 1. - smoothstep(.45, 1., share);
    return 3. * sqrt(share) * share;
  }
  Mote goal = moteIn(u_to, u_ends.y, index, true);
  bvec2 stays = bvec2(isUnchanged(mote), isUnchanged(goal));
  if (any(stays)) {
    // What both pictures have stays as it is. A particle of it cannot fly, so it goes unseen, halfway through.
    share = flown(vec2(0), luck.x * 2. - .5);
    if (share > .5) mote = goal;
    float away = (share > .5 ? stays.y : stays.x) ? 0. : 1. - abs(2. * share - 1.);
    mote.color.a *= 1. - away * away;
    return away * .6;
  }
  float aloft = 4. * share * (1. - share) * (.7 + min(2. * distance(mote.place, goal.place), .6));
  // Each changes colour at a moment of its own, so the cloud has both colours and never their muddy mean.
  vec4 color = mix(mote.color, goal.color, smoothstep(-.1, .1, share - mix(.2, .8, luck.y)));
  Piece piece = mote.piece;
  if (share > .5) piece = goal.piece;
  piece.share *= saturate(abs(share - .5) * 5. - 1.5);
  mote = between(mote, goal, share);
  mote.color = color;
  mote.piece = piece;
  return aloft;
}

void main() {
  int index = spriteIndex();
  vec4 luck = random4(index, 0), traits = random4(index, 1);
  Mote mote = moteIn(u_from, u_ends.x, index, false);
  float aloft = u_ends.z > 0. ? travel(mote, index, luck) : 0.;
  hideSprite();
  if (mote.color.a == 0.) return;

  // Most keep within a pitch of home, so that small text stays legible. A few stray far, and give the cloud its depth.
  vec3 place = mote.place, flow = eddies(place.xy);
  float sway = eddies((luck.yz - .5) * boxSize()).z;
  float slack = looseness * mote.freedom, stray = slack * pow(traits.x, 2. / (slack * slack + .01));
  vec2 wander = heading(luck.w * TAU + sway * 4.);
  place.xy += (wander * .7 + flow.xy * 1.5) * mote.pitch * slack + (wander * .16 * traits.z + flow.xy * .16) * stray;
  // Pieces of a photo have to stay in one plane to join up.
  float thickness = mote.piece.share > 0. ? 0. : mote.pitch * 8.;
  place.z += (traits.y - .5) * (thickness + stray * 1.5 + aloft * .35) * depth;
  for (int leg = 0; leg < 3 && aloft > 0.; leg++) place.xy += (eddies(place.xy).xy * .085 + wander * .055 * pow(traits.z, 3.)) * aloft;

  vec2 at = toDrawing(place.xy);
  vec3 push = field(vec2(at.x, min(at.y, .995) * PUSH_ROWS));
  // A field of ten bits has no exact zero.
  push -= clamp(push, -.0012, .0012);
  place.xy += push.xy * mix(.85, 1.25, traits.z) + (wander * .9 * traits.w * traits.w + flow.xy * .35) * push.z;
  place.z += (traits.y - .5) * push.z * depth;
  place.xy += place.z * depth * eyeSway();

  // Loose particles are large enough to be seen one by one, however fine the source is.
  float loose = saturate(stray * 12. + aloft * 2. + abs(push.z) * 25.), vary = min(slack * 2.5, 1.);
  float spot = mote.pitch * mix(.5, .42 + .28 * traits.w, vary) * size;
  // A few are glints: larger and brighter than the rest.
  float glint = pow(traits.w, 30.) * vary * vary, shine = saturate(.5 + .5 * sin(sway * 14. + luck.x * 99.));
  spot = mix(spot, max(spot * .8, .0032 * pow(traits.w, 40.)), loose) * (1. + .8 * glint) * (1. + place.z * 1.5) * unitPx();
  vec3 hue = mote.color.rgb * (1. + .5 * min(twinkle * 2., 1.) * vary * shine * shine * (1. - peak(mote.color.rgb)));
  hue = mix(hue, vec3(peak(hue)), min(glint * shine * twinkle * 3., .4));
  float blur = max(abs(place.z) - .012, 0.) * depth * softness * unitPx() * .17 * pow(luck.x, 3.);
  float drawn = min(max(spot, .5) + blur, u_target.z > 0. ? 30. : 1e4);
  // Where they are too fine to be told apart they are denser, so that they add up to the source's own colour.
  float density = mix(2., 1., smoothstep(.35, .9, spot));
  float opacity = min(spot * spot * density / pow(max(spot, .5), 2.), 1.) * pow(max(spot, .5) / drawn, 1.5);
  opacity *= 1. - twinkle * min(mote.freedom, 1.) * pow(1. - shine, 2.);

  // They thin out before the drawing's edge, which would otherwise cut them off in a straight line.
  vec2 clearance = .5 * u_widget.xy / unitPx() - abs(place.xy);
  opacity *= mix(1., smoothstep(0., .05, min(clearance.x, clearance.y)), loose);
  v_piece = vec4(toDrawing(mote.piece.home) - toDrawing(place.xy), mote.piece.share * (1. - loose), mote.piece.isSecond);
  // The fragment shader adds the piece's colour back, pixel by pixel.
  v_color = vec4(hue - mote.piece.color * v_piece.z, 1) * saturate(mote.color.a * opacity);
  // The finest keep to their own pixel, or they would blur what they spell.
  v_disc = mix(vec2(.72, .28), vec2(drawn + .5, 1. + blur), smoothstep(.25, .6, spot + blur));
  placeSquare(toDrawing(place.xy) * u_widget.xy, v_disc.x);
}
