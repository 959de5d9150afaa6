import { defineConfig } from "@playwright/test";
import { launchOptions } from "./testing/chromium";

// The limits only stop a hung test: with an empty cache, a job first builds its Verilator model.
export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1366, height: 800 }, actionTimeout: 30_000 },
});
