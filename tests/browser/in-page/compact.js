// The checks that run in every browser engine. Each returns a list of faults; the page posts them all back.

import "./kit.js";

const checks = {
  async "every effect draws"() {
    const faults = [];
    for (const look of everyLook().filter(({ preset }) => ["", "classic"].includes(preset))) {
      const tag = add({ ...look, paused: true });
      tag.currentTime = 2.2;
      await tag.ready;
      if (!hasDetail(await shoot(tag, {}, "#000"))) faults.push(look);
      tag.remove();
    }
    return faults;
  },

  async "a picture matches its <img>"() {
    const faults = [];
    for (const [src, size, limit] of [
      ["/chart.png", [300, 200], 0.1],
      ["/chart.png", [210, 140], 3],
      ["/art/balloons.svg", [320, 200], 3],
    ]) {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      for (const source of [image, await (await fetch(src)).blob()]) {
        const tag = Object.assign(add({ effect: "haze", amplitude: 0, size }), { source });
        const { mean } = difference(await shoot(tag), await read(image, { size }));
        if (mean > limit) faults.push({ src, size, mean });
        tag.remove();
      }
    }
    return faults;
  },

  async "fine lines average out, and a bare viewBox keeps its shape"() {
    const lines = await shoot(add({ effect: "haze", amplitude: 0, src: "/lines.png", size: [173, 100] }));
    const square = await shoot(add({ effect: "haze", amplitude: 0, src: "/square.svg", fit: "contain" }));
    const aliased = share(lines, (red) => Math.abs(red - 128) > 40);
    const covered = share(square, (_r, _g, _b, alpha) => alpha > 128);
    return aliased < 0.02 && Math.abs(covered - 2 / 3) < 0.01 ? [] : [{ aliased, covered }];
  },

  async "many widgets"() {
    const tags = Array.from({ length: 24 }, (_, seed) =>
      add({ effect: "bokeh", seed, paused: true, size: [60 + seed, 20] }),
    );
    await Promise.all(tags.map((tag) => tag.ready));
    const errors = await Promise.all(
      tags.map(async (tag) => difference(await read(canvasOf(tag)), await shoot(tag)).mean),
    );
    return errors.filter((mean) => mean > 1);
  },

  async "context loss"() {
    const tags = [1, 2].map(() => add({ effect: "explode", progress: 0.4, src: "/chart.png", paused: true }));
    await Promise.all(tags.map((tag) => tag.ready));
    const before = await read(canvasOf(tags[0]));
    await loseContext();
    const stayed = !!canvasOf(tags[0]);
    await restoreContext();
    await until(() => canvasOf(tags[0]));
    const { max } = difference(await read(canvasOf(tags[0])), before);
    return hasDetail(before) && !stayed && !max ? [] : [{ stayed, max }];
  },
};

const report = {};
await loadLibrary();
for (const [name, check] of Object.entries(checks)) {
  report[name] = await check().catch((error) => [`${error}`]);
  document.body.replaceChildren();
}
await fetch(`/report?${new URLSearchParams({ json: JSON.stringify(report) })}`);
