#include "beam/light.glsl"
#include "lib/sprite.glsl"

// First the flare at each comet's head, and then the sparks. Each spark is born again when its life is over.

uniform vec4 u_life; // x: the whole lives that have passed. y: the part of one. z: how many there are in a loop.
out vec3 v_light;
out vec2 v_at;

const float LIFE_S = .9;

void main() {
  int index = spriteIndex();
  vec2 place;
  float radius;
  float way = rate < 0. ? -1. : 1., nth = mod(float(index) + .5, count) - .5, head = headAlong() - way * nth / count;
  if (float(index) < u_beam.z) {
    vec4 edge = outlineAt(head - way / u_beam.y, 0);
    place = edge.xy - edge.zw * .5;
    radius = (thickness * 3.5 + 9.) * (1. + .6 * energy);
    v_light = cometInk(nth, 0.) * 4.5;
  } else {
    float lived = u_life.y + random4(index, 0).x, spent = fract(lived), age = spent * LIFE_S;
    vec4 luck = random4(index, 1 + int(mod(u_life.x + floor(lived) + .5, u_life.z)));
    // A comet leaves them where its head was. Other patterns shed them wherever they are lit.
    float along = pattern_comet ? head - u_clock.y * age : luck.w;
    vec4 edge = outlineAt(along, 0), light = pattern_comet ? vec4(cometInk(nth, spent * .6), 1.5) : emitted(along, edge.xy) / vec4(1, 1, 1, swell());
    float flown = (1. - exp(-3. * spent)) * min(.5 + u_beam.y / 2000., 1.);
    place = edge.xy + (edge.zw * (luck.x * luck.x * 30. - 7. * luck.z) - leftOf(edge.zw) * way * (luck.y - .25) * 26.) * flown;
    radius = mix(2.6, 6., luck.z * luck.z) * (1. - .5 * spent);
    v_light = light.rgb * light.a * 3. * (1. - spent) * (1. - spent) * smoothstep(0., .04, spent);
  }
  v_at = quadCorner();
  float drawn = max(radius * u_beam.x, 2.5);
  v_light *= swell() * radius * u_beam.x / drawn;
  gl_Position = vec4((toPixels(place) + v_at * drawn) / u_widget.xy * 2. - 1., 0, 1);
}
