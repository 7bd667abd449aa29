/** Makes `count` seeded random calls, good and bad. Then it strips what is left bare, counts, and removes it. */
export async function monkey(seed, count) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const looks = everyLook().map((look) => ({ ...look, src: look.src ? "/chart.png" : null }));
  const sources = [
    null,
    await (await fetch("/red.png")).blob(),
    new Blob(["text"]),
    Object.assign(new Image(), { src: "/blue.png" }),
    7,
  ];
  const parents = ["", "display:none", "position:absolute;top:5000px"].map((cssText) => {
    const parent = document.body.appendChild(document.createElement("div"));
    parent.style.cssText = cssText;
    return parent;
  });
  const shaders = ["/trail.fs", "/swap.glsl", "/missing.fs"];
  const layer = () => ({
    ...pick([{ shader: pick(shaders) }, { effect: pick(Object.keys(tables)) }]),
    blend: pick(["normal", "normal", "screen", "burn"]),
    opacity: pick([1, 0.5]),
  });
  const light = (each) => ({ ...each, params: tables[each.effect]?.params.count ? { count: 100 } : {} });
  const players = [];
  const crashes = [];
  const isCrash = ({ code, message }) =>
    ["crashed", "no-webgl2"].includes(code) ||
    (code === "shader" && !/precaution/.test(message)) ||
    /refused/.test(message);
  const elementOf = (player) => player.canvas ?? player;
  const keepLight = (player) => "count" in player.params && player.set({ count: 150 });
  const remove = (player) => {
    players.splice(players.indexOf(player), 1);
    player.destroy?.();
    elementOf(player).remove();
  };
  const create = () => {
    if (players.length > 5) remove(players[0]);
    const canvas = random() < 0.04 && Object.assign(document.createElement("canvas"), { width: 30, height: 30 });
    const player = canvas
      ? Object.assign(motefx.mount(canvas, pick(looks)), { canvas })
      : Object.assign(document.createElement("mote-fx"), pick(looks));
    player.addEventListener("error", (event) => {
      event.preventDefault();
      if (isCrash(event.detail)) crashes.push(event.detail.message);
    });
    keepLight(player);
    elementOf(player).style.cssText = "width:40px;height:30px";
    pick(parents).append(elementOf(player));
    players.push(player);
  };
  const calls = [
    create,
    (player) => random() < 0.5 && remove(player),
    (player) => pick(parents).append(elementOf(player)),
    (player) =>
      Object.assign(elementOf(player).style, { width: `${random() * 80}px`, height: `${pick([0, 1, 50])}px` }),
    (player) => {
      const [name, info] = pick(Object.entries(tables[player.effect].params));
      const good = info.options
        ? pick(info.options)
        : info.type === "color"
          ? "teal"
          : info.min + random() * (info.max - info.min);
      const isCrowd = name === "count" || (player.effect === "emitter" && /^(rate|burst)$/.test(name));
      if (!isCrowd) player.set({ [name]: pick([good, good, good, null, Number.NaN, -1, 1e12, "abc"]) });
    },
    (player) => keepLight(Object.assign(player, { shader: null }, pick(looks))),
    (player) => random() < 0.3 && Object.assign(player, { shader: pick([...shaders, null, null]) }),
    (player) => Object.assign(player, { layers: Array.from({ length: pick([0, 0, 1, 3]) }, () => light(layer())) }),
    (player) =>
      Object.assign(player, { trigger: pick(motefx.settings.trigger.options), to: pick([null, null, "/blue.png"]) }),
    (player) => {
      const type = pick(["pointermove", "pointerleave", "click"]);
      elementOf(player).dispatchEvent(new PointerEvent(type, { clientX: random() * 40, clientY: 9, detail: 1 }));
    },
    (player) => Object.assign(player, { source: pick(sources) }),
    (player) => Object.assign(player, { src: pick(["/green.png", "/missing.png", null]) }),
    (player) => Object.assign(player, { currentTime: pick([random(), -1, 1e12]) }),
    (player) =>
      Object.assign(player, { fit: pick(["contain", "fill", "x"]), speed: pick([0, 1, 3]), controls: random() < 0.5 }),
    (player) => (player.paused ? player.play() : player.pause()),
    (player) => random() < 0.1 && outcome(player.snapshot({ width: 20, height: 20, time: pick([undefined, 0.2]) })),
  ];

  const snapshots = [];
  for (let call = 1; call <= count; call++) {
    snapshots.push(players.length ? pick(calls)(pick(players)) : create());
    if (random() < 0.3) await null;
    if (random() < 0.025) await ticks(1);
    if (call % 1000 === 400) {
      const context = pick(spy.contexts.filter((each) => !each.isContextLost()));
      await loseContext(context);
      for (const player of [...players]) pick(calls.slice(2))(player);
      context.loser.restoreContext();
    }
  }
  await Promise.all(snapshots);
  // Plain bokeh needs no texture, so any that is left has outlived what it was for.
  const bare = {
    effect: "bokeh",
    preset: null,
    trigger: "loop",
    shader: null,
    layers: null,
    src: null,
    to: null,
    source: null,
  };
  for (const player of players) {
    document.body.prepend(elementOf(Object.assign(player, bare)));
    elementOf(player).style.cssText = "width:40px;height:30px";
  }
  await ticks(10);
  await Promise.all(players.map((player) => player.ready));
  const held = { players: players.length, objects: spy.objects };
  for (const player of [...players]) remove(player);
  const last = add({ effect: "bokeh" });
  await last.ready;
  const drawn = hasDetail(await shoot(last));
  document.body.replaceChildren();
  // A removed tag that lacks a source is held for a second, in case it is given one.
  await new Promise((resume) => setTimeout(resume, 1100));
  // The spy itself must not be what keeps old canvases alive.
  await ticks();
  spy.contexts = spy.contexts.filter((context) => !context.isContextLost());
  return { drawn, crashes, held };
}
