import {
  Container,
  DisplacementFilter,
  Graphics,
  Particle,
  ParticleContainer,
  Sprite,
  Texture,
  WebGLRenderer,
} from "pixi.js";
import { addCanvas, finisher, HEIGHT, loadPicture, type Side, WIDTH } from "../side.js";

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

export async function pixiHaze(): Promise<Side> {
  const picture = await loadPicture();
  const wave = Object.assign(document.createElement("canvas"), { width: 1, height: 256 });
  const context = wave.getContext("2d") as CanvasRenderingContext2D;
  for (let row = 0; row < 256; row++) {
    context.fillStyle = `rgb(${127.5 + 127.5 * Math.sin((row / 128) * Math.PI)} 128 0)`;
    context.fillRect(0, row, 1, 1);
  }
  return sideOf((stage) => {
    const map = new Sprite({ texture: Texture.from(wave), width: WIDTH, height: (HEIGHT * 2 * Math.PI) / 100 });
    map.texture.source.addressMode = "repeat";
    const photo = new Sprite(Texture.from(picture));
    photo.filters = [new DisplacementFilter({ sprite: map, scale: { x: 0.006 * WIDTH, y: 0 } })];
    stage.addChild(photo, map);
    return (timeS) => void Object.assign(map, { y: (-3 * timeS * HEIGHT) / 100 });
  });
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
