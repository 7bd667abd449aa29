#include "swarm/mote.glsl"

// What a swarm makes with no source. Far particles are dimmer, which is all that tells the eye of their depth.

Mote sphere(int index, vec4 luck) {
  vec2 point = evenPoint(index);
  float height = point.y * 2. - 1.;
  vec3 normal = vec3(heading(point.x * TAU) * sqrt(1. - height * height), height).xzy;
  normal = turned(normal, u_clock.z, .35);
  // Swells run over it, and draw its particles into folds.
  vec3 flow = eddies(staged(normal).xy * .75 + normal.z * .07);
  vec3 place = normalize(normal + vec3(flow.xy, 0) * .16) * (.93 + .07 * flow.z);
  vec4 color = ramp(saturate(.5 + .42 * place.x - .3 * place.y + .2 * flow.z));
  color.a *= mix(.22, 1., smoothstep(-.6, .25, place.z));
  return Mote(staged(place), color, pitchOn(1.8), 1., NO_PIECE);
}

// Strands that wind about a circle.
Mote ring(int index, vec4 luck) {
  float angle = evenPoint(index).x * TAU, strand = floor(luck.x * 9.);
  vec2 outward = heading(angle + u_clock.z);
  vec3 flow = eddies(staged(vec3(outward, 0)).xy * (.3 + .015 * strand));
  vec2 across = heading(angle * 3. + strand * TAU / 9. + u_clock.z * 3.) * (.11 + .05 * flow.z);
  across += heading(luck.y * TAU) * pow(luck.z, 4.) * .07;
  vec3 place = vec3(outward * (.82 + across.x + .035 * flow.z), across.y * 3.);
  vec4 color = ramp(saturate(.5 + .45 * dot(outward, vec2(.6, -.8)) + across.y * 2.));
  color.a *= .75 + 2.5 * across.y;
  return Mote(staged(place), color, pitchOn(.8), 1., NO_PIECE);
}

// A sea of dots, out to the horizon.
Mote wave(int index, vec4 luck) {
  float columns = ceil(sqrt(u_ends.w * 2.6));
  vec2 cell = (gridCell(index, columns) + .5) / vec2(columns, u_ends.w / columns);
  float distance = mix(2.6, .68, cell.y), across = (cell.x - .5) * 2.7;
  float height = eddies(vec2(across * .22, (cell.y - .5) * .5) * min(boxSize(), 1.3)).z;
  height = height * .13 + .09 * sin(across * 4. + cell.y * 5. + u_clock.z * 4.);
  vec2 at = vec2(across, height - .55) / distance + vec2(0, .38);
  vec4 color = ramp(saturate(.5 + at.x * .9 - height * 2.));
  color.a *= smoothstep(0., .45, cell.y) * saturate(.8 + height * 3.);
  return Mote(vec3(at * boxSize(), (cell.y - .6) * .1), color, .9 * boxSize().x / columns / distance, 1., NO_PIECE);
}

Mote galaxy(int index, vec4 luck) {
  vec4 more = random4(index, 3);
  float reach = pow(luck.x, 1.25), isInArm = step(.3, more.x);
  float angle = mix(luck.y, floor(luck.y * 2.) * .5, isInArm) * TAU - log(reach + .1) * 3.8 - u_clock.z;
  vec2 scatter = heading(more.y * TAU) * pow(more.z, 1.5) * (.07 + .34 * reach);
  vec3 place = vec3(heading(angle) * reach * 1.45 + scatter, (luck.z - luck.w) * (.02 + .1 * exp(-9. * reach))).xzy;
  place = turned(place, 0., .55);
  place.xy = place.x * heading(.3) + place.y * leftOf(heading(.3));
  vec4 color = ramp(saturate(reach * 1.5 + (more.w - .5) * .4 - .08));
  color.rgb = mix(color.rgb, vec3(1), saturate(.7 * pow(more.w, 14.) + .6 * exp(-16. * reach)));
  color.a *= mix(.4, .85, isInArm) * (1. - .92 * reach * reach);
  return Mote(staged(place * vec3(1, 1, .5)), color, pitchOn(1.8) * (.8 + 1.6 * pow(more.w, 40.)), 1., NO_PIECE);
}

Mote scattered(int index, vec4 luck) {
  return Mote(vec3((evenPoint(index) - .5) * boxSize(), 0), ramp(luck.x), inversesqrt(u_ends.w), 1., NO_PIECE);
}

Mote formed(int index) {
  vec4 luck = random4(index, 2);
  if (form_ring) return ring(index, luck);
  if (form_wave) return wave(index, luck);
  if (form_galaxy) return galaxy(index, luck);
  if (form_field) return scattered(index, luck);
  return sphere(index, luck);
}
