#include "orb/camera.glsl"
#include "lib/hash.glsl"
#include "lib/palette.glsl"

uniform vec4 u_knot, u_touch;

const int LINKS = 100;

vec2 turn(vec2 v, float angle) {
  return v * cos(angle) + leftOf(v) * sin(angle);
}

// The place of a snake's link, from z = 0 at its tail to 1 at its head.
vec3 snakeAt(int snake, float z) {
  vec4 luck = random4(snake, 0), more = random4(snake, 1);
  float slow = spin(1., 0.), share = float(snake) / count;
  float angle = u_phase.x + length * z, tilt = share * TAU;
  if (layout_cross) {
    angle += float(snake % 4) * TAU / 4.;
    tilt = float(snake / 4) * TAU / 6.;
  }
  if (PLAIN && (layout_meridians || layout_cross)) return vec3(cos(angle), heading(tilt) * sin(angle)) * swell();

  if (layout_swarm || layout_vortex || layout_ring) angle = spin(floor(5. + 6. * luck.x), 1.) + luck.y * TAU + length * z;
  if (layout_atom) angle = spin(16., 1.) + share * TAU * 2. + length * z;

  vec3 p = vec3(heading(angle), 0);
  float weave = wobble * (1. + energy);
  p.z = weave * .22 * sin(angle * floor(2. + 2. * more.x) + spin(3., 0.) + more.y * TAU);
  if (layout_vortex) p.z = p.z * .6 + tan((share + .5 / count - .5) * 2.6);
  p = normalize(p) * (1. - weave * .12 * (more.z + .5 * sin(angle * 2. - spin(5., 0.) + more.w * TAU)));

  if (layout_swarm) {
    p.yz = turn(p.yz, acos(luck.z * 2. - 1.) + slow);
    p.xy = turn(p.xy, float(snake) * 2.4);
    p.xz = turn(p.xz, slow);
  } else if (layout_vortex) {
    p.yz = turn(p.yz, 1.2 + .15 * sin(spin(2., 0.)));
    p.xy = turn(p.xy, -.4 + .15 * cos(slow));
  } else if (layout_ring) {
    p.yz = turn(p.yz, (luck.z - .5) * .9);
    p.xy = turn(p.xy, luck.w * TAU);
  } else if (layout_atom) {
    p.yz = turn(p.yz, 1.2);
    p.xy = turn(p.xy, tilt / 2. + slow + random4(0, 0).x * TAU);
  } else if (layout_single) {
    float w = length * z * 4. / 7.;
    vec3 knot = u_knot.xyz + vec3(1.24, 3.12, 2.97) * w, rest = u_phase.zxw + vec3(.81, 1, 1.231) * w;
    p = vec3(cos(knot.x) * sin(knot.y), sin(knot.z) * cos(rest.x), cos(rest.y) * sin(rest.z));
    // Silk is drawn in the widget's central square, and its glow needs room there.
    if (trail_silk) p *= .75;
  } else {
    p.yz = turn(p.yz, tilt);
  }
  vec2 lean = (u_touch.xy - .5) * u_touch.z * -1.4;
  p.xz = turn(p.xz, lean.x);
  p.yz = turn(p.yz, lean.y);
  return p * swell();
}

// It eases from 0 to 1, or a snake would go behind the ball in jumps of a whole link.
float behindBall(vec3 link) {
  return smoothstep(-.1, .1, -link.z);
}

float headSize() {
  return layout_single ? size * 2.5 : size;
}

// `shift` moves a snake along its three colours, so that neighbours differ. `along` picks those from a longer palette.
vec3 lightAt(float z, float shift, float along) {
  float extra = max(PALETTE_LENGTH - 3., 0.);
  vec4 custom = colorAt(saturate(z + shift) * (PALETTE_LENGTH - 1. - extra) + along * extra);
  vec3 light = custom.rgb * custom.a;
  if (palette_flame) {
    light = vec3(156, 0, 0) * saturate(z * 8.);
    light = mix(light, vec3(252, 52, 0), saturate(z * 8. - 1.));
    light = mix(light, vec3(252, 184, 0), saturate(z * 4. - 1.));
    light = mix(light, vec3(252, 252, 32), saturate(z * 4. - 2.));
    light = mix(light, vec3(255), saturate(z * 4. - 3.)) / 255.;
  }
  return light * brightness * (1. + energy);
}
