import type { Data } from "plotly.js";
import { formatNumber } from "../lib/format";
import { type Draw, axis } from "./figure";
import { hover, plain, shorten, wrap } from "./text";
import type { ChartTheme } from "./theme";

export interface Bar {
  label: string;
  /** Follows the label, in fainter type. */
  detail?: string;
  value: number | null;
  colour: string;
  /** Marks a paper's figure. */
  hatched?: boolean;
  /** Stands where the bar would, if there is no value. */
  missing?: string;
  hover: readonly string[];
  href?: string;
}

/** What fits the narrowest chart, in characters. */
const LINE_LENGTH = 48;
/** Heights, in pixels. The vertical axis counts pixels too, so that each row takes only what its label needs. */
const [LINE, BAR, GAP, AXIS] = [14, 12, 9, 42];
/** Plotly drops a hover label that is taller than its chart. */
const LEAST_HEIGHT = 105;

function labelLines({ label, detail = "" }: Bar, theme: ChartTheme): string[] {
  const name = plain(shorten(label, LINE_LENGTH));
  const faint = (text: string) =>
    `<span style="color:${theme.muted}">${plain(shorten(text, LINE_LENGTH))}</span>`;
  if (!detail) return [name];
  return label.length + detail.length < LINE_LENGTH - 2
    ? [`${name}  ${faint(detail)}`]
    : [name, ...wrap(detail, LINE_LENGTH).map(faint)];
}

/** Horizontal bars from zero, each with its label above it and its value at its end. */
export function bars(items: readonly Bar[], unit: string): Draw {
  const longest = Math.max(0, ...items.map(({ value }) => value ?? 0));
  return (theme) => {
    let bottom = 0;
    const rows = items.map((item) => {
      const lines = labelLines(item, theme);
      const labelY = bottom + (LINE * lines.length) / 2;
      bottom += LINE * lines.length + BAR + GAP;
      return { ...item, text: lines.join("<br>"), labelY, y: bottom - GAP - BAR / 2 + 1 };
    });
    bottom = Math.max(bottom, LEAST_HEIGHT);
    const colours = rows.map(({ colour }) => colour);
    const lengths = {
      type: "bar",
      orientation: "h",
      x: rows.map(({ value }) => value),
      y: rows.map(({ y }) => y),
      width: BAR,
      text: rows.map(({ value }) => (value === null ? "" : formatNumber(value))),
      textposition: "outside",
      constraintext: "none",
      cliponaxis: false,
      marker: {
        color: colours,
        pattern: { shape: rows.map(({ hatched }) => (hatched ? "/" : "")), size: 5, solidity: 0.35 },
        line: { color: colours, width: 1 },
      },
      hoverinfo: "text",
      hovertext: rows.map((row) => hover(row.hover)),
      customdata: rows.map(({ href }) => href ?? ""),
    };
    const texts = rows.flatMap(({ text, labelY, y, value, missing = "not measured" }) => [
      { text, y: labelY },
      ...(value === null ? [{ text: `<i style="color:${theme.muted}">${plain(missing)}</i>`, y }] : []),
    ]);
    const labels: Data = {
      type: "scatter",
      mode: "text",
      x: texts.map(() => 0),
      y: texts.map(({ y }) => y),
      text: texts.map(({ text }) => text),
      textposition: "middle right",
      cliponaxis: false,
      hoverinfo: "skip",
    };
    return {
      data: [lengths as Data, labels],
      layout: {
        height: bottom + AXIS,
        margin: { l: 4, r: 14 + 6 * formatNumber(longest).length, t: 0, b: AXIS },
        xaxis: axis(theme, unit, {
          range: [0, longest || 1],
          nticks: 4,
          tickangle: 0,
          showticklabels: longest > 0,
          showgrid: false,
          zeroline: false,
          showline: true,
          linecolor: theme.grid,
        }),
        yaxis: { visible: false, range: [bottom, 0] },
      },
    };
  };
}
