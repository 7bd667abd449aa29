// What the pieces of in-page/html.js load.

import { serve } from "../../scripts/lib/serve.js";
import { png } from "./fixtures.js";
import { barFont } from "./fonts.js";

/** Resolves with a second server, which the caller closes. */
export function serveHtmlFiles({ routes }) {
  const [body, headers] = [barFont({ advance: 600, height: 700 }), { "access-control-allow-origin": "*" }];
  routes.set("/smooth.png", { body: png(300, 200, (x, y) => [x * 0.85, y * 1.27, x < 150 === y < 100 ? 230 : 20]) });
  routes.set("/bars.otf", { body });
  routes.set("/disc.svg", {
    body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  });
  routes.set("/sprite.svg", {
    body: '<svg xmlns="http://www.w3.org/2000/svg"><symbol id="tile" viewBox="0 0 2 2"><use href="#half"/></symbol><path id="half" d="M0 0h2L0 2z"/></svg>',
  });
  const sheet = '@import "more/imported.css";@font-face{font-family:Elsewhere;src:url(far.otf)}';
  return serve(
    {},
    new Map([
      ["/font.css", { body: sheet, headers }],
      ["/more/imported.css", { body: "@font-face{font-family:Imported;src:url(../far.otf)}", headers }],
      ["/far.otf", { body, headers }],
    ]),
  );
}
