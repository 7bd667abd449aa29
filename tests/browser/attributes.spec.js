// Attributes that are mistakes, that name the controls, or that share a name with a member of every element.

import { expect, test } from "./fixtures.js";

test("an attribute that is nearly a parameter, or another effect's, gets one warning", async ({ open, page }) => {
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("motefx") && warnings.push(message.text()));
  const others = `id="a" class="box" title="b" role="img" slot="c" dir="ltr" lang="en" data-count="1" aria-label="d"
    :size="e" @error="f" x-show="g" _ngcontent-a v-cloak tabindex="0" part="h" period="2" name="i" width="1" height="1" type="j"`;
  await open(`<mote-fx effect="aurora" paused colours="red" color1="red" brigthness="1" amplitude="1" triger="hover" ${others}>
    <mote-layer effect="haze" colors="red" opacty="1" blend="screen"></mote-layer></mote-fx>`);
  // None of a page's own is a slip of any effect's parameter, as class nearly is of glass.
  await page.evaluate((others) => {
    const tags = Object.keys(tables).map(
      (effect) => `<mote-fx effect="${effect}" src="/red.png" hidden ${others}></mote-fx>`,
    );
    document.body.insertAdjacentHTML("beforeend", tags.join(""));
    return Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready));
  }, others);
  await page.evaluate(async () => {
    await one().ready;
    one().setAttribute("foldz", "1");
    one().setAttribute("folds", "1");
    await one().snapshot({ width: 9 });
    await ticks();
  });
  expect(warnings.sort()).toEqual(
    [
      "amplitude does nothing in aurora. It is a parameter of haze.",
      "brigthness does nothing in aurora. Did you mean brightness?",
      "color1 does nothing in aurora. Did you mean color-1?",
      "colors does nothing in haze. It is a parameter of other effects.",
      "colours does nothing in aurora. Did you mean colors?",
      "foldz does nothing in aurora. Did you mean folds?",
      "opacty does nothing in haze. Did you mean opacity?",
      "triger does nothing in aurora. Did you mean trigger?",
    ].map((text) => `motefx: The attribute ${text}`),
  );
});

test("the controls can be translated, at any time", async ({ open, page }) => {
  await open(`<mote-fx class="box" effect="haze" sequence controls interval="999" label-pause="Anhalten" label-next="<b>Weiter"
    label-slides="Bilder" label-status="{step} von {count}"><img src="/red.png" alt="Rot"><img src="/blue.png" alt=""></mote-fx>`);
  const group = page.getByRole("group", { name: "Bilder" });
  await expect(group).toContainText("1 von 2: Rot");
  await expect(group.getByRole("button", { name: "<b>Weiter" })).toBeVisible();
  await page.getByRole("button", { name: "Anhalten" }).click();
  await expect(page.getByRole("button", { name: "Play animation" })).toBeVisible();
  await page.evaluate(() => Object.assign(one(), { labelPlay: "Abspielen", labelPrevious: "Zurück", labelNext: null }));
  for (const name of ["Abspielen", "Zurück", "Next slide"])
    await expect(page.getByRole("button", { name })).toBeVisible();
});

test("assigning blur sets the parameter, also before the script arrives, and blur() still works", async ({
  open,
  page,
}) => {
  await open('<mote-fx effect="haze" src="/red.png" tabindex="0"><mote-layer effect="haze"></mote-layer></mote-fx>', {
    library: false,
  });
  const result = await page.evaluate(async () => {
    const both = [one(), one("mote-layer")];
    both[0].blur = 0.25;
    await loadLibrary();
    both[1].blur = 0.25;
    one().focus();
    one().blur();
    return [...both.map(({ params }) => params.blur), document.activeElement.localName];
  });
  expect(result).toEqual([0.25, 0.25, "body"]);
});
