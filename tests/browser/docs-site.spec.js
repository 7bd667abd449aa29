// The manual on the site.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT } from "./fixtures.js";
import { BLOCKS, brokenLinks, PAGES } from "./manual.js";
import { test, violations } from "./studio.js";

const SITE = join(ROOT, "site");

test.use({ viewport: { width: 390, height: 700 }, deviceScaleFactor: 0.5 });

/** The snippets themselves are tried in docs.spec.js. */
const emptyDemos = (page) => page.route("**/demos/*.html", (route) => route.fulfill({ body: "" }));

test("every address on the manual's pages is relative, and leads to a file and a heading", () => {
  const read = (path) => readFileSync(join(SITE, path), "utf8");
  const isBroken = (address, from) => {
    const { pathname, hash } = new URL(address, `https://site.test/sub/${from}`);
    const path = pathname.replace("/sub/", "");
    if (!pathname.startsWith("/sub/") || !existsSync(join(SITE, path))) return true;
    if (path === "examples.html" && hash)
      return !["html", "tsx"].some((ending) => existsSync(join(ROOT, "examples", `${hash.slice(1)}.${ending}`)));
    return !!hash && !read(path).includes(` id="${hash.slice(1)}"`);
  };
  const broken = PAGES.flatMap(({ name }) => {
    const addresses = read(`docs/${name}.html`).match(/(?<=<\w+ [^<>]*\b(href|src)=")(?!https:)[^"]+/g) ?? [];
    expect(addresses.length).toBeGreaterThan(PAGES.length);
    return addresses
      .filter((address) => isBroken(address, `docs/${name}.html`))
      .map((address) => `${name}: ${address}`);
  });
  expect(broken).toEqual([]);
  const markdown = ["llms.txt", ...PAGES.map(({ path }) => `motefx/${path}`)];
  expect(markdown.flatMap((path) => brokenLinks(SITE, path))).toEqual([]);
});

test("on a phone, a reader finds a section, copies its code, and only the snippets in view run", async ({
  page,
  home,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await emptyDemos(page);
  await page.goto(`${home}docs/`);
  const contents = page.getByRole("navigation", { name: "Manual" });
  for (const name of ["Heroes", "Use a poster"]) {
    await page.getByRole("button", { name: "Contents" }).click();
    await contents.getByRole("link", { name }).click();
    await expect(page.getByRole("heading", { name })).toBeInViewport();
    await expect(contents).toBeHidden();
  }

  const { code, demo } = BLOCKS.find(({ code }) => code.includes('poster="'));
  const snippet = page.locator(".snippet", { hasText: 'poster="' }).first();
  await snippet.getByRole("button", { name: "Copy" }).click();
  await expect(snippet.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code);

  await expect(snippet.locator("iframe")).toHaveAttribute("src", `demos/${demo}.html`);
  const request = page.waitForRequest(`**/${demo}.html`);
  await snippet.getByRole("button", { name: "Run again" }).click();
  await request;
  await page.locator(".frame").first().scrollIntoViewIfNeeded();
  await expect(page.locator(".frame").first().locator("iframe")).toHaveCount(1);
  await expect(page.locator("iframe")).toHaveCount(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a page of the manual is accessible, in light and in dark", async ({ page, home }) => {
  await page.setViewportSize({ width: 1300, height: 100 });
  await page.goto(`${home}docs/export.html`);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await violations(page), colorScheme).toEqual([]);
  }
});
