// How much a ball counts in the map of the crowd, so many radii from its centre. Three add up to less than white.
float presenceAt(float radii) {
  return .33 - .33 * smoothstep(.4, 1.6, radii);
}
