// Per second: what was measured first, and then what may be hoped for.
import { expect, test } from "../testing/fixtures";
import { best, bodyRows, filter, serveRows, withoutCharts } from "../testing/rows";
import { type Given, ROUTE, UNSYNTHESISED, recordedFor } from "../testing/synthetic";

/** At 100 MHz, an engine does 2,000 a second. */
const SIGN = { op: "sign", cycles: 50_000 };
const ENGINES: Given[] = [
  { ...ROUTE, ...SIGN },
  { ...ROUTE, ...SIGN, method: "double-add", cycles: 100 },
  { ...ROUTE, ...SIGN, multiplier: "rns", dsps: 100, cycles: 21_000 },
  { ...ROUTE, ...SIGN, multiplier: "ssmm", luts: 2000, dsps: 0, cycles: 500_000 },
  { ...SIGN, multiplier: "lut8" },
];
const TRIO: Given = {
  ...ROUTE,
  ...SIGN,
  kind: "cluster",
  design: "3*qpipe-x1-256",
  engines: 3,
  fmax_mhz: 80,
};

test.beforeEach(({ page }) => withoutCharts(page));

test("the routed cluster leads, and estimates lose what it lost", async ({ page }) => {
  await serveRows(page, [...ENGINES, TRIO]);
  await page.goto("/per-second");
  await expect(best(page)).toContainText("4,800 per secondMeasured, with 3*qpipe-x1-256");
  await expect(best(page)).toContainText("By an estimate, 5 engines of qpipe-x1-256 would give about 8,000");
  await expect(best(page).getByRole("link", { name: "Route 5*qpipe-x1-256" })).toHaveAttribute(
    "href",
    /ops=sign.*flows=xc7-routed&devices=XC7Z020/,
  );
  await expect(bodyRows(page, "Estimated")).toHaveText([
    /^qpipe.*≈ 8,0005.*DSPs$/,
    /^rns.*≈ 7,6192/,
    /^ssmm[^≈]*2,56016.*the largest cluster$/,
  ]);
  await expect(page.getByRole("region", { name: "Estimated" })).toContainText("20.0% lower");
  await expect(page.getByText("Not yet routed: lut8-x1-256.")).toBeVisible();

  await filter(page, "Device").selectOption("XC7A100T");
  await expect(best(page)).toContainText("About 9,600 per secondEstimated, with 6 engines of qpipe-x1-256");
  await expect(best(page)).toContainText("Nothing that does this work has been routed on the XC7A100T.");
});

test("the protected rate leads where there is one", async ({ page }) => {
  await serveRows(page, [...ENGINES, { ...ROUTE, ...SIGN, protect: true, cycles: 62_500 }]);
  await page.goto("/per-second");
  await expect(best(page)).toContainText(/Protected ECDSA signatures.*1,600 per second/);
});

test("without a routed cluster, estimates are upper bounds, and a near tie is said", async ({ page }) => {
  await serveRows(page, [
    { ...ROUTE, ...SIGN },
    { ...ROUTE, ...SIGN, multiplier: "rns", cycles: 51_000 },
  ]);
  await page.goto("/per-second?device=XC7Z010");
  await expect(best(page)).toContainText("Too close to call: rns-x1-256 gives about 3,900.");
  await expect(page.getByRole("region", { name: "Estimated" })).toContainText("these are upper bounds");
});

test("a cycles-only run counts at its recorded clock", async ({ page }) => {
  await serveRows(page, [{ ...SIGN, ...UNSYNTHESISED }], [recordedFor(1, SIGN)]);
  await page.goto("/per-second");
  await expect(best(page)).toContainText("2,000 per second");
  await expect(bodyRows(page, "Measured")).toHaveText([/^qpipe-x1-256 recorded clock2,000/]);
});

test("the offer to route one keeps the curve and the device, and names an engine that fits", async ({
  page,
}) => {
  const work = { ...SIGN, curve: "P-192" };
  await serveRows(page, [work, { ...work, multiplier: "rns", cycles: 10, dsps: 200 }]);
  await page.goto("/per-second?curve=P-192&device=XC7A50T");
  await page.getByRole("link", { name: "Measure and route one" }).click();
  for (const name of [/^qpipe-x1-256 /, /^sign /, /^P-192 /, /^XC7A50T /])
    await expect(page.getByRole("checkbox", { name })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: /^(P-256|XC7Z020) /, checked: true })).toHaveCount(0);
});
