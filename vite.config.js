import { licenceBanner } from "./scripts/lib/notices.js";

export default {
  // Relative addresses let the site live under any path.
  base: "./",
  appType: "mpa",
  publicDir: false,
  build: {
    outDir: "site",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2500,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: [
        "index.html",
        "examples.html",
        "showcase.html",
        "bench.html",
        "examples/react/index.html",
        "www/site/manual/main.ts",
      ],
      // "use client" is for Next.js, and means nothing here.
      checks: { moduleLevelDirective: false },
      // The scripts of dist/ have their banners already.
      output: { postBanner: licenceBanner, comments: { legal: true } },
    },
  },
};
