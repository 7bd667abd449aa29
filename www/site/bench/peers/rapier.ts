import RAPIER from "@dimforge/rapier2d-simd-compat";
import { type Ball, drawBalls } from "../harness/pile.js";
import { HEIGHT, type Side, WIDTH } from "../harness/side.js";

export async function rapierPile(balls: Ball[], radius: number): Promise<Side & { balls(): Ball[] }> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -9.8 });
  // Rapier's tolerances are made for bodies of about one length unit.
  world.lengthUnit = 2 * radius;
  const halfWidth = (2.1 * WIDTH) / HEIGHT;
  for (const [x, y] of [
    [-halfWidth - 9, 0],
    [halfWidth + 9, 0],
    [0, -11.1],
    [0, 11.1],
  ] as const) {
    world.createCollider(RAPIER.ColliderDesc.cuboid(9, 9).setTranslation(x, y));
  }
  const bodies = balls.map(({ x, y }) => {
    // Ours neither spin nor sleep one by one, so these are spared the first and denied the second.
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations().setCanSleep(false),
    );
    world.createCollider(RAPIER.ColliderDesc.ball(radius).setFriction(0.1), body);
    return body;
  });
  const places = (): Ball[] => bodies.map((body) => body.translation());
  let last: Ball[] | undefined;
  return {
    frame: () => world.step(),
    finish() {},
    balls: () => last ?? places(),
    get canvas() {
      return drawBalls(places(), radius);
    },
    dispose() {
      last = places();
      world.free();
    },
  };
}
