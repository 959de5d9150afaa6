import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** `CHROMIUM`, or else the browser on `PATH`, or else the one that Playwright installed. */
function executablePath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return (
    process.env.CHROMIUM ||
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}

export const launchOptions: LaunchOptions = {
  executablePath: executablePath(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
