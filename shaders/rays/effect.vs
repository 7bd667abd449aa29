#include "lib/quad.glsl"
#include "lib/light.glsl"
#include "lib/lives.glsl"
#include "lib/mean.glsl"

out vec4 mote;
out float exposure; // How bright the picture is as a whole.

void drawMote(int index) {
  Life life = lifeOf(motes, motes_lap, random4(index, 0).x);
  vec4 start = random4(index, life.number * 2 + 1), kind = random4(index, life.number * 2 + 2);
  // The few near ones are out of focus, and move fastest.
  float nearness = pow(kind.x, 14.), radius = .0013 + .001 * kind.y + .016 * nearness, drawn = max(radius, pixel() * 1.3);
  vec2 course = heading(start.z * TAU) * .06 + heading(start.w * TAU + life.age * 4. * life.span) * .03 + vec2(.04, -.03);
  vec2 place = placeOf(start.xy) + course * (life.age - .5) * life.span * (1. + 2. * nearness);
  vec3 light = unpackLight(textureLod(shafts, coordOf(place), 0.));
  float glint = sin(life.age * TAU * .5) * (.6 + .4 * sin(life.age * 25. * life.span + kind.z * TAU));
  // Words and logos are kept clean.
  if (meanOf(inputImage).a < .6) light *= 1. - textureLod(inputImage, coordOf(place), 0.).a;
  light = mix(light, color1.rgb * peak(light), .5);
  mote = vec4(light * glint * (1. + 5. * kind.w * kind.w) * (radius * .002) / (drawn * drawn), mix(1., .3, saturate(nearness * 4.)));
  placeSquare(place, drawn);
}

void main() {
  mote = vec4(0);
  exposure = PASSINDEX == 2 ? luma(meanOf(inputImage).rgb) : 0.;
  if (PASSINDEX == 4) drawMote(quadIndex());
}
