#include "lib/pass.glsl"

in vec2 v_centre;
in vec4 v_color, v_frame;

// Satin plastic or a film of soap, in a room with one window and a bright floor.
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

// A ball darkens what it lies against. `q` is in radii from its centre.
vec4 shadowAt(vec2 q) {
  return vec4(v_color.rgb * .3, 1) * .5 * pow(saturate(1.38 - length(q + vec2(-.06, .12))) * 1.6, 2.) * v_color.a;
}
