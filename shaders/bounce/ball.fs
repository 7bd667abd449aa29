#include "lib/pass.glsl"

in vec2 v_centre;
in vec4 v_color, v_frame;
in float v_sag;
out vec4 color;

// Glossy plastic or a film of soap, in a room with one window and a bright floor.
vec4 shade(vec2 q) {
  vec3 normal = vec3(q, sqrt(saturate(1. - dot(q, q))));
  float key = dot(normal, vec3(-.41, .58, .7)), rim = pow(1. - normal.z, 2.);
  float gleam = smoothstep(.92, 1., key) * .3 + pow(saturate(key), 5.) * .3 + rim * (.62 - .5 * smoothstep(-.6, .3, key));
  // A film's colour comes from its thickness, which drains downwards. Its far side shows the window too.
  vec3 film = mix(.6 + .4 * cos(normal.z * 7. + q.y * 3. + v_frame.z + vec3(0, 2, 4)), v_color.rgb, .65);
  if (shape_bubble) return (vec4(film, 1) * (.03 + rim * 1.1 + .35 * smoothstep(.9, 1., dot(normal, vec3(.48, -.68, .55)))) + gleam * (1. - rim)) * v_color.a * .7;
  // Shadows deepen the colour instead of greying it.
  vec3 body = v_color.rgb * mix(.1 + vec3(.5, .45, .7) * v_color.rgb, vec3(1), smoothstep(-.2, .85, key));
  return mix(vec4(body, v_color.a), v_color.aaaa, gleam * vec4(mix(v_color.rgb, vec3(1), saturate(key + .4)), 0));
}

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre;
  float edge = length(offset) - v_frame.z;
  color = v_color;
  if (shape_sphere || shape_bubble) {
    color = shade(offset / v_frame.z);
  } else if (!shape_disc) {
    vec2 local = vec2(dot(offset, v_frame.xy), dot(offset, leftOf(v_frame.xy)));
    vec2 outside = abs(local) - v_frame.zw;
    edge = max(outside.x, outside.y);
    if (!shape_confetti) {
      float along = local.x / v_frame.z;
      edge = length(vec2(max(outside.x + v_frame.w, 0.), (local.y - v_sag * (1. - along * along)) / length(vec2(1, 2. * v_sag * along / v_frame.z)))) - v_frame.w;
      // Its head is hot, and its tail fades.
      color = (color + color.a * .3 * smoothstep(.5, 1., along)) * pow(saturate(.55 + .5 * along), 1.5);
    }
  }
  // A ball darkens what it lies against.
  float shadow = shape_sphere ? .5 * pow(saturate(1.38 - length(offset / v_frame.z + vec2(-.06, .12))) * 1.6, 2.) * v_color.a : 0.;
  color = mix(vec4(v_color.rgb * .3, 1) * shadow, color, saturate(.5 - edge));
}
