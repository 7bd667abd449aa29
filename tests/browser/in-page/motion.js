// Checks of motion that run in every browser engine. Each returns a list of faults.

const EASINGS = [
  ...[
    "linear",
    "ease",
    "ease-in",
    "ease-out",
    "ease-in-out",
    "cubic-bezier(0.3, -0.6, 0.6, 1.7)",
    "cubic-bezier(1, 0, 0, 1)",
  ],
  ...["steps(4)", "steps(3, jump-both)", "step-start", "linear(0, 0.9 20%, 0.2 45%, 0.2 70%, 1)"],
];

export const motionChecks = {
  async "keyframes ease as Web Animations do"() {
    const [tag, faults] = [add({ shader: "/meter.fs", size: [4, 4], paused: true }), []];
    const model = document.body.appendChild(document.createElement("div"));
    for (const easing of EASINGS) {
      tag.keyframes = [
        { time: 0, level: 0 },
        { time: 1, level: 0, easing },
        { time: 3, level: 1 },
      ];
      const animation = model.animate([{ marginLeft: "0px", easing }, { marginLeft: "1000px" }], {
        duration: 2000,
        fill: "both",
      });
      animation.pause();
      for (const time of [1, 1.13, 1.5, 1.96, 2.61, 3.5]) {
        const [high, low] = await colorOf(tag, time);
        [animation.currentTime, tag.currentTime] = [(time - 1) * 1000, time];
        const expected = Number.parseFloat(getComputedStyle(model).marginLeft) / 1000;
        const found = [((high + low / 255) / 255) * 3 - 1, tag.params.level];
        if (!found.every((level) => Math.abs(level - expected) < 0.001)) faults.push({ easing, time, expected, found });
      }
      animation.cancel();
    }
    return faults;
  },

  async "colours are read and mixed as CSS does"() {
    const [tag, faults] = [add({ shader: "/meter.fs", inked: true, size: [4, 4], paused: true }), []];
    const painter = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    for (const [from, to] of [
      ["blue", "#ff0"],
      ["oklch(0.7 0.12 30)", "hsl(200 80% 30%)"],
      ["rgb(255 0 0 / 0.5)", "color(display-p3 0.3 0.7 0.4)"],
    ]) {
      tag.keyframes = [
        { time: 0, ink: from },
        { time: 10, ink: to },
      ];
      for (const time of [0, 3, 5, 10]) {
        Object.assign(painter, {
          globalCompositeOperation: "copy",
          fillStyle: `color-mix(in oklab, ${from}, ${to} ${time * 10}%)`,
        });
        painter.fillRect(0, 0, 1, 1);
        const [expected, found] = [[...painter.getImageData(0, 0, 1, 1).data], await colorOf(tag, time)];
        // A canvas keeps its colours multiplied by alpha, so that is how far they can be trusted.
        const strays = (level, at) => Math.abs(level - expected[at]) * (at < 3 ? expected[3] / 255 : 1) > 3;
        if (found.some(strays)) faults.push({ from, time, expected, found });
      }
    }
    return faults;
  },

  async "a file of sound gives the energy of its time"() {
    const look = { effect: "orb", paused: true, size: [60, 60] };
    const tag = Object.assign(add(look), { audio: Object.assign(new Audio(), { preload: "none", src: "/tone.wav" }) });
    const apart = async (time, energy) =>
      difference(await shoot(tag, { time }), await shoot(add({ ...look, energy }), { time })).mean;
    const found = [await apart(0.8, 1), await apart(0.8, 0), await apart(4, 0)];
    return found[0] < 1 && found[1] > 5 && !found[2] ? [] : [found];
  },

  async "a recording has the sound of its file, but for WebKitGTK, which it must not crash"() {
    const { record } = await import("/dist/export.js");
    const tag = Object.assign(add({ effect: "orb", paused: true, size: [64, 64] }), { audio: new Audio("/tone.wav") });
    const film = await record(tag, { format: "webm", fps: 5, duration: 2 });
    if (navigator.vendor.startsWith("Apple")) return film.size ? [] : ["empty"];
    const sound = (await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await film.arrayBuffer())).getChannelData(
      0,
    );
    const peaks = [0.1, 0.8, 1.2].map((timeS) => Math.max(...sound.subarray(timeS * 8000, timeS * 8000 + 400)));
    return peaks[0] > 0.3 && peaks[1] > 0.3 && peaks[2] < 0.01 ? [] : [peaks];
  },

  async "a sequence goes to its next step"() {
    const tag = add({ effect: "explode", count: 1000, duration: 0.3, size: [60, 40], paused: true, controls: true });
    tag.sources = ["/red.png", "/green.png", "/blue.png"];
    await tag.ready;
    await tag.previous();
    const found = [tag.step, await colorOf(tag), !!tag.shadowRoot.querySelector("[part~=next]")?.offsetWidth];
    return `${found}` === "2,0,0,255,255,true" ? [] : [found];
  },
};
