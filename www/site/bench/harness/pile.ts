import { HEIGHT, WIDTH } from "./side.js";

export interface Ball {
  x: number;
  y: number;
}

/** motefx has no way to ask where its balls are, so this copies what it uploads during `frame`. */
export function spyOnBalls(gl: WebGL2RenderingContext, count: number, frame: () => void): Ball[] {
  let balls: Ball[] = [];
  const upload = gl.texSubImage2D;
  gl.texSubImage2D = (...args: unknown[]): void => {
    const table = args[8] as Float32Array;
    const at = (ball: number, axis: number): number => table[(ball >> 1) * 12 + (ball & 1) * 2 + axis] ?? 0;
    balls = Array.from({ length: count }, (_, ball) => ({ x: at(ball, 0), y: at(ball, 1) }));
    Reflect.apply(upload, gl, args);
  };
  frame();
  gl.texSubImage2D = upload;
  if (!balls.length) throw new Error("The frame took no step, so no ball was uploaded.");
  return balls;
}

/** The depth of all overlaps, for each ball, as a share of the radius. */
export function overlapOf(balls: Ball[], radius: number): number {
  const sorted = balls.toSorted((a, b) => a.x - b.x);
  let sum = 0;
  for (const [index, ball] of sorted.entries()) {
    for (let next = index + 1, other = sorted[next]; other && other.x - ball.x < 2 * radius; other = sorted[++next]) {
      sum += Math.max(2 * radius - Math.hypot(other.x - ball.x, other.y - ball.y), 0);
    }
  }
  return sum / balls.length / radius;
}

export function drawBalls(balls: Ball[], radius: number): OffscreenCanvas {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.setTransform(HEIGHT / 4.2, 0, 0, -HEIGHT / 4.2, WIDTH / 2, HEIGHT / 2);
  context.fillStyle = "#fff";
  for (const { x, y } of balls) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  return context.canvas;
}
