// Times the Compare view over 10,000 stored results: from the start of navigation, in a browser with an
// empty cache, to the frame after its six charts and its table are drawn. Run it on an idle machine.
import type { Browser } from "@playwright/test";
import { test } from "../testing/fixtures";
import { importResults } from "../testing/page";
import { exportOf, synthetic } from "../testing/synthetic";

const RESULTS = 10_000;
const LOADS = 5;
const CHARTS = 6;
const TARGET_MS = 2000;

const MULTIPLIERS = [
  "imm",
  "mmm",
  "ssmm",
  "ssmm-pre",
  "ssmm-csa",
  "lut8",
  "qpipe",
  "redundant1",
  "redundant2",
  "redundant3",
];
const COORDS = ["affine", "projective", "jacobian", "complete", "coz"];
const METHODS = ["double-add", "ladder", "window"];
const LANES = 16;

/** Every result is on the curve and flow shown, so no filter lightens the view: 4,800 distinct settings, and repeats. */
function result(index: number) {
  let rest = index;
  const digit = (base: number) => {
    const value = rest % base;
    rest = Math.floor(rest / base);
    return value;
  };
  const pick = (names: string[]) => names[digit(names.length)];
  const [multiplier, lanes] = [pick(MULTIPLIERS), 1 + digit(LANES)];
  return synthetic({
    ...{
      multiplier,
      lanes,
      design: `${multiplier}-x${lanes}-256`,
      coords: pick(COORDS),
      method: pick(METHODS),
    },
    randomise: digit(2) === 1,
    cycles: 40_000 + ((index * 7919) % 900_000),
    luts: 3000 + ((index * 104_729) % 60_000),
  });
}

async function timeOneLoad(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(
    (charts) =>
      document.querySelectorAll("[aria-busy=false]").length === charts && document.querySelector("tbody tr"),
    CHARTS,
  );
  const drawnAt = await page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))),
      ),
  );
  await page.close();
  return drawnAt;
}

test("Compare with 10,000 stored results", async ({ browser, request, server }) => {
  await importResults(request, exportOf(Array.from({ length: RESULTS }, (_, index) => result(index))));
  const times: number[] = [];
  for (let load = 0; load < LOADS; load++) times.push(Math.round(await timeOneLoad(browser, server.url)));
  const median = [...times].sort((a, b) => a - b)[Math.floor(LOADS / 2)];
  console.log(`Drawn in ${times.join(", ")} ms. Median ${median} ms; the target is ${TARGET_MS} ms.`);
});
