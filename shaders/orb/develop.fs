#include "orb/camera.glsl"
#include "lib/field.glsl"
#include "lib/light.glsl"
#include "lib/tone.glsl"
#include "lib/dither.glsl"

// Adds the glow and the glass ball to the summed light, and tone-maps the whole.

uniform sampler2D u_light;
in vec2 v_centre;
out vec4 color;

vec3 glowAt(vec2 at) {
  vec3 root = field(at);
  return root * root * 3.;
}

// The ball shows the snakes upside down, as a lens does, and catches their light on its rim.
vec3 litGlass(vec2 q) {
  float facing = sqrt(saturate(1. - dot(q, q))), rim = pow(1. - facing, 2.5);
  vec2 through = .5 - q * (.14 + .2 * (1. - facing));
  vec3 image = textureLod(u_light, through, 1.5).rgb * .5 + glowAt(through) * .7;
  // A thin crescent of window light, and the focus of it on the far side.
  float gleam = smoothstep(.6, 1., dot(q, vec2(-.55, .83)) / .85) * smoothstep(.25, .5, facing);
  float pooled = saturate(dot(q, vec2(.45, -.65)) + .35);
  return glass.rgb * (.3 + 2.2 * rim + pooled * pooled * 1.5) + image * (.6 + 2. * rim) + gleam * gleam * (glass.rgb + .15);
}

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre;
  // A voice sends waves round the outline, both ways. They bend the light and the ball alike, and spare the middle.
  float around = atan(offset.y, offset.x + 1e-3), side = min(u_target.x, u_target.y);
  float waves = sin(3. * around + spin(17., 1.)) + .8 * sin(5. * around - spin(26., 1.)) + .4 * sin(8. * around + spin(37., 1.));
  if (!PLAIN) offset *= 1. + ripple * (.05 + energy * .045 * (waves - 1.1) * smoothstep(.1, .35, length(offset) / side) + .1 * (1. - energy));
  vec2 at = offset / side + .5;
  vec3 light = unpackLight(textureLod(u_light, at, 0.));
  // The body is as wide as the orbits, and keeps their light in.
  float outline = sphereRadiusPx(1.), solidity = layout_single ? 0. : body;
  float radius = max(sphereRadiusPx(u_ball.x), .001), fromCentre = length(offset);
  vec3 halo = glass.rgb * glass.a * .45 * exp(-5. * abs(fromCentre / radius - 1.));
  vec3 aura = (glowAt(at) + halo) * glow * (1. - smoothstep(.37, .5, length(at - .5))), outside = toned(light * (1. - solidity) + aura);
  float ball = saturate(radius + 1. - fromCentre) * glass.a * step(1., radius);
  if (ball > 0.) light += litGlass(offset / radius) * ball * (1. + energy);

  // It is lighter at its rim, where more of it is in the way.
  vec3 shown = toned(light + aura + glass.rgb * solidity * (.07 + .5 * pow(min(fromCentre / outline, 1.), 9.)));
  // Its edge is smoothed after the tone curve, or it would be dark and jagged on white.
  color = mix(vec4(outside, peak(outside)), vec4(shown, mix(peak(shown), 1., max(ball * .12, solidity))), saturate(outline - fromCentre)) + dither();
}
