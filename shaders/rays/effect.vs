#include "lib/quad.glsl"
#include "lib/light.glsl"
#include "lib/lives.glsl"
#include "lib/mean.glsl"

out vec4 mote;
out float exposure; // How bright the picture is as a whole.
out float solid; // 1 if light should pass through gaps, and the picture has none, as a photo has not.
out vec2 shift; // Moves the lamp behind such a picture's brightest part.

// The mean of places, weighted so steeply by their light that it finds a sun, and yet glides as a video plays.
vec2 towardsBrightest() {
  float level = log2(float(textureSize(inputImage, 0).y) / 12.);
  vec3 sum = vec3(0, 0, 1e-30);
  for (int tap = 0; tap < 144; tap++) {
    vec2 at = (vec2(tap % 12, tap / 12) + .5) / 12.;
    sum += vec3(at - .5, 1) * pow(luma(textureLod(inputImage, at, level).rgb) * bump(at - vec2(.5, .62), .8) + .01, 16.);
  }
  return sum.xy / sum.z;
}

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
  if (!PLAIN && meanOf(inputImage).a < .6) light *= 1. - textureLod(inputImage, coordOf(place), 0.).a;
  light = mix(light, color1.rgb * peak(light), .5);
  mote = vec4(light * glint * (1. + 5. * kind.w * kind.w) * (radius * .002) / (drawn * drawn), mix(1., .3, saturate(nearness * 4.)));
  placeSquare(place, drawn);
}

void main() {
  mote = vec4(0);
  vec4 mean = !PLAIN && PASSINDEX > 0 && PASSINDEX < 4 ? meanOf(inputImage) : vec4(0);
  exposure = luma(mean.rgb);
  solid = through_gaps ? smoothstep(.9, .98, mean.a) : 0.;
  shift = !PLAIN && solid > 0. && PASSINDEX < 3 ? towardsBrightest() * solid : vec2(0);
  if (PASSINDEX == 4) drawMote(quadIndex());
}
