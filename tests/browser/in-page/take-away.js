// Uses the playground in a frame, and sends what it gives to the test. Clicks that need a user are asked of the test.

const pause = () => new Promise((resume) => setTimeout(resume, 50));
const frame = Object.assign(document.createElement("iframe"), {
  src: await (await fetch("/link")).text(),
  width: 780,
  height: 600,
});
const marks = ["255,0,255", "0,255,255"];
const one = (selector) => frame.contentDocument?.querySelector(selector);

async function until(what, isMet) {
  for (let left = 600; !isMet(); left--) {
    if (!left)
      throw new Error(`No ${what}. ${one("#message")?.textContent} ${one("dialog[open] [role=status]")?.textContent}`);
    await pause();
  }
}

/** The test finds it on the screen by its colour. */
async function press(selector) {
  const color = marks.pop();
  one(selector).style.cssText = `background:rgb(${color});color:#0000`;
  await fetch(`/click?${color}`);
  one(selector).style.cssText = "";
}

async function give(...names) {
  const transfer = new frame.contentWindow.DataTransfer();
  for (const name of names)
    transfer.items.add(new frame.contentWindow.File([await (await fetch(`/${name}`)).blob()], name));
  Object.assign(one("#file"), { files: transfer.files }).dispatchEvent(new Event("change"));
  await until("upload", () => one("#steps label").title === names[0]);
}

async function save(selector, name) {
  let url;
  frame.contentWindow.HTMLAnchorElement.prototype.click = function () {
    url = this.href;
  };
  one(selector).click();
  await until(name, () => url);
  await fetch(`/saved?${name}`, { method: "POST", body: await (await fetch(url)).arrayBuffer() });
}

function fill(input, value) {
  Object.assign(input, { value }).dispatchEvent(new Event("change"));
}

async function use() {
  const copies = [];
  document.body.append(frame);
  await until("scene", () => one("#scene-name")?.textContent === "From a link");
  await give("photo.png", "swap.glsl");
  // The photo and the shader now have to come out of this browser's storage.
  await new Promise((resume) => Object.assign(frame, { onload: resume }).contentWindow.location.reload());
  await until("reload", () => one("main:not([inert]) #preview[shader]"));
  for (const [opener, box, status] of [
    ["#open-share", "#link", "#link-status"],
    ["#open-code", "#code", "#code-status"],
  ]) {
    one("dialog[open]")?.close();
    await press(opener);
    await until("status", () => one(status).textContent);
    copies.push({
      shown: one(box).value,
      status: one(status).textContent,
      pasted: await (await fetch("/paste")).text(),
    });
  }
  await save("#zip", "photo.zip");
  one("dialog[open]").close();

  one("#open-export").click();
  fill(one("#export-size"), "540 × 360");
  fill(one("#export-numbers input"), "0.2");
  const formats = await (await import("/dist/export.js")).availableFormats(540, 360, 30);
  await until("formats", () => frame.contentDocument.querySelectorAll("#format :enabled").length === formats.length);
  for (const format of formats) {
    one(`#format [value=${format}]`).click();
    await save("#render", `export.${format}`);
    await until("rest", () => !one("#render").ariaDisabled);
  }
  if (formats.includes("webm")) {
    // In a wider frame the picture leaves its sides clear.
    fill(one("#aspect"), "16:9");
    fill(one("#settings .control:nth-of-type(2) select"), "contain");
    for (const selector of ["#effects [value=haze]", "#format [value=webm]", "#export-clear"]) one(selector).click();
    await save("#render", "clear.webm");
    one("#effects [value=shader]").click();
    await until("shader", () => one("#preview[shader]"));
  }
  one("dialog[open]").close();

  const playsVideo = !!document.createElement("video").canPlayType('video/webm; codecs="vp9"');
  if (playsVideo) {
    await give("clip.webm");
    await save("#zip", "video.zip");
  }
  return { copies, formats, playsVideo };
}

const report = await use().catch((error) => ({ error: `${error}` }));
await fetch(`/report?json=${encodeURIComponent(JSON.stringify(report))}`);
