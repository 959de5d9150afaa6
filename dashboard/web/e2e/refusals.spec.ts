import { expect, test } from "../testing/fixtures";

test("a view says that it is loading, then why it failed, and recovers", async ({ page }) => {
  const asked = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/api/host-results", (route) => resolve(() => route.abort()), { times: 1 });
  });
  await page.goto("/host");
  await expect(page.getByRole("status", { name: "Loading the host benchmarks" })).toBeVisible();
  await (
    await asked
  )();
  await expect(page.getByRole("alert")).toContainText("The server does not answer");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator(".skeleton, [role=alert]")).toHaveCount(0);
});

test("an unknown run or page is named as such", async ({ page }) => {
  await page.goto("/runs/999999");
  await expect(page.getByRole("alert")).toContainText("Could not load run 999999");
  await page.goto("/runs/x");
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
});

test("a pasted curve is checked, then counted and kept in the URL", async ({ page }) => {
  const curve = { p: "11", a: "2", b: "2", gx: "5", gy: "1", n: "13", h: "1" };
  await page.goto("/launch?engines=qpipe-x1-256");
  await page.getByText("Paste a curve of your own").click();
  const paste = async (fields: object) => {
    await page.getByLabel("Parameters").fill(JSON.stringify(fields));
    await page.getByRole("button", { name: "Check and add" }).click();
  };
  await paste({ ...curve, p: "15" });
  await expect(page.getByRole("alert")).toContainText("prime");
  await paste(curve);
  await expect(page).toHaveURL(/pasted=/);
  await page.reload();
  await expect(page.getByRole("button", { name: "Launch 2 jobs" })).toBeEnabled();
});

test("a sweep past the limit cannot be launched", async ({ page }) => {
  await page.goto("/launch");
  for (const set of ["Engines", "Coordinates", "Named curves"])
    await page.getByRole("button", { name: `Choose all: ${set}` }).click();
  await expect(page.getByRole("alert")).toContainText("the limit is");
  await expect(page.getByRole("button", { name: "Launch", exact: true })).toBeDisabled();
});
