// Light is stored as 1 - exp(-light / 2). Screen blending multiplies the exponentials, and so sums light
// to about 14 times white in a ten-bit target, with no need for float blending.

vec4 packLight(vec3 light) {
  return vec4(1. - exp(light * -.5), 0);
}

vec3 unpackLight(vec4 stored) {
  return -2. * log(1. - stored.rgb * .999);
}
