// The mean of a mipmapped picture. Its last mipmap will not do: halving a side that is odd drops or skews a part of it.
vec4 meanOf(sampler2D image) {
  vec4 sum = vec4(0);
  float level = log2(float(textureSize(image, 0).y) / 5.);
  for (int tap = 0; tap < 25; tap++) sum += textureLod(image, (vec2(tap % 5, tap / 5) + .5) / 5., level);
  return sum / 25.;
}
