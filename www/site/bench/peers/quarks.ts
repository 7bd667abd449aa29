import * as THREE from "three";
import * as quarks from "three.quarks";
import type { Side } from "../harness/side.js";
import { cameraAt, sideOf } from "./three.js";

/** The frame's short side, as the camera sees it. */
const SHORT_SIDE = 2 * 5 * Math.tan(Math.PI / 8);

function softDot(): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fade = context.createRadialGradient(16, 16, 0, 16, 16, 16);
  fade.addColorStop(0, "#fff");
  fade.addColorStop(0.4, "#fff4");
  fade.addColorStop(1, "#fff0");
  context.fillStyle = fade;
  context.fillRect(0, 0, 32, 32);
  return new THREE.CanvasTexture(canvas);
}

/** A fountain with turbulence, and with size, opacity and colour over life. Lengths are in short sides, as an emitter's are. */
export function quarksFountain(rate: number, lifetimeS: number, radius: number): Side {
  const { ConstantValue, IntervalValue, Vector3 } = quarks;
  const system = new quarks.ParticleSystem({
    looping: true,
    startLife: new ConstantValue(lifetimeS),
    startSpeed: new IntervalValue(0.1 * SHORT_SIDE, 0.4 * SHORT_SIDE),
    startSize: new ConstantValue(2 * radius * SHORT_SIDE),
    emissionOverTime: new ConstantValue(rate),
    shape: new quarks.ConeEmitter({ radius: 0.01, angle: 0.8 }),
    material: new THREE.MeshBasicMaterial({
      map: softDot(),
      blending: THREE.AdditiveBlending,
      transparent: true,
      depthTest: false,
    }),
    behaviors: [
      new quarks.TurbulenceField(new Vector3(2, 2, 2), 1, new Vector3(0.02, 0.02, 0.02), new Vector3(0.3, 0.3, 0.3)),
      new quarks.SizeOverLife(new quarks.PiecewiseBezier([[new quarks.Bezier(0.6, 1.3, 0.9, 0.3), 0]])),
      new quarks.ColorOverLife(
        new quarks.Gradient(
          [
            [new Vector3(1, 0.69, 0.18), 0],
            [new Vector3(1, 0.24, 0.43), 0.5],
            [new Vector3(0.48, 0.24, 1), 1],
          ],
          [
            [0.3, 0],
            [1, 0.15],
            [0, 1],
          ],
        ),
      ),
    ],
  });
  system.emitter.position.y = -0.38 * SHORT_SIDE;
  system.emitter.rotation.x = -Math.PI / 2;
  const batches = new quarks.BatchedRenderer();
  batches.addSystem(system);
  let lastS = 0;
  const side = sideOf([batches, system.emitter], cameraAt(0, 5), (timeS) => {
    batches.update(timeS - lastS);
    lastS = timeS;
  });
  // It starts empty, and takes at most a tenth of a second at a time.
  for (let step = 0; step < lifetimeS * 10; step++) batches.update(0.1);
  if (system.particleNum < 0.95 * rate * lifetimeS)
    throw new Error(`three.quarks has only ${system.particleNum} particles.`);
  return side;
}
