import type { Leakage } from "../src/api/types";
import { expect } from "../testing/fixtures";
import { scratchTest as test } from "../testing/ownServer";
import { chart, drawn, importResults } from "../testing/page";
import { exportOf, synthetic } from "../testing/synthetic";

const TEST: Leakage = {
  traces: 1000,
  max_t: 31,
  leaking_cycles: 12,
  design: "qpipe-x1-256",
  op: "ecdh",
  curve: "P-256",
  protect: false,
  seed: 0,
  window: { name: "traced", first: 50, last: 899 },
  phases: [
    { name: "request", first: 0, last: 299 },
    { name: "main loop", first: 300, last: 899 },
    { name: "to affine", first: 900, last: 999 },
  ],
  left_out: ["check and output", "wipe", "response"],
  peaks: [
    { cycle: 60, t: 1.5 },
    { cycle: 400, t: 31 },
    { cycle: 880, t: 3 },
  ],
  measured_at: "2024-01-01T00:00:00Z",
};

test("a run with a leakage test plots t against the phases that were traced", async ({ page }) => {
  const [id] = await importResults(page.request, exportOf([synthetic()]));
  const asked = page.waitForResponse("**/leakage");
  await page.goto(`/runs/${id}`);
  expect(await (await asked).json()).toEqual([]);
  await expect(chart(page, "Leakage")).toHaveCount(0);

  await page.route("**/leakage", (route) => route.fulfill({ json: [TEST] }));
  await page.reload();
  const [trace] = (await drawn(page, "Leakage")).data;
  expect(trace).toMatchObject({ y: [1.5, 31, 3], text: ["request", "main loop", "main loop"] });
  await expect(chart(page, "Leakage").locator(".annotation")).toHaveText(["request", "main loop"]);
  const card = page.getByRole("region", { name: "Leakage", exact: true });
  await expect(card).toContainText("since they hold the result: check and output; wipe; response.");
});
