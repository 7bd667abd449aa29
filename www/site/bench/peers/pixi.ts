import { Container, Graphics, Particle, ParticleContainer, WebGLRenderer } from "pixi.js";
import { addCanvas, finisher, HEIGHT, type Side, WIDTH } from "../harness/side.js";

async function sideOf(build: (stage: Container, renderer: WebGLRenderer) => (timeS: number) => void): Promise<Side> {
  const canvas = addCanvas();
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, width: WIDTH, height: HEIGHT, antialias: false });
  const stage = new Container();
  const update = build(stage, renderer);
  return {
    canvas,
    frame(timeS) {
      update(timeS);
      renderer.render(stage);
    },
    finish: finisher(renderer.gl),
    dispose: () => renderer.destroy(true),
  };
}

export function pixiBounce(count: number, radiusPx: number): Promise<Side> {
  return sideOf((stage, renderer) => {
    const texture = renderer.generateTexture({
      target: new Graphics().circle(0, 0, radiusPx).fill(0xffffff),
      antialias: true,
    });
    const balls = Array.from({ length: count }, () => ({
      sprite: new Particle({
        texture,
        anchorX: 0.5,
        anchorY: 0.5,
        x: Math.random() * WIDTH,
        y: Math.random() * HEIGHT,
      }),
      vx: (Math.random() - 0.5) * 1000,
      vy: (Math.random() - 0.5) * 1000,
    }));
    const container = stage.addChild(new ParticleContainer({ dynamicProperties: { position: true } }));
    for (const { sprite } of balls) container.addParticle(sprite);
    const fall = (9.8 * HEIGHT) / 4.2 / 60;
    return () => {
      for (const ball of balls) {
        const { sprite } = ball;
        sprite.x += ball.vx / 60;
        sprite.y += (ball.vy + fall / 2) / 60;
        ball.vy += fall;
        if (sprite.x < radiusPx) ball.vx = Math.abs(ball.vx);
        else if (sprite.x > WIDTH - radiusPx) ball.vx = -Math.abs(ball.vx);
        if (sprite.y < radiusPx) ball.vy = Math.abs(ball.vy);
        else if (sprite.y > HEIGHT - radiusPx) ball.vy = -Math.abs(ball.vy);
      }
    };
  });
}
