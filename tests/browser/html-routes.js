// What the pieces of in-page/html.js load.

import { serve } from "../../scripts/lib/serve.js";
import { barFont } from "./fonts.js";

/** Resolves with a second server, which the caller closes. */
export function serveHtmlFiles({ routes }) {
  const [body, headers] = [barFont({ advance: 600, height: 700 }), { "access-control-allow-origin": "*" }];
  routes.set("/bars.otf", { body });
  routes.set("/disc.svg", {
    body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  });
  const sheet = "@font-face{font-family:Elsewhere;src:url(far.otf)}";
  return serve(
    {},
    new Map([
      ["/font.css", { body: sheet, headers }],
      ["/far.otf", { body, headers }],
    ]),
  );
}
