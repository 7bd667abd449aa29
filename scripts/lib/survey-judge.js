// Runs in the browser for scripts/survey.js, and decides whether a loaded shader draws what it should.

export const SIZE = { width: 192, height: 128 };
/** Mean differences, in levels of 255. */
const SAME_PICTURE = 3;
const PASSED_THROUGH = 0.3;
/** A transition that is further than this from its picture as it leaves an end is seen to jump. */
const VISIBLE_JUMP = 8;

/** A frame and its pixels over a backdrop. */
export async function frameOf(snapshot, backdrop = "#000") {
  const blob = await snapshot;
  const context = new OffscreenCanvas(SIZE.width, SIZE.height).getContext("2d", { willReadFrequently: true });
  context.fillStyle = backdrop;
  context.fillRect(0, 0, SIZE.width, SIZE.height);
  context.drawImage(await createImageBitmap(blob), 0, 0);
  return { blob, pixels: context.getImageData(0, 0, SIZE.width, SIZE.height).data };
}

const distance = ({ pixels: a }, { pixels: b }) =>
  a.reduce((sum, level, at) => sum + Math.abs(level - b[at]), 0) / (a.length * 0.75);
const isBlack = ({ pixels }) => pixels.every((level, at) => at % 4 === 3 || level < 4);
const isNew = (frame, ...pictures) =>
  !isBlack(frame) && pictures.every((picture) => distance(frame, picture) > PASSED_THROUGH);
const draw = (player, time, backdrop) => frameOf(player.snapshot({ ...SIZE, time }), backdrop);

async function judgeTransition(player, { from, to }) {
  const at = (progress) => player.set({ progress }) ?? draw(player, 0);
  const missesAt = async (start, end) => [distance(await at(start), from), distance(await at(end), to)];
  const between = [await at(0.45), await at(0.25), await at(0.75)];
  const frame = between.find((each) => isNew(each, from, to));
  if (!frame) return { verdict: "wrong", note: "it shows nothing between its ends", ...between[0] };
  if (Math.max(...(await missesAt(0, 1))) > SAME_PICTURE)
    return { verdict: "wrong", note: "its ends are not the pictures", ...frame };
  // The player shows the pictures themselves at 0 and 1, which would hide a shader that is imported wrongly.
  await Object.assign(player, { shader: `${player.shader}?rounded` }).ready;
  const misses = await missesAt(1e-6, 1 - 1e-6);
  if (Math.max(...misses) <= SAME_PICTURE) return { verdict: "draws", ...frame };
  const note = `its own ends are ${misses.map(Math.round).join(" and ")} levels off`;
  return { verdict: Math.max(...misses) > VISIBLE_JUMP ? "wrong" : "draws with its ends held", note, ...frame };
}

/** Many filters leave the picture alone at their defaults, so their inputs are tried at other values too. */
function* trials({ params }) {
  yield {};
  const inputs = Object.entries(params);
  const at = ({ type, min = 0, max = 1, values, default: initial }, share) => {
    if (values) return values[Math.floor(share * values.length)];
    if (type === "vector") return initial.map((_, axis) => min + (max - min) * (axis ? 1 - share : share));
    return { boolean: !initial, color: share > 0.5 ? "#f80" : "#06c" }[type] ?? min + (max - min) * share;
  };
  for (const share of [0.7, 0.3]) for (const [name, info] of inputs) yield { [name]: at(info, share) };
  for (const share of [0.7, 0.3]) yield Object.fromEntries(inputs.map(([name, info]) => [name, at(info, share)]));
}

function clearInputs(player) {
  player.set(Object.fromEntries(Object.keys(player.info.params).map((name) => [name, null])));
}

async function onStill(player, { from }) {
  for (const changes of trials(player.info)) {
    const isDefault = !Object.keys(changes).length;
    clearInputs(player);
    player.set(changes);
    const frame = await draw(player, isDefault ? 0.6 : 0.1);
    if (!isNew(frame, from)) continue;
    return isDefault
      ? { verdict: "draws", ...frame }
      : { verdict: "draws when set", note: JSON.stringify(changes).slice(0, 60), ...frame };
  }
}

function show(player, properties) {
  player.style.cssText = `position:fixed;top:0;width:${SIZE.width}px;height:${SIZE.height}px`;
  document.body.append(Object.assign(player, { quality: "full" }, properties));
  return player.ready;
}

/** Some filters answer only to change, so the picture is swapped between one step and the next. */
async function onCut(player, { from, to }) {
  for (const changes of trials(player.info)) {
    clearInputs(player);
    player.set(changes);
    await show(player, { paused: true, src: from.url, currentTime: 0.5 });
    await show(player, { src: to.url });
    await show(player, { currentTime: 0.52 });
    const frame = await draw(player);
    if (isNew(frame, to)) return { verdict: "draws on a changing picture", ...frame };
  }
}

/** Some hold what they saw before an input moved, so that happens during play, and then the picture is swapped. */
async function onCutInPlay(player, { from, to }) {
  const playAWhile = async () => {
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  };
  for (const changes of trials(player.info)) {
    clearInputs(player);
    await show(player, { paused: false, src: from.url }).then(playAWhile);
    player.set(changes);
    await show(player, { src: to.url }).then(playAWhile);
    const frame = await draw(player);
    if (isNew(frame, to)) return { verdict: "draws on a changing picture", ...frame };
  }
}

/** Some filters act only on alpha, which black behind them would hide. */
async function onTranslucent(player, { translucent }) {
  clearInputs(player);
  await Object.assign(player, { src: translucent.url }).ready;
  const frame = await draw(player, 0.6, "#fff");
  if (isNew(frame, translucent) && !isBlack(await draw(player, 0.6)))
    return { verdict: "draws on a translucent picture", ...frame };
}

/** Some draw only what they hear. */
async function onSound(player, { from, sound }) {
  await Object.assign(player, { src: player.info.needsPicture ? from.url : null, audio: sound }).ready;
  const result = await onStill(player, { from });
  return result && { ...result, verdict: "draws with sound" };
}

/** `pictures` are `from`, `to` and `translucent`, each with its address and its frame with no effect, and a `sound`. */
export async function judge(player, pictures) {
  if (player.info.params.progress?.driven) return judgeTransition(player, pictures);
  const plain = await draw(player, 0.6);
  for (const attempt of player.info.needsPicture
    ? [onStill, onCut, onCutInPlay, onTranslucent, onSound]
    : [onStill, onSound]) {
    const result = await attempt(player, pictures);
    if (result) return result;
  }
  return { verdict: isBlack(plain) ? "black" : "unchanged", ...plain };
}
