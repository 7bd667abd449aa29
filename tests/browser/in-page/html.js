// Varied pieces of HTML, each in a cell of its own. A capture of the cell should be what the screen shows.

export const CELL = [240, 130];

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("");
const PROSE = "The quick brown fox jumps over the lazy dog, and then goes home for its tea.";

export const STYLES = `
@font-face{font-family:Bars;src:url(/missing.eot) format("embedded-opentype"),url(/bars.otf)}
@font-face{font-family:Icons;src:url(/bars.otf)}
body{margin:0;display:flex;flex-wrap:wrap;gap:4px;background:#fff;font:16px/1.4 sans-serif;color:#111}
.cell{width:${CELL[0]}px;height:${CELL[1]}px;padding:10px;box-sizing:border-box;overflow:hidden;scrollbar-width:none}
.cell *{scrollbar-width:none;caret-color:transparent}
.badge::before{content:"it's ★ " attr(data-n);background:crimson;color:#fff;padding:6px;border-radius:12px}
.badge::after{content:"";display:block;height:50px;margin-top:9px;background:url(/smooth.png) 0 0/60px}
.count{counter-reset:n 6}.count p{margin:0;counter-increment:n}.count p::before{content:counter(n) ". ";font:bold 26px serif;color:teal}
.drop::first-letter{font-size:64px;line-height:1;float:left;color:crimson}
.marked li::marker{color:crimson;font-size:24px}
.hint::placeholder{color:crimson;opacity:1}
.icon::before{content:"abc";font:40px Icons;color:teal}.far::after{content:"de";font:40px Imported}
.sr{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap}`;

/** A second entry is run on the cell first. Those marked `compact` are also for the other engines. */
export const PIECES = {
  "compact gradients":
    '<div style="height:100%;background:radial-gradient(circle at 30% 30%,#fff8,#0000 40%),conic-gradient(red,gold,teal,blue,red)"></div>',
  "compact radii and shadows":
    '<div style="margin:14px;height:70px;background:#fff;border:4px solid teal;border-radius:40px 4px 20px 0/20px 4px 40px 0;box-shadow:8px 8px 10px #000a,inset 0 0 14px crimson"></div>',
  "compact inline SVG":
    '<svg width="200" height="100" viewBox="0 0 20 10" style="color:crimson"><rect width="9" height="10" fill="url(#shared)"/><use href="#icon" x="10" width="10" height="10" fill="currentColor"/></svg>',
  "compact web font": '<p style="margin:0;font:30px/1.2 Bars">Web font here too</p>',
  "compact font from a script":
    '<p style="margin:0;font:28px/1.3 Scripted;color:navy">Made by <b style="color:crimson;font-weight:400">a script</b></p>',
  "compact font from another origin": '<p style="margin:0;font:30px/1.2 Elsewhere;color:teal">Far away font</p>',
  "compact object-fit": ["cover", "contain", "none"]
    .map(
      (fit) =>
        `<img src="/smooth.png" alt="" style="width:70px;height:100px;object-fit:${fit};object-position:right top">`,
    )
    .join(""),
  "compact gradient text":
    '<h1 style="margin:0;font:40px/50px Bars;background:linear-gradient(90deg,red,blue);background-clip:text;color:#0000">Ship <b style="color:teal;font-weight:400">it</b> today</h1>',
  "compact pseudo-elements": '<div class="badge" data-n="42"></div>',
  "compact hidden text":
    '<p style="margin:0">Shown</p><h1 class="sr">SECRET</h1><h1 hidden>SECRET</h1><h1 style="visibility:hidden;margin:0">SECRET</h1><h1 style="opacity:0;margin:0">SECRET</h1>',
  "compact scrolled blocks": [
    `<div style="height:100%;overflow:auto">${lines(300, (at) => `<p style="margin:6px 0;background:hsl(${at * 40} 70% 70%)">Row ${at}</p>`)}</div>`,
    (cell) => cell.firstChild.scrollTo(0, 4001),
  ],
  "compact icon fonts": '<i class="icon"></i><i class="far"></i>',
  "compact slots": [
    '<my-card><b slot="title">Title</b></my-card>',
    (cell) => {
      cell.firstChild.attachShadow({ mode: "open" }).innerHTML =
        '<slot name="title" style="display:block;padding:20px;background:gold"></slot><slot style="font:bold 30px serif;color:teal">Fallback</slot>';
    },
  ],
  "compact ids as React writes them, and a sprite file":
    '<svg width="220" height="100" fill="teal"><symbol id=":r1:" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol><use href="#:r1:" width="90"/><use href="/sprite.svg#tile" x="110" width="90"/></svg>',
  "compact text round a floated picture": [
    `<div style="height:100%;overflow:auto"><p style="margin:0"><img src="/smooth.png" alt="" style="float:left;width:90px;height:2000px;margin-right:9px">${PROSE}</p>${lines(30, () => `<p>${PROSE}</p>`)}</div>`,
    (cell) => cell.firstChild.scrollTo(0, 700),
  ],
  "a long paragraph round a floated picture": `<img src="/smooth.png" alt="" style="float:right;width:90px;height:900px"><p style="margin:0">${PROSE.repeat(20)}</p>`,
  "a section round a picture that hangs from the paragraph before": `<p style="margin:0"><img src="/smooth.png" alt="" style="float:left;width:90px;height:900px">Intro</p><section><p style="margin:0">${PROSE.repeat(20)}</p></section>`,
  "styled parts of controls": `<style>.slim{appearance:none;--thumb:crimson}.slim::-webkit-slider-runnable-track{height:.5rem;background:gold}
    .slim::-webkit-slider-thumb{appearance:none;width:30px;height:30px;background:var(--thumb)}@media print{.slim::-webkit-slider-thumb{background:#000}}
    ::file-selector-button{border:0;padding:9px;background:navy;color:#fff}</style><input type="range" class="slim"><input type="file">`,
  "an underline that starts outside": [
    "<b>Underlined by the link around it</b>",
    (cell) => {
      const link = document.createElement("a");
      link.style.cssText = "display:block;text-decoration:underline 6px crimson";
      cell.replaceWith(link);
      link.append(cell);
    },
  ],
  "text round a tall float with a shape": `<div style="float:left;width:80px;height:400px;shape-outside:circle(50%);background:gold"></div><p style="margin:0">${PROSE.repeat(20)}</p>`,
  "plain rules": "<hr><hr><hr>",
  "shapes whose geometry is in CSS":
    '<svg width="200" height="100"><circle style="cx:25%;cy:50px;r:40px"/><rect width="9" style="x:110px;width:80px;height:60px;rx:20px"/></svg>',
  "a component that hides its own children": [
    '<div><p style="margin:0;height:50px;background:teal"></p></div>',
    (cell) => Object.defineProperty(cell.firstChild, "childNodes", { value: [] }),
  ],
  "a scroller round a slot": [
    `<my-list>${lines(6000, (at) => `<p style="margin:0;background:hsl(${at * 40} 70% 70%)">Row ${at}</p>`)}</my-list>`,
    (cell) => {
      const root = cell.firstChild.attachShadow({ mode: "open" });
      root.innerHTML = '<main style="height:110px;overflow:hidden"><slot></slot></main>';
      root.firstChild.scrollTo(0, 4000);
    },
  ],
  "noscript, a handler, and markup from Word":
    '<noscript><img src="/red.png"></noscript><img src="/green.png" alt="" onload="window.loads = (window.loads ?? 0) + 1"><o:p>Pasted</o:p>',
  "Turkish capitals": [
    '<p style="margin:0;font:bold 70px/1.4 serif;text-transform:uppercase">iiiii</p>',
    (cell) => cell.parentNode.setAttribute("lang", "tr"),
  ],
  "typed values": [
    '<input><input type="password"><input type="checkbox"><input type="radio"><input type="range" style="width:90px"><select><option>One<option>Two</select><button>Go</button><textarea rows="1"></textarea>',
    (cell) => {
      const [text, password, box, radio, range, select, , area] = cell.children;
      [text.value, password.value, box.checked, radio.checked] = ["typed in WWWW", "WWWWWWWW", true, true];
      [range.value, select.selectedIndex, area.value] = [90, 1, "MMMM words"];
    },
  ],
  "styled controls":
    '<input class="hint" placeholder="Your name" style="font:bold 26px serif;width:190px;border:3px solid teal;border-radius:9px"><button style="background:navy;color:#fff;border:0;padding:9px 30px">Buy</button> <progress value=".7" style="width:90px"></progress>',
  "a scrolled textarea": [
    `<textarea style="width:200px;height:100px;resize:none;border:2px solid;font:18px/24px monospace">${lines(40, (at) => `${"#".repeat(at % 12)} ${at}\n`)}</textarea>`,
    (cell) => cell.firstChild.scrollTo(0, 300),
  ],
  "scrolled text": [
    `<pre style="margin:0;height:100%;overflow:auto;font:16px/21px monospace">${lines(900, (at) => `${at} ${"#".repeat(at % 15)}\n`)}</pre>`,
    (cell) => cell.firstChild.scrollTo(0, 9005),
  ],
  "scrolled spans": [
    `<div style="height:100%;overflow:auto"><code>${lines(400, (at) => `<b style="color:hsl(${at * 50} 80% 35%)">${"M".repeat(at % 9)}</b> line ${at}<br>`)}</code></div>`,
    (cell) => cell.firstChild.scrollTo(0, 3000),
  ],
  "a scrolled paragraph": [
    `<p style="margin:0;height:100%;overflow:auto">${PROSE.repeat(30)}</p>`,
    (cell) => cell.firstChild.scrollTo(0, 500),
  ],
  "a scrolled row": [
    `<div style="display:flex;gap:8px;overflow:auto">${lines(40, (at) => `<div style="flex:0 0 60px;height:90px;background:hsl(${at * 70} 70% 50%)">${at}</div>`)}</div>`,
    (cell) => cell.firstChild.scrollTo(700, 0),
  ],
  "a scrolled table": [
    `<div style="height:100%;overflow:auto"><table style="width:100%">${lines(200, (at) => `<tr style="background:hsl(${at * 70} 70% 70%)"><td>${at}<td>cell`)}</table></div>`,
    (cell) => cell.firstChild.scrollTo(0, 2000),
  ],
  "a scrolled list with a sticky head": [
    `<div style="height:100%;overflow:auto"><h3 style="position:sticky;top:0;margin:0;background:gold">Head</h3><ol>${lines(200, () => "<li>item")}</ol></div>`,
    (cell) => cell.firstChild.scrollTo(0, 2500),
  ],
  "clipping and masks":
    '<div style="float:left;width:100px;height:100px;background:navy;clip-path:polygon(50% 0,100% 100%,0 100%)"></div><div style="float:left;width:100px;height:100px;background:crimson;mask:url(/disc.svg) 0 0/50px"></div>',
  ellipses: `<p style="margin:0;font-size:24px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis">${PROSE}</p><p style="margin:0;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${PROSE}</p>`,
  "a chat bubble":
    '<div style="display:flex;gap:8px;align-items:end"><img src="/green.png" alt="" style="width:36px;height:36px;border-radius:50%"><p style="margin:0;padding:10px 14px;border-radius:18px 18px 18px 4px;color:#fff;background:linear-gradient(135deg,#7c5cff,#ff4f9a)">See you at eight, by the <u>old pier</u></p></div>',
  "a grid": `<div style="display:grid;grid:auto-flow 30px/1fr 2fr 1fr;gap:7px">${lines(8, (at) => `<i style="background:hsl(${at * 45} 80% 50%);${at === 1 ? "grid-row:span 2" : ""}"></i>`)}</div>`,
  "collapsed margins": `${lines(3, (at) => `<section><div><p style="margin:0 0 16px;background:hsl(${at * 90} 70% 50%)">Part ${at}</p></div></section>`)}`,
  "margins that reach out": [
    '<div><div><h2 style="background:gold">Title</h2><p style="margin:-4px 0 22px;background:teal">Text</p></div></div><p style="margin:0;background:crimson">Next</p>',
  ],
  "a table":
    '<table style="border-collapse:collapse;width:100%"><tr><th colspan="2" style="background:navy;color:#fff">Prices<tr><td style="border:2px solid">Tea<td style="border:2px solid;text-align:right">3.50</table>',
  "a table with a caption":
    '<table style="border-spacing:4px"><caption>Caption</caption><tr><td style="background:gold">one<tr><td style="background:teal">two</table>',
  "lists and counters":
    '<ol class="marked" start="8" style="float:left;margin:0"><li>One<li>Two</ol><div class="count" style="float:right"><p>First<p>Second</div>',
  "transforms and filters":
    '<div style="width:90px;height:70px;margin:14px;float:left;background:teal;transform:rotate(20deg) skewX(9deg)">Tilt</div><div style="float:left;width:70px;height:70px;background:red;filter:blur(5px) hue-rotate(90deg);opacity:.7"></div>',
  "text effects":
    '<p style="margin:0;font:italic bold 32px serif;text-shadow:3px 3px 2px crimson;text-transform:uppercase;letter-spacing:3px;text-decoration:underline wavy blue">Shadow</p><p style="margin:0;font:bold 36px sans-serif;-webkit-text-stroke:2px navy;color:gold">Stroke</p>',
  "a drop cap": `<p class="drop" style="margin:0">${PROSE}</p>`,
  "right to left, and vertical":
    '<p dir="rtl" style="margin:0;float:right;font-size:26px">שלום עולם <b>abc</b></p><p style="margin:0;writing-mode:vertical-rl;font-size:26px">Down</p>',
  "a canvas": [
    '<canvas width="440" height="200" style="width:220px;border-radius:30px"></canvas>',
    (cell) => {
      const context = cell.firstChild.getContext("2d");
      context.fillStyle = "crimson";
      context.fillRect(0, 0, 300, 140);
    },
  ],
  "a shadow root": [
    '<my-card x-on:click="go" @key="1"><b>Slotted</b></my-card>',
    (cell) => {
      cell.firstChild.attachShadow({ mode: "open" }).innerHTML =
        '<p style="margin:0;padding:20px;background:gold;font-size:26px">In <slot></slot></p>';
    },
  ],
  details:
    '<details open><summary>Open</summary><b style="background:gold">Shown</b></details><details><summary>Shut</summary><h1>SECRET</h1></details>',
};

const DEFINITIONS =
  '<svg width="0" height="0" style="position:absolute"><linearGradient id="shared"><stop stop-color="gold"/><stop offset="1" stop-color="teal"/></linearGradient><symbol id="icon" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol></svg>';

/** Fills the page with these, and resolves with their cells once all has loaded. */
export async function layOut(names, otherOrigin) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${otherOrigin}/font.css` });
  document.head.append(link, Object.assign(document.createElement("style"), { textContent: STYLES }));
  await new Promise((onload) => Object.assign(link, { onload }));
  document.fonts.add(new FontFace("Scripted", await (await fetch("/bars.otf")).arrayBuffer()));
  document.body.insertAdjacentHTML(
    "beforeend",
    DEFINITIONS + names.map((name) => `<div class="cell">${[PIECES[name]].flat()[0]}</div>`).join(""),
  );
  const cells = [...document.querySelectorAll(".cell")];
  await Promise.all([
    ...["Bars", "Elsewhere", "Icons", "Imported"].map((font) => document.fonts.load(`9px ${font}`)),
    ...[...document.images].map((image) => image.decode()),
  ]);
  for (const [index, name] of names.entries()) [PIECES[name]].flat()[1]?.(cells[index]);
  return cells;
}

/** A cell's capture, over white. */
export async function captureOf(cell) {
  const tag = Object.assign(document.createElement("mote-fx"), { effect: "explode", source: cell });
  tag.set({ progress: 0 });
  return shoot(tag, { width: CELL[0], height: CELL[1] }, "#fff");
}
