// Carries a ball on from the last step, through one bounce: the same maths as src/effects/bounce/motion.rs.
void fly(inout vec2 place, inout vec2 velocity, vec2 acceleration, vec2 low, vec2 high, float seconds) {
  vec2 start = velocity / (1. + drag / 60.);
  velocity = start + acceleration * seconds;
  place += (start + velocity) * seconds * .5;
  vec2 wall = min(max(place, low), high);
  if (wall == place) return;

  vec2 outward = sign(place - wall), depth = abs(place - wall), speed = velocity * outward, push = acceleration * outward;
  vec2 impact = sqrt(max(speed * speed - 2. * push * depth, 0.));
  vec2 since = min(2. * depth / max(speed + impact, 1e-6), seconds);
  place = wall - outward * max((impact * restitution - push * since * .5) * since, 0.);
  velocity -= outward * (speed + impact * restitution);
}
