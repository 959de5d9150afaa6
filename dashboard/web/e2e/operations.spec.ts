// Operations and protection: on Compare, Clusters and Launch.
import { expect } from "../testing/fixtures";
import { measured, withOwnServer } from "../testing/ownServer";
import { best, bodyRows, filter, serveRows, table, winner, withoutCharts } from "../testing/rows";
import { type Given, ROUTE } from "../testing/synthetic";

const test = withOwnServer();

const PAIR = { kind: "cluster", design: "2*qpipe-x1-256", engines: 2 } as const;
const ROWS: Given[] = [
  { ...ROUTE },
  { ...ROUTE, multiplier: "rns", cycles: 200_000 },
  { ...ROUTE, op: "sign", cycles: 50_000 },
  { ...ROUTE, op: "sign", multiplier: "rns", cycles: 40_000 },
  { ...ROUTE, op: "sign", protect: true, cycles: 160_000 },
  { ...ROUTE, op: "x25519", curve: "Curve25519", coords: null, method: null },
  { ...ROUTE, ...PAIR },
  { ...ROUTE, ...PAIR, op: "sign", cycles: 50_000 },
];

test.beforeEach(({ page }) => withoutCharts(page));

test("Compare ranks one operation, in its units and beside its published figure", async ({ page }) => {
  await serveRows(page, ROWS);
  await page.goto("/?curve=P-256");
  await expect(filter(page, "Operation")).toHaveValue("mul");
  await expect(bodyRows(page)).toHaveText([/qpipe.*100,000/, /rns.*200,000/]);
  await expect(table(page, "Papers’ figures")).not.toContainText("OTBN");
  await expect(bodyRows(page, "The cost of protection")).toHaveText([/qpipe.*signature50,000160,000×3\.20/]);

  await filter(page, "Operation").selectOption("sign");
  await page.reload();
  await expect(bodyRows(page)).toHaveText([/qpipe.*protected ECDSA signature.*160,000/]);
  await expect(bodyRows(page, "Papers’ figures")).toHaveText([/OTBN.*simulator.*704,126/]);

  await filter(page, "Protected").uncheck();
  await page.reload();
  await expect(best(page).getByRole("heading")).toContainText("for ECDSA signatures on P-256");
  await expect(page.getByText("These figures are unprotected.")).toBeVisible();
  await expect(winner(page)).toHaveText("rns-x1-256");
  await expect(table(page, "Results")).toContainText("signatures/s, routed");
  await expect(page.getByText("704,126")).toHaveCount(0);

  await filter(page, "Operation").selectOption("x25519");
  await expect(filter(page, "Curve")).toHaveValue("Curve25519");
  await expect(bodyRows(page, "Papers’ figures")).toHaveText([/114,488/]);

  await page.goto("/side-by-side?run=1&run=3");
  await expect(page.getByText("in what an op is")).toBeVisible();
});

test("Clusters follows the operation", async ({ page }) => {
  await serveRows(page, ROWS);
  await page.goto("/clusters");
  await filter(page, "Operation").selectOption("sign");
  await expect(page.getByText("An op is one ECDSA signature.")).toBeVisible();
  await expect(bodyRows(page)).toHaveText([/^qpipe.*50,000/, /^2\*qpipe.*50,000/]);
  await filter(page, "Operation").selectOption("verify");
  await expect(page.getByText("No cluster has been measured on this operation")).toBeVisible();
});

test("Launch multiplies only the settings that bear on each operation", async ({ page }) => {
  await page.goto("/launch?engines=qpipe-x1-256&flows=none&curves=P-256&curves=P-192&ops=verify");
  const choice = (name: string) => page.getByRole("checkbox", { name: new RegExp(`^${name} `) });
  await expect(choice("protected")).toBeDisabled();
  await choice("sign").check();
  await choice("x25519").check();
  await choice("x448").check();
  await choice("protected").check();
  await page.reload();
  // verify on two curves, sign on two with and without protection, and x25519 with and without.
  await expect(page.getByRole("button", { name: "Launch 8 jobs" })).toBeEnabled();
  await expect(page.getByText("Left out: 2 impossible combinations")).toBeVisible();
});

test("a measured signature shows what its table costs", async ({ page, request }) => {
  const { result_id } = await measured(request, { ops: ["sign"], curves: ["secp160r1"] });
  await page.goto(`/runs/${result_id}`);
  const figures = page.getByRole("region", { name: "Figures" });
  await expect(figures).toContainText("An op is one ECDSA signature.");
  await expect(figures).toContainText(/Fixed-base table\d+ registers, [\d,]+ bytesLoading the program[\d,]+/);
});

test("Protected, on the first view, shows an operation that has been measured so", async ({ page }) => {
  await serveRows(page, ROWS);
  await page.goto("/");
  await filter(page, "Protected").check();
  await expect(best(page).getByRole("heading")).toContainText("for protected ECDSA signatures");
  await expect(page.getByText("No protected scalar multiplication has been measured")).toBeVisible();
  await filter(page, "Operation").selectOption("mul");
  await expect(page.getByRole("link", { name: "Launch a sweep" })).toHaveAttribute(
    "href",
    /protect=true&curves=P-256/,
  );
  await page.goto("/clusters");
  await expect(bodyRows(page)).toHaveCount(2);
  await expect(filter(page, "Protected")).toHaveCount(0);
});

test("the comb's own coordinates keep the comb, and any other program says that it loses it", async ({
  page,
  request,
}) => {
  await page.goto("/launch?engines=qpipe-x1-256&flows=none&ops=sign&curves=secp160r1");
  await page.getByRole("checkbox", { name: /^complete/ }).check();
  await page.getByRole("checkbox", { name: /^jacobian/ }).check();
  await expect(page.getByRole("button", { name: "Launch 2 jobs" })).toBeEnabled();
  await expect(
    page.getByText("Without the fixed-base comb, and so several times slower: 1 job"),
  ).toBeVisible();

  const { result_id } = await measured(request, {
    ops: ["sign"],
    curves: ["secp160r1"],
    coords: ["complete"],
  });
  await page.goto(`/runs/${result_id}`);
  await expect(page.locator(".page-header")).toContainText("complete · comb");
});
