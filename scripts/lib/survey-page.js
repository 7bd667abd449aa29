// Runs in the browser for scripts/survey.js.

const SIZE = { width: 192, height: 128 };

async function pixelsOf(blob) {
  const context = new OffscreenCanvas(SIZE.width, SIZE.height).getContext("2d", { willReadFrequently: true });
  context.fillRect(0, 0, SIZE.width, SIZE.height);
  context.drawImage(await createImageBitmap(blob), 0, 0);
  return context.getImageData(0, 0, SIZE.width, SIZE.height).data;
}

const distance = (a, b) => a.reduce((sum, level, at) => sum + Math.abs(level - b[at]), 0) / (a.length * 0.75);
const isBlack = (pixels) => pixels.every((level, at) => at % 4 === 3 || level < 4);
const tag = (properties) => Object.assign(document.createElement("mote-fx"), properties);

/** Many filters leave the picture alone at their defaults, so their inputs are tried at other values too. */
function* trials({ params }) {
  yield {};
  const inputs = Object.entries(params).filter(([, { driven }]) => !driven);
  const at = ({ type, min = 0, max = 1, values, default: initial }, share) => {
    if (values) return values[Math.floor(share * values.length)];
    if (type === "vector") return initial.map((_, axis) => min + (max - min) * (axis ? 1 - share : share));
    return { boolean: !initial, color: share > 0.5 ? "#f80" : "#06c" }[type] ?? min + (max - min) * share;
  };
  for (const share of [0.7, 0.3]) for (const [name, info] of inputs) yield { [name]: at(info, share) };
  for (const share of [0.7, 0.3]) yield Object.fromEntries(inputs.map(([name, info]) => [name, at(info, share)]));
}

async function acrossCut(player, [before, after]) {
  if (!player.info.needsPicture) return { pixels: [0] };
  player.style.cssText = `position:fixed;top:0;width:${SIZE.width}px;height:${SIZE.height}px`;
  document.body.append(Object.assign(player, { paused: true, src: before, currentTime: 0.2 }));
  await player.ready;
  await Object.assign(player, { src: after }).ready;
  player.currentTime = 0.22;
  await player.snapshot();
  const blob = await player.snapshot();
  player.remove();
  return { blob, pixels: await pixelsOf(blob) };
}

async function judge(player, [from, to], sources) {
  const draw = async (time) => {
    const blob = await player.snapshot({ ...SIZE, time });
    return { blob, pixels: await pixelsOf(blob) };
  };
  const { params } = player.info;
  if (params.progress?.driven) {
    const at = (progress) => player.set({ progress }) ?? draw(0);
    const [start, end, middle] = [await at(0), await at(1), await at(0.45)];
    const misses = [distance(start.pixels, from), distance(end.pixels, to)];
    if (Math.max(...misses) > 3)
      return { verdict: "wrong", note: `its ends are ${misses.map(Math.round).join(" and ")} levels off`, ...middle };
    return { verdict: "draws", ...middle };
  }
  let first;
  const cleared = Object.fromEntries(Object.keys(params).map((name) => [name, null]));
  for (const changes of trials(player.info)) {
    player.set({ ...cleared, ...changes });
    const frame = await draw(first ? 0.1 : 0.6);
    if (!isBlack(frame.pixels) && distance(frame.pixels, from) > 0.3) {
      return {
        verdict: first ? "draws when set" : "draws",
        note: first && JSON.stringify(changes).slice(0, 60),
        ...frame,
      };
    }
    first ??= frame;
  }
  // What is left may answer only to change, so the picture is swapped while it runs.
  for (const changes of trials(player.info)) {
    player.set({ ...cleared, ...changes });
    const frame = await acrossCut(player, sources);
    if (!isBlack(frame.pixels) && distance(frame.pixels, to) > 0.3)
      return { verdict: "draws on a changing picture", ...frame };
  }
  return { verdict: isBlack(first.pixels) ? "black" : "unchanged", ...first };
}

let ends;

export async function survey(shader, name, [src, to]) {
  await import("/dist/motefx.js");
  const plain = async (src) => pixelsOf(await tag({ effect: "explode", src }).snapshot({ ...SIZE, time: 0 }));
  ends ??= [await plain(src), await plain(to)];
  const player = tag({ shader });
  player.addEventListener("error", (event) => event.preventDefault());
  let result;
  try {
    Object.assign(player, { src, to });
    await player.ready;
    // A generator is judged on its own.
    if (!player.info.needsPicture) player.src = null;
    result = await judge(player, ends, [src, to]);
  } catch (error) {
    result = { verdict: "refused", note: error.message.replace(/^".*?": /, "").split("\n")[0] };
  }
  const figure = document.body.appendChild(document.createElement("div"));
  figure.style.cssText = `width:${SIZE.width}px;height:${SIZE.height + 16}px;overflow:hidden;color:${result.verdict.startsWith("draws") ? "#fff" : "#f66"}`;
  figure.append(
    name.slice(0, 30),
    document.createElement("br"),
    result.blob ? Object.assign(new Image(), { src: URL.createObjectURL(result.blob) }) : result.note,
  );
  return { verdict: result.verdict, note: result.note };
}
