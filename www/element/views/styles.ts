// Adopted rather than written in a <style>, which a Content Security Policy would block.

const CSS_TEXT = [
  ":host{display:block;position:relative;isolation:isolate}",
  ":host([hidden]){display:none}",
  // The frame takes no part in layout, lies under the content, and never takes a click or a swipe.
  // Containment keeps what bleeds out of it from adding scrollbars.
  "div{position:absolute;inset:0;z-index:-1;pointer-events:none;border-radius:inherit;contain:layout}",
  "canvas{--bleed:0px;position:absolute;inset:calc(-1*var(--bleed));border-radius:inherit;",
  "width:calc(100% + 2*var(--bleed));height:calc(100% + 2*var(--bleed))}",
  "p{margin:0;height:100%;display:grid;place-content:center;text-align:center;white-space:pre-line;",
  "opacity:var(--words);transition:color 1ms}",
  "i{position:absolute;top:0;left:0;height:1ex;font:inherit;white-space:pre;visibility:hidden;transform:scale(0);",
  "transform-origin:0 0}i::before{content:attr(data-text)}",
  ".source~p{position:absolute;inset:0}",
  // Opacity hides the fallback from eyes but not from screen readers.
  ".drawn~p{opacity:0}",
  ".drawn~.source::slotted(:first-child){opacity:0!important;pointer-events:none}",
  "button{position:absolute;right:8px;bottom:8px;z-index:1;width:40px;height:40px;padding:0;display:grid;",
  "place-items:center;border:1px solid #fff6;border-radius:50%;background:#000a;color:#fff;cursor:pointer;",
  "pointer-events:auto}",
  "button:focus-visible{outline:2px solid #fff;box-shadow:0 0 0 4px #000}",
  'button::before{content:"";width:4px;height:14px;border:solid;border-width:0 4px}',
  "button.paused::before{width:0;height:0;margin-left:3px;border-width:7px 0 7px 12px;border-block-color:#0000}",
].join("");

let sheet: CSSStyleSheet | undefined;

export function attachStyledShadow(host: HTMLElement): ShadowRoot {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(CSS_TEXT);
  }
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  return root;
}
