#include "lib/tone.glsl"
#include "lib/dither.glsl"

in vec2 v_centre;
in vec3 v_light;
in vec4 v_disc;
out vec4 color;

void main() {
  vec2 q = (gl_FragCoord.xy - v_centre) / v_disc.x;
  float d = length(q), edge = v_disc.y;
  if (!PLAIN && blades > 2.) {
    // Real blades are curved, so the polygon is part of the way to a circle.
    float wedge = TAU / blades, angle = mod(atan(q.y, q.x + 1e-6) + .3, wedge) - wedge * .5;
    d *= mix(cos(angle) / cos(wedge * .5), 1., .25 + .75 * edge);
  }
  // Off the axis the lens barrel cuts into the aperture.
  d = max(d, length(q + v_disc.zw));

  // Red focuses a little wider than blue.
  vec3 spread = d * (1. + vec3(0, .035, .07) * fringe);
  vec3 disc = 1. - smoothstep(1. - edge, 1., spread);
  disc = mix(disc, disc * disc, edge);
  // At its softest, a light is a spark in a halo.
  if (!PLAIN) disc *= mix(1., .12 + .3 * exp(-6. * d) + 3. * exp(-90. * d * d), pow(softness, 20.));
  float sharpRim = rim * (1. - edge);
  d = min(d, 1.);
  float cube = d * d * d;
  vec3 light = v_light * disc * (1. - .3 * sharpRim + 1.1 * sharpRim * cube * cube * d);
  light = toned(light);
  // Light that hides more than it gives is the same on black, and cool and darker on white.
  float cover = peak(light);
  if (!PLAIN) light *= 1. - vec3(.24, .13, 0) * shade * light.b / (cover + 1e-5) * (1. - cover * cover);
  color = vec4(light, cover * (1. + shade * .3 * (1. - cover))) + dither() * min(cover * 255., 1.);
}
