// Picks, pages and the history, while the filters change.
import type { Page } from "@playwright/test";
import type { Row } from "../src/api/types";
import { expect, test } from "../testing/fixtures";
import { importResults } from "../testing/page";
import { best, bodyRows, filter, serveRows, table, withoutCharts } from "../testing/rows";
import { exportOf, synthetic } from "../testing/synthetic";

const ROWS = [
  ...Array.from({ length: 30 }, (_, index) => ({ design: `qpipe-x${index + 1}-256`, cycles: 1000 + index })),
  { multiplier: "rns", curve: "P-384" },
];

const picks = (page: Page) => page.getByRole("region", { name: "Picks" });

test.beforeEach(({ page }) => withoutCharts(page));

test("picks stay in view on another curve, and outlast clearing the filters", async ({ page }) => {
  await serveRows(page, ROWS);
  await page.goto("/");
  await page.getByRole("checkbox", { name: /^Pick qpipe-x1-256/ }).check();
  await filter(page, "Curve").selectOption("P-384");
  await page.getByRole("checkbox", { name: /^Pick rns/ }).check();
  const both = [/qpipe-x1-256.*P-256/, /rns-x1-256.*P-384/];
  await expect(picks(page).locator("label")).toHaveText(both);

  await filter(page, "LUTs at most").fill("1");
  await expect(picks(page)).toBeInViewport();
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await expect(filter(page, "Curve")).toHaveValue("P-256");
  await expect(picks(page).locator("label")).toHaveText(both);
  await picks(page).getByRole("checkbox", { name: /^rns/ }).click();
  await expect(page).toHaveURL(/\/\?run=1$/);
});

test("a filter sends the table to its first page, and Back undoes it", async ({ page }) => {
  await serveRows(page, ROWS);
  await page.goto("/?show=30");
  await expect(page.getByText("Page 2 of 2")).toBeVisible();
  await page.getByRole("button", { name: "Previous" }).click();
  await expect(page.getByText("Page 1 of 2")).toBeVisible();

  await page.goto("/?table-page=2");
  await filter(page, "Goal").selectOption("luts");
  await expect(page.getByText("Page 1 of 2")).toBeVisible();
  await filter(page, "LUTs at most").pressSequentially("9000");
  await expect(page).toHaveURL(/luts=9000/);
  await page.goBack();
  await expect(filter(page, "LUTs at most")).toHaveValue("");
  await expect(filter(page, "Goal")).toHaveValue("luts");
  await page.goBack();
  await expect(filter(page, "Goal")).toHaveValue("latency_us");
  await expect(page.getByText("Page 2 of 2")).toBeVisible();
});

test("a deleted run leaves Side by side working, and can be unticked", async ({ page, request }) => {
  await importResults(request, exportOf([1, 2, 3].map((cycles) => synthetic({ curve: "P-192", cycles }))));
  const stored = (await (await request.get("/api/results")).json()) as Row[];
  const ids = stored
    .filter(({ origin, curve }) => origin === "imported" && curve === "P-192")
    .map(({ id }) => id);
  await page.goto(`/side-by-side?${ids.map((id) => `run=${id}`).join("&")}`);
  await table(page, "Figures").getByRole("link").first().click();
  await expect(page).toHaveURL(`/runs/${ids[0]}`);
  await expect(await request.delete(`/api/results/${ids[0]}`)).toBeOK();
  await page.goBack();

  const gone = page.getByRole("checkbox", { name: `Run ${ids[0]} is no longer stored` });
  await expect(gone).toBeChecked();
  await expect(table(page, "Figures").getByRole("columnheader")).toHaveCount(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await gone.click();
  await expect(page).toHaveURL(`/side-by-side?run=${ids[1]}&run=${ids[2]}`);
});

test("on a phone, hidden columns have a cue and the design stays in view", async ({ page }) => {
  await serveRows(page, ROWS.slice(0, 2));
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/");
  const results = page.getByRole("region", { name: "Results", exact: true });
  await expect(results.getByText("Scroll for more columns →")).toBeVisible();
  const row = bodyRows(page).first();
  await row.getByText("Measured here").scrollIntoViewIfNeeded();
  await expect(results.getByText("← Scroll for more columns")).toBeVisible();
  await expect(row.getByRole("link")).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 1500, height: 800 });
  await expect(results.getByText("Scroll for more columns")).toBeHidden();
});

test("the shipped results have an answer for P-384 verification in 3,000 LUTs and 8 DSPs", async ({
  page,
}) => {
  await page.goto("/?curve=P-384&op=verify&flow=xc7-routed&origin=reference");
  await expect(best(page)).toContainText("fold-x1-384");
  await filter(page, "LUTs at most").fill("3000");
  await filter(page, "DSPs at most").fill("8");
  await expect(best(page)).toContainText("word-x1-521");
  await expect(bodyRows(page, "Results")).toHaveCount(1);
});
