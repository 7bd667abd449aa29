import { effects, type MoteFxElement, mount } from "motefx";
import { MoteFx } from "motefx/react";
import { StrictMode, useEffect, useRef } from "react";
import { createRoot } from "react-dom/client";

let mounts = 0;

function App() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const tag = useRef<MoteFxElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    canvas.current.dataset.mounts = `${++mounts}`;
    const player = mount(canvas.current, { effect: "orb", preset: "classic", params: { length: 3 } });
    player.addEventListener("error", (event) => console.log(event.detail.code));
    return () => player.destroy();
  }, []);
  return (
    <>
      <mote-fx
        id="bare"
        ref={tag}
        effect="bokeh"
        preset="city"
        size={0.1}
        color-1="tomato"
        paused={false}
        style={{ height: 200 }}
      />
      <MoteFx id="component" effect="orb" paused style={{ height: 60 }} />
      <canvas id="own" ref={canvas} />
    </>
  );
}

export function typesCatchMistakes(canvas: HTMLCanvasElement) {
  // @ts-expect-error: a parameter of another effect
  mount(canvas, { effect: "orb", params: { amplitude: 1 } });
  // @ts-expect-error: a preset of another effect
  mount(canvas, { effect: "orb", preset: "city" });
  mount(canvas, { effect: "gradient", preset: "dunes", params: { pattern: "silk", grain: 0 } });
  // @ts-expect-error: no such option, in an effect that loads on first use
  mount(canvas, { effect: "gradient", params: { pattern: "plaid" } });
  document.querySelector("mote-fx")?.set({ amplitude: effects.haze.params.amplitude.max });
  const orb = mount(canvas, { effect: "orb", keyframes: [{ time: 1, size: 0.1, easing: "ease" }], sources: ["a.jpg"] });
  orb.set({ size: 0.2 }, { duration: 1 }).then(() => orb.next());
  orb.params.energy = 1;
  // @ts-expect-error: a keyframe with no time
  orb.keyframes = [{ size: 0.1 }];
  const _slides = (
    <mote-fx effect="explode" sequence interval={4} scroll-target="#story" keyframes={[{ time: 0, step: 1 }]} />
  );
  // @ts-expect-error: no such effect
  return <mote-fx effect="fog" />;
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
