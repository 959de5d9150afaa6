import { expect, test } from "../testing/fixtures";

// A server of its own has measured nothing, and its jobs are still building when they are cancelled.
test.use({ emptyCache: true });

test("one click launches the first comparison, which can be cancelled, retried and deleted", async ({
  page,
}) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Measure P-256 on 3 engines" }).click();
  const jobs = page.getByRole("list", { name: "Jobs" }).getByRole("listitem");
  await expect(jobs).toContainText(["ssmm-x4-256", "redundant3-x1-256", "qpipe-x1-256"]);

  await page.getByRole("link", { name: "Open the queue" }).click();
  await page.getByRole("button", { name: "Cancel sweep" }).click();
  await expect(jobs.last()).toContainText("cancelled");
  await jobs.last().getByRole("button", { name: "Retry" }).click();
  await expect(jobs.last()).not.toContainText("cancelled");

  page.once("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: "Delete sweep" }).click();
  await expect(page.getByRole("heading", { name: "The queue is empty" })).toBeVisible();
});
