#include "lib/sprite.glsl"
#include "lib/hash.glsl"
#include "lib/palette.glsl"
#include "lib/picture.glsl"

uniform vec4 u_life; // xy: lives since time 0, whole and fraction. z: lives in a loop. w: a life in seconds.
uniform vec4 u_courses; // For lights born in this life, and in the last: their drift, and how far changes of it add.
uniform vec4 u_touch;
out vec3 v_light;
out vec4 v_disc; // x: radius in pixels. y: the edge's width in radii. zw: the lens barrel's offset in radii.

void main() {
  int index = spriteIndex();
  float lived = u_life.y + random4(index, 0).x, age = fract(lived);
  int generation = int(u_life.x + floor(lived)) % int(u_life.z) * 2;
  vec4 place = random4(index, generation + 1), kind = random4(index, generation + 2);

  // Most lights are far and small. One in thirty is a broad wash, as from lamps too far out of focus to have an edge.
  float nearness = pow(kind.x, 1. + 2.5 * depth);
  bool wash = layout_band && index % 30 == 11;
  float radius = wash ? .3 + .3 * kind.x : size * (1. - .5 * shade) * mix(1. - .92 * depth, 1., nearness);

  // Lengths are in short sides, from the centre.
  vec2 course = heading(radians(direction) + (kind.y - .5) * .5) * mix(.3, 1., nearness), carried = lived < 1. ? u_courses.zw : u_courses.xy;
  vec2 extent = u_widget.zw + 2. * size;
  vec2 at = (place.xy - .5) * extent;
  if (layout_band) {
    float across = (place.y + place.z - 1.) * (.16 + .3 * place.w);
    at.y = (across - .2 + .16 * sin(at.x / extent.x * 4.2)) * extent.y;
  }
  // Over a picture, it is the brightest of a few places in that, out of focus.
  vec3 lamp = vec3(0);
  float gathered = layout_band && u_area.z > 0. ? gather * (1. - dim) : 0.;
  for (float look = 0.; look < (4. + 30. * place.z * place.w) * gathered; look++) {
    vec2 there = fract(place.xy + look * vec2(.7549, .5698));
    vec3 seen = picture(there, 3.).rgb;
    if (seen.r + seen.g > lamp.r + lamp.g) lamp = seen, at = (there - .5) * u_widget.zw;
  }
  at += (1. - .8 * gathered) * course * (carried.x * u_life.w * (age - .5) + carried.y) + heading((age * u_life.w / 6. + kind.z) * TAU) * min(carried.x, .04) * .5;
  at -= (u_touch.xy - .5) * u_touch.z * mix(.03, .22, nearness);
  // What drifts out at one side comes back at the other, so no edge runs short of lights.
  if (!wash) at = mod(at + extent * .5, extent) - extent * .5;

  float alive = smoothstep(0., .25, min(age, 1. - age));
  float flicker = 1. - twinkle * (.5 + .5 * sin((age * u_life.w * mix(.17, .5, kind.y) + kind.z) * TAU));
  // The same lamp spread over a larger disc is fainter.
  float strength = wash ? .3 : mix(mix(5., .15, pow(nearness, .2)), mix(1.4, .46, sqrt(nearness)), layout_band ? gathered : 1.) * (.25 + 1.6 * pow(kind.w, 3.));
  // Hues gather in neighbourhoods, as real lights do.
  float hue = layout_band ? saturate(at.x / extent.x * .9 + at.y / extent.y * .5 + fract(kind.z * 7.) * .7 + .15) : kind.z;
  vec4 ink = layout_band ? ramp(smoothstep(.1, .9, hue)) : pick(hue);
  ink.rgb = mix(ink.rgb, lamp * lamp * peak(lamp) * .9, gathered);

  float shortSide = min(u_target.x, u_target.y), drawn = max(radius * shortSide, 1.2);
  v_light = ink.rgb * ink.a * strength * alive * flicker * brightness * pow(radius * shortSide / drawn, 2.);
  float edge = wash ? 1. : clamp(softness * (.4 + 1.6 * fract(kind.w * 9.)) + softness * softness * .6, 1.5 / drawn, 1.);
  v_disc = vec4(drawn, edge, wash ? vec2(0) : at / length(u_widget.zw) * squeeze * 1.7);
  placeSquare(u_target.xy * .5 + at * shortSide, drawn);
}
