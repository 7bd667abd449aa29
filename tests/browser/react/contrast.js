// How well a page's headline can be read, from what is on the screen.

import { PNG } from "pngjs";

function luminance(levels) {
  const linear = (level) => (level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(levels[0]) + 0.7152 * linear(levels[1]) + 0.0722 * linear(levels[2]);
}

/** The WCAG ratio between a computed colour and each pixel. */
export function contrastsWith(color, data) {
  const ink = luminance(color.match(/\d+/g));
  return Array.from({ length: data.length / 4 }, (_, index) => {
    const pixel = luminance(data.subarray(index * 4));
    return (Math.max(ink, pixel) + 0.05) / (Math.min(ink, pixel) + 0.05);
  });
}

/** The WCAG ratio between the letters and the worst of what lies just above and below them. It is 1 with no letters. */
export async function headlineContrast(page) {
  const { color, clip } = await page.locator("h1").evaluate((headline) => {
    const { x, y, width, height } = headline.getBoundingClientRect();
    return { color: getComputedStyle(headline).color, clip: { x, y: y - 1, width, height: height + 2, scale: 1 } };
  });
  // Playwright's own screenshot waits for the page's scripts, which a test may be holding back.
  const session = await page.context().newCDPSession(page);
  const shot = await session.send("Page.captureScreenshot", { clip });
  await session.detach();
  const { width, data } = PNG.sync.read(Buffer.from(shot.data, "base64"));
  const ratios = contrastsWith(color, data);
  const hasLetters = ratios.filter((ratio) => ratio < 1.1).length > ratios.length / 20;
  return hasLetters ? Math.min(...ratios.slice(0, width), ...ratios.slice(-width)) : 1;
}
