#include "lib/inks.glsl"
#include "lib/lives.glsl"
#include "lib/tone.glsl"

// Burning wood. Its surface chars into blocks, and the cracks between them glow where the fire is hot.

in vec4 onLog;
in vec2 logWay;
in float logNumber, logDepth;

// Cellular noise. xy: the way from the nearest cell's middle. z: the distance to a crack. w: that cell's own number.
vec4 blockAt(vec2 p) {
  vec4 nearest = vec4(0, 0, 9, 0);
  float second = 9.;
  for (int around = 0; around < 9; around++) {
    ivec2 cell = ivec2(floor(p)) + ivec2(around % 3, around / 3) - 1;
    vec4 luck = random4(cell.x + 999, cell.y + 999);
    vec2 away = p - vec2(cell) - .1 - .8 * luck.xy, square = away * away;
    float far = sqrt(length(square));
    second = min(second, max(far, nearest.z));
    if (far < nearest.z) nearest = vec4(away, far, luck.z);
  }
  return vec4(nearest.xy, second - nearest.z, nearest.w);
}

vec4 woodAt(vec3 firelight) {
  bool isCoals = logDepth < .5;
  float radius = onLog.w, own = round(logNumber) * 7.3, along = onLog.x / onLog.z;
  vec2 p = onLog.xy / radius;
  vec4 knots = simplex(vec3(p * vec2(.3, .45), own), 4);
  float across = p.y + knots.w * .15, arc = asin(clamp(across, -.97, .97));
  vec4 grain = simplex(vec3(p.x * 1.6, arc * 9., own), 5), grit = simplex(vec3(p * 9., own), 6);
  vec4 block = blockAt((isCoals ? p * vec2(2.4, 3.4) : vec2(p.x * 1.5, arc * 3.2)) + own + knots.xy * .1 + grit.w * .05);
  float crack = fading(0., .16, block.z);
  float inSide = isCoals ? 1. - along * along * 1.3 - across - length(block.xy) * .4 : 1. - abs(across) - crack * .02;
  // An end is seen a little from the side, and so is curved.
  float inEnd = (onLog.z - abs(onLog.x)) / radius + .35 * sqrt(saturate(1. - across * across)) + grain.w * .012 + block.w * .04 - .1;
  float cover = saturate(min(inSide, inEnd) * radius / pixel());

  float breath = streaming(p * .55 + own, churn, churn_lap, 1., 0., 7).y;
  float heat = (1. - along * along) * (isCoals ? .62 + block.w * block.w * .6 : .56 - .3 * across) + breath * .2 + knots.w * .3 + grain.w * .1;
  heat = smoothstep(.2, 1.15, heat);
  // A coal glows all over. Wood glows in its cracks first, and only then around them.
  float ofCoal = heat * (.55 - block.y * .55 + .16 * grit.w) * (1. - .6 * crack) + crack * .35 * saturate(1. - along * along);
  float ofWood = heat * (crack * .6 + heat * (.3 + .14 * grit.w) + .22 * fading(0., .5, block.z));
  float glow = isCoals ? ofCoal : ofWood;

  vec2 tilt = (isCoals ? block.xy * 1.5 : vec2(0, across) + block.xy * .45) - grain.xy * vec2(.015, .07) - grit.xy * .03;
  float upwards = dot(tilt, logWay.yx);
  // Ash lies on the cooler blocks.
  vec3 albedo = mix(vec3(.15, .09, .06), vec3(.36, .29, .25), smoothstep(.3, 1.1, block.w * .6 + grit.w * .25 + grain.w * .25)) * (1. - .85 * crack);
  vec3 lamp = inkAt(.55).rgb * (.5 + 4. * peak(firelight)) * (pow(saturate(upwards), 2.5) * 1.7 + pow(saturate(-upwards), 3.) * .6);
  vec4 charred = vec4(min(albedo * (.42 + .2 * upwards + lamp), 1.), 1);
  vec4 embers = asInk(inkAt(glow * .7 - .08).rgb * glow * glow * 3.5 * brightness);
  return (embers + charred * (1. - embers.a)) * cover;
}
