#include "lib/noise.glsl"
#include "lib/field.glsl"

// xy: a quarter of how far the surface bends light here. z: how much light it adds or takes.

uniform vec4 u_flow; // x: a wave's phase. y: how far noise has travelled. z: how far it has changed.
uniform vec4 u_earlier; // The same one period ago, and w: how much of that to use.
uniform vec4 u_ripples[6]; // xy: where the pointer touched. z: seconds left.
in vec2 v_at;
out vec4 color;

const float RIPPLE_S = 1.6;

vec3 heat(vec2 p, vec4 flow) {
  // Broad plumes carry finer layers that rise twice as fast, and shift the view sideways. They cool as they go.
  vec4 plume = simplex(vec3(p * vec2(.45, .5) - vec2(0, flow.z), flow.z), 0);
  vec4 cell = simplex(vec3(p * vec2(.5, 1.5) + plume.xy * .08 - vec2(0, flow.y * 2.), flow.z * 2.), 1);
  return vec3(cell.yw * .2 * (.9 + .6 * plume.w) + plume.xy * .05, cell.w * .06) * (1.05 - v_at.y);
}

vec3 water(vec2 p, vec4 flow) {
  // Seen at a slant: ripples crowd together towards the far edge, at the region's top.
  float horizon = region_all ? 1. : 1. - y + reach * .5;
  float nearness = max(horizon - v_at.y, 0.) + .25;
  p = vec2(p.x * .3, frequency * .16) / nearness;
  vec4 swell = simplex(vec3(p + vec2(0, flow.y), flow.z * 2.), 0);
  vec4 chop = simplex(vec3(p * 2.3 + vec2(flow.z, flow.y), flow.z * 4.), 1);
  vec2 slope = swell.xy * .22 + chop.xy * .1;
  float glint = pow(saturate(slope.y * .9 + chop.w * .4), 5.);
  return vec3(slope * vec2(.7, 1) * min(nearness * 1.4, 1.), glint + slope.y * .14);
}

vec3 pool(vec2 p, vec4 flow) {
  vec4 swell = simplex(vec3(p * .6, flow.z * 2.), 0);
  // Caustics are the thin lines where two warped waves pass through zero.
  vec2 warped = p * 1.1 + swell.xy * .07;
  vec2 waves = vec2(simplex(vec3(warped, flow.y), 1).w, simplex(vec3(warped * 1.4, flow.y), 2).w);
  vec2 lines = 1. / (1. + waves * waves * 70.);
  return vec3(swell.xy * .3, (lines.x + lines.y) * .2 + lines.x * lines.y * .6 - .14);
}

vec3 cloth(vec2 p, vec4 flow) {
  vec4 gust = simplex(vec3(p * .45 - vec2(flow.z * 2., 0), flow.z), 0);
  float angle = (p.x - p.y * .35) * TAU * .8 + gust.w * 1.6 - flow.x;
  // Held at the left edge, and loose at the right.
  float crease = cos(angle * 2. + gust.x * .7);
  return vec3(cos(angle) * .4, sin(angle) + crease * .15, cos(angle + .6 * cos(angle)) * .45 + crease * .2 - .2) * (.3 + .7 * v_at.x);
}

vec3 surfaceAt(vec2 p, vec4 flow) {
  if (pattern_heat) return heat(p, flow);
  if (pattern_water) return water(p, flow);
  if (pattern_pool) return pool(p, flow);
  return cloth(p, flow);
}

// A few rings that spread from a touch and die away.
vec3 ripple(vec4 touch) {
  vec2 away = (v_at - touch.xy) * u_widget.zw;
  float age = RIPPLE_S - touch.z, behind = age * .3 - length(away);
  float wave = sin(behind * 75.) * exp(behind * behind * -170.) * touch.z * touch.z * saturate(age * 10.) * .4 * pointer;
  // Rings keep their height when the amplitude is small.
  return vec3(away / (length(away) + .02) * wave * clamp(.018 / amplitude, .3, 3.), wave * .3 / (shine + .1));
}

void main() {
  vec2 p = (v_at - .5) * vec2(u_widget.z / u_widget.w, 1) * frequency / TAU;
  vec3 surface = surfaceAt(p, u_flow);
  if (!PLAIN && u_earlier.w > 0.) {
    // Unrelated noises partly cancel, which the division makes up for. Cloth's wave is the same in both.
    vec2 shares = vec2(1. - u_earlier.w, u_earlier.w);
    surface = (surface * shares.x + surfaceAt(p, u_earlier) * shares.y) / (pattern_cloth ? 1. : length(shares));
  }
  if (!PLAIN && u_ripples[0].z > 0.) for (int touch = 0; touch < 6; touch++) surface += ripple(u_ripples[touch]);
  color = packField(clamp(surface * vec3(.25, .25, 1), -1., 1.));
}
