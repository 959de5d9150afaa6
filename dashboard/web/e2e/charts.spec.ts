// What is drawn can be read: on a laptop, on a phone and in an exported image.
import { expect, test } from "../testing/fixtures";
import { boxes, chart, downloaded, drawn, expectNoOverflow, overlaps } from "../testing/page";
import { serveRows, svgText } from "../testing/rows";
import { ROUTE } from "../testing/synthetic";

const [PARETO, HEAT_MAP] = ["Area against latency", "Multiplier by coordinates"];
const MULTIPLIERS =
  "fold redundant1 redundant2 redundant3 qpipe rns rns-classic lut8 ssmm ssmm-pre ssmm-csa imm mmm".split(
    " ",
  );
const COORDS = ["hamburg", "coz", "jacobian", "complete", "projective", "affine"];

/** A crowded front, with every other design just behind it. */
const ROWS = MULTIPLIERS.flatMap((multiplier, rank) =>
  COORDS.map((coords, column) => ({
    ...{ ...ROUTE, multiplier, coords, special_prime: rank === 1 },
    cycles: Math.round(20_000 * 1.45 ** rank * (1 + column / 2)),
    luts: Math.round((20_000 / 1.15 ** rank) * (rank % 2 ? 1.25 : 1)),
  })),
);

test.beforeEach(({ page }) => serveRows(page, ROWS));

for (const width of [1280, 390]) {
  test(`at ${width} px no label covers a point, a tick or a cell, and no filter is cut off`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.goto("/");
    await expectNoOverflow(page);
    await drawn(page, PARETO);
    const inPareto = (selector: string) => boxes(chart(page, PARETO).locator(selector));
    const [labels, [plot]] = [await inPareto(".annotation-text"), await inPareto(".nsewdrag")];
    expect(labels.length).toBeGreaterThan(2);
    expect(overlaps(labels) + overlaps(labels, await inPareto(".scatterlayer .point"))).toBe(0);
    expect(
      overlaps(await inPareto(".xtick text, .xtitle, .ytitle, .legendtext, .legend2text, .nsewdrag")),
    ).toBe(0);
    expect(
      (await inPareto(".legendtext, .legend2text")).filter(({ left, right }) => left < 0 || right > width),
    ).toEqual([]);
    expect(Math.min(plot?.width ?? 0, plot?.height ?? 0)).toBeGreaterThan(250);

    const { text } = (await drawn(page, HEAT_MAP)).data[0];
    expect(text?.flat().filter((cell) => cell.includes("★"))).toEqual([expect.stringMatching(/^★ ?200$/)]);
    const words = await boxes(chart(page, HEAT_MAP).locator("text"));
    expect(words.length).toBeGreaterThan(ROWS.length);
    expect(overlaps(words)).toBe(0);

    const cutOff = await page
      .getByRole("region", { name: "Filters" })
      .getByRole("combobox")
      .evaluateAll(
        (selects: HTMLSelectElement[]) =>
          selects.filter((select) => {
            const whole = document.body.appendChild(select.cloneNode(true) as HTMLSelectElement);
            whole.style.width = "max-content";
            const needed = whole.offsetWidth;
            whole.remove();
            return needed > select.offsetWidth + 1;
          }).length,
      );
    expect(cutOff).toBe(0);
  });
}

test("an exported chart leaves out a hidden series, and its legend stays off its caption", async ({
  page,
  context,
}) => {
  await page.goto("/");
  expect((await drawn(page, PARETO)).data[0].y).toContain(200);
  await chart(page, PARETO)
    .locator(".legend .traces")
    .filter({ hasText: "fold" })
    .locator(".legendtoggle")
    .click();
  await expect.poll(async () => (await drawn(page, PARETO)).data[0].y).not.toContain(200);

  const file = await downloaded(page, `Export ${PARETO} as SVG`);
  expect(svgText(file).match(/(Left out: )?fold/g)).toEqual(["Left out: fold"]);
  const viewer = await context.newPage();
  await viewer.setContent(file.toString());
  const legend = await boxes(viewer.locator(".legendtext"));
  await expect(viewer.locator(".legendtext", { hasText: "OTBN (peer)" })).toHaveCount(1);
  expect(legend).toHaveLength(MULTIPLIERS.length + 1);
  expect(overlaps(legend, await boxes(viewer.locator("#caption text, .scatterlayer .point")))).toBe(0);
});
