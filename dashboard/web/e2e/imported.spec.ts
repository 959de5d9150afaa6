// The views' rules, on imported results whose figures are chosen to exercise them.
import type { Page } from "@playwright/test";
import { expect, test } from "../testing/fixtures";
import { barValues, chart, downloaded, drawn, importResults } from "../testing/page";
import { type Exported, UNSYNTHESISED, exportOf, synthetic } from "../testing/synthetic";

const MARKUP = '<a href="/x">a</a> &lt; %{x}';
const COMPARE = "/?origin=imported&curve=P-256";

const load = { engine: "qpipe-x1-256", jobs: 2, busy_cycles: 75, idle_cycles: 25 };
const RESULTS: Partial<Exported>[] = [
  { multiplier: "redundant1", cycles: 20_000, luts: 60_000 },
  { method: "double-add", cycles: 40_000 },
  { cycles: 50_000 },
  { multiplier: "ssmm", coords: "coz", cycles: 300_000, luts: 3000, dsps: 0 },
  { multiplier: "lut8", cycles: 10_000, ...UNSYNTHESISED },
  {
    kind: "cluster",
    design: "2*qpipe-x1-256",
    engines: 2,
    cycles: 50_000,
    luts: 20_000,
    detail: { loads: [load, load] },
  },
  { curve: MARKUP, design: MARKUP, multiplier: MARKUP, coords: MARKUP },
];
const HOST = {
  ...{ design: "qpipe-x1-256", curve: "P-256", link: "simulated", verified: 1, openssl_ops_per_s: null },
  batches: [
    {
      batch: 4,
      jobs: 8,
      ops_per_s: 7,
      median_ms: 1,
      p99_ms: 2,
      host_share: 0.25,
      link_share: 0.25,
      engine_share: 0.5,
    },
  ],
  measured_at: "2099-01-01T00:00:00Z",
  provenance: synthetic().provenance,
};
const FILE = exportOf(RESULTS.map(synthetic), [HOST]);

const best = (page: Page) => page.getByRole("region", { name: "Best design" });
const winner = (page: Page) => best(page).getByRole("link").first();

test.beforeEach(({ request }) => importResults(request, FILE));

test("the best design follows the filters, and the URL restores them", async ({ page }) => {
  await page.goto(COMPARE);
  await expect(winner(page)).toHaveText("redundant1-x1-256");
  await expect(best(page)).toContainText("MHz, logic only");
  expect(await barValues(page, "Latency")).toEqual([100, 200, 250, 1500]);
  expect((await drawn(page, "Area against latency")).data[0]).toMatchObject({
    x: [3000, 8000, 60_000],
    y: [1500, 200, 100],
  });
  expect((await drawn(page, "Multiplier by coordinates")).data[0].text).toEqual([
    ["", "★ 100"],
    ["", "200 †"],
    ["1,500", ""],
  ]);
  const colours = (await drawn(page, "Cycles")).data[0].marker.color;

  await page.getByLabel("Device").selectOption("XC7Z020");
  await expect(best(page).locator("strong")).toHaveText("jacobian · double-add (variable-time)");
  await page.getByLabel("Constant time only").check();
  await expect(best(page).locator("strong")).toHaveText("jacobian · window");
  await page.getByLabel("DSPs at most").fill("0");
  await expect(page).toHaveURL(/dsps=0/);

  await page.reload();
  await expect(winner(page)).toHaveText("ssmm-x1-256");
  expect((await drawn(page, "Cycles")).data[0].marker.color).toEqual([colours[3]]);
  await page.getByRole("button", { name: "per DSP", exact: true }).click();
  await expect(chart(page, "Throughput per DSP")).toContainText("uses no DSP");
  await page.getByLabel("LUTs at most").fill("10");
  await expect(page.getByRole("heading", { name: "No result matches" })).toBeVisible();
});

test("the papers' layer is hatched, names its devices and is never the best", async ({ page }) => {
  await page.goto(`${COMPARE}&dsps=0`);
  await page.getByLabel("Papers’ figures").check();
  await expect(chart(page, "Latency")).toContainText("Virtex-5");
  const { marker, x } = (await drawn(page, "Latency")).data[0];
  expect(marker.pattern?.shape.slice(0, 2)).toEqual(["", "/"]);
  expect(x[1]).toBeLessThan(1500);
  await expect(winner(page)).toHaveText("ssmm-x1-256");
});

test("runs are sorted and picked by keyboard, and mixed flows are not ranked", async ({ page }) => {
  await page.goto(COMPARE);
  await page.getByRole("button", { name: "Area LUTs" }).press("Enter");
  await expect(page.getByRole("table", { name: "Results" }).getByRole("row").nth(1)).toContainText(
    "ssmm-x1-256",
  );
  for (const name of [/Pick qpipe.*window/, /Pick qpipe.*double-add/])
    await page.getByRole("checkbox", { name }).press("Space");
  await page.getByRole("link", { name: "See 2 runs side by side" }).press("Enter");
  await expect(page.getByRole("table", { name: "Settings that differ" }).getByRole("rowheader")).toHaveText([
    "Method",
  ]);
  await expect(page.getByRole("table", { name: "Figures" })).toContainText("×1.25");

  await page.goBack();
  await page.getByLabel("Flow").selectOption("none");
  await page.getByRole("checkbox", { name: /Pick lut8/ }).check();
  await page.getByRole("link", { name: "See 3 runs side by side" }).click();
  await expect(page.getByText("These runs come from different flows")).toBeVisible();
  await expect(page.getByRole("table", { name: "Figures" })).not.toContainText("×1.25");
});

test("users' text stays text in the page, in charts, in hovers and in images", async ({ page }) => {
  await page.goto(`/?${new URLSearchParams({ curve: MARKUP })}`);
  await expect(winner(page)).toHaveText(MARKUP);
  for (const title of ["Cycles", "Area against latency", "Multiplier by coordinates"]) {
    await expect(chart(page, title)).toContainText(MARKUP);
  }
  await chart(page, "Cycles").locator(".bars .point").hover({ force: true });
  await expect(chart(page, "Cycles").locator(".hovertext")).toContainText(`${MARKUP} · window`);
  await expect(page.locator('a[href="/x"], svg a')).toHaveCount(0);
  expect((await downloaded(page, "Export Cycles as SVG")).toString()).not.toMatch(/<a[ >]/);
});

test("clusters and host benchmarks are charted", async ({ page }) => {
  await page.goto("/clusters?origin=imported");
  expect((await drawn(page, "Throughput")).data).toMatchObject([{ x: [1, 2], y: [4000, 8000] }]);
  expect((await drawn(page, "Throughput per kLUT")).data).toMatchObject([{ y: [500, 400] }]);
  expect(await barValues(page, "Load of each engine")).toEqual([75, 75]);

  await page.getByRole("link", { name: "Host", exact: true }).click();
  expect((await drawn(page, "Where the time goes")).data.map(({ y }) => y)).toEqual([[25], [25], [50]]);
  await expect(page.getByText(/^Simulated:/)).toBeVisible();
});

test("the Host page imports the C benchmark's file", async ({ page }) => {
  await page.goto("/host");
  const provenance = { ...HOST.provenance, flags: { host: "C driver" } };
  const upload = (buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await upload(Buffer.from("the clock is 100000000 Hz"));
  await expect(page.getByRole("alert")).toContainText("is not JSON");
  await upload(exportOf([], [{ ...HOST, provenance }]));
  await expect(page.getByText("The file holds 1 host benchmark. Imported 1 new result")).toBeVisible();
  await expect(page.locator("option:checked")).toContainText("simulated, C driver");
});

test("Host estimates what limits a simulated run, and gives a board's own rate", async ({
  page,
  request,
}) => {
  const counts = {
    busy_share: 0.5,
    cycles_per_op: 10_000,
    words_per_op: 100,
    sent_words_per_op: 80,
    host_cpu_us_per_op: 25,
  };
  const run = {
    ...HOST,
    design: "unrouted",
    host: "c",
    ops: ["sign"],
    batches: [{ ...HOST.batches[0], ...counts }],
  };
  await importResults(request, exportOf([], [run]));
  await page.goto("/host");
  const card = page.getByRole("region", { name: "Ceilings" });
  await expect(card).toContainText("Estimate: about 20,000 ops/s, limited by the engines.");
  await card.getByLabel("Clock, MHz").fill("400");
  await expect(card).toContainText("about 40,000 ops/s, limited by the host’s processor.");
  await card.getByLabel("Link", { exact: true }).selectOption("Serial");
  await page.reload();
  await expect(card).toContainText("about 250 ops/s, limited by the link.");

  await importResults(request, exportOf([], [{ ...run, link: "board" }]));
  await expect(page.getByRole("region", { name: "Measured rate" })).toContainText("7 ops/s");
  await expect(card).toBeHidden();
});

test("Host shows a benchmark that arrives while it is open", async ({ page, request }) => {
  const stamped = page.waitForResponse("**/api/stamp");
  await page.goto("/host");
  await stamped;
  await expect(page.getByText("This benchmark was imported")).toBeVisible();
  await importResults(request, exportOf([], [{ ...HOST, design: "ssmm-x1-256" }]));
  await expect(page.locator("option:checked")).toContainText("ssmm-x1-256 (imported)");
});

test("an import reports what was new, and a bad file says what is wrong", async ({ page }) => {
  await page.goto("/?curve=fresh");
  const upload = (buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await upload(Buffer.from("design,cycles"));
  await expect(page.getByRole("alert")).toContainText("is not JSON");
  await upload(exportOf([{ curve: "fresh" }, ...RESULTS].map(synthetic)));
  await expect(page.getByText(`Imported 1 new result; ${RESULTS.length} already here.`)).toBeVisible();
  await expect(best(page)).toContainText("on custom curve “fresh”");
});

test("no view is wider than a phone, and the theme is remembered", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto("/launch");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  for (const name of ["Launch", "Queue", "Host", "Multipliers", "Clusters", "Compare"]) {
    await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
    await expect(page.locator(".skeleton, [aria-busy=true]")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(375);
  }
});
