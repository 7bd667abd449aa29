// Adopted rather than written in a <style>, which a Content Security Policy would block.

export const OVERLAY =
  "position:fixed;inset:0;width:100%;height:100%;margin:0;z-index:2147483647;pointer-events:none;background:none;";
export const OVERLAY_LEVEL = 3;

const LATER_STEPS = "::slotted(:nth-child(n+2 of :not(mote-layer))){display:none!important}";
const BASE = [
  ":host{display:block}",
  ":host::backdrop,:host([hidden]),button[hidden],::slotted(mote-layer){display:none}",
  `:host([sequence]) :not([staged])${LATER_STEPS}`,
  // A box that was measured for the screen would make the paper as wide.
  `@media print{:host([sequence]) ${LATER_STEPS}.unseen,.anchor:not(.idle),button,.carousel{display:none!important}}`,
  // Our boxes take no part in layout, and never take a click or a swipe.
  ".anchor{float:left;width:0;height:0;direction:ltr;writing-mode:horizontal-tb}",
  ".unseen *{visibility:hidden!important}b{position:fixed}",
  ".anchor.idle{display:contents;direction:inherit;writing-mode:inherit}",
  ".anchor>div{display:flow-root;left:0;top:0;pointer-events:none}",
  ".anchor>div:not(.whole.drawn){border-color:#0000!important;border-image:none!important;box-shadow:none!important;",
  "outline:none!important;backdrop-filter:none!important}",
  ".anchor>div:not(.drawn){background:none!important}",
  // Containment keeps what bleeds out of it from adding scrollbars.
  ".bleeds{contain:layout;--corners:0!important}",
  "canvas{--bleed:0px;display:block;margin:calc(-1*var(--bleed));border-radius:var(--corners);",
  "width:calc(100% + 2*var(--bleed));height:calc(100% + 2*var(--bleed))}",
  "p{margin:0;height:100%;display:grid;align-content:center;white-space:pre-line;opacity:var(--words,1);",
  "transition:color 1ms}",
  "p.copy{position:fixed;inset:0 auto auto 0;border:0;padding:0;overflow:visible;visibility:hidden}",
  "i{position:absolute;top:0;left:0;height:1ex;font:inherit;white-space:pre;visibility:hidden;transform:scale(0);",
  "transform-origin:0 0}i::before{content:attr(data-text)}",
  // Opacity hides the fallback from eyes but not from screen readers. It acts on the slot once a capture makes that a box.
  ".drawn+slot,p.drawn{opacity:0}p.drawn.inked span{visibility:hidden}",
  "button{position:absolute;right:8px;bottom:8px;z-index:1;width:40px;height:40px;padding:0;display:grid;",
  "place-items:center;border:1px solid #fff6;border-radius:50%;background:#000a;color:#fff;cursor:pointer;",
  "pointer-events:auto}",
  "button:focus-visible{outline:2px solid #fff;box-shadow:0 0 0 4px #000}",
  'button::before{content:"";width:4px;height:14px;border:solid;border-width:0 4px}',
  "button.paused::before{width:0;height:0;margin-left:3px;border-width:7px 0 7px 12px;border-block-color:#0000}",
  // Forced colours would fill in the transparent borders that make the triangle.
  "@media (forced-colors:active){button::before{forced-color-adjust:none;color:ButtonText}}",
].join("");

/** Each adds to those before it. The tag holds our boxes, under its content; does so against the page's reset; and
 * covers the viewport. */
const LEVELS = [
  BASE,
  ":host{position:relative;isolation:isolate!important}",
  ":host{will-change:position!important}",
  `:host{${OVERLAY.replaceAll(";", "!important;")}}`,
];

/** A sheet works only in the document that made it. */
const sheets = new WeakMap<Document, CSSStyleSheet[]>();

export function adoptStyles(root: ShadowRoot, level = 0): void {
  const { ownerDocument } = root;
  const Sheet = ownerDocument.defaultView?.CSSStyleSheet;
  if (!Sheet) return;
  const made = sheets.get(ownerDocument) ?? LEVELS.map(() => new Sheet());
  if (!sheets.has(ownerDocument))
    for (const [index, sheet] of made.entries()) sheet.replaceSync(LEVELS[index] as string);
  sheets.set(ownerDocument, made);
  if (root.adoptedStyleSheets.at(-1) === made[level]) return;
  const extra = root.adoptedStyleSheets.filter((sheet) => !made.includes(sheet));
  root.adoptedStyleSheets = [...extra, ...made.slice(0, level + 1)];
}

export function attachStyledShadow(host: HTMLElement): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  adoptStyles(root);
  return root;
}
