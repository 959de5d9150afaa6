import type { Data } from "plotly.js";
import { formatNumber } from "../lib/format";
import { type Draw, axis, rowAxis } from "./figure";
import { hover, plain, shorten } from "./text";

export interface Bar {
  label: string;
  sublabels?: readonly string[];
  value: number | null;
  colour: string;
  /** Marks a paper's figure. */
  hatched?: boolean;
  /** Stands where the bar would, if there is no value. */
  missing?: string;
  hover: readonly string[];
  href?: string;
}

const LABEL_LENGTH = 28;

/** Horizontal bars from zero, each with its value written at its end. */
export function bars(items: readonly Bar[], unit: string): Draw {
  const longest = Math.max(0, ...items.map(({ value }) => value ?? 0));
  const labelLines = 1 + Math.max(0, ...items.map(({ sublabels = [] }) => sublabels.length));
  return (theme) => {
    const label = ({ label, sublabels = [] }: Bar) =>
      plain(shorten(label, LABEL_LENGTH)) +
      sublabels
        .map(
          (text) =>
            `<br><span style="font-size:10px;color:${theme.muted}">${plain(shorten(text, LABEL_LENGTH))}</span>`,
        )
        .join("");
    const trace = {
      type: "bar",
      orientation: "h",
      x: items.map(({ value }) => value),
      y: items.map((_, index) => index),
      width: labelLines > 1 ? 1.2 / labelLines : 0.7,
      text: items.map(({ value }) => formatNumber(value)),
      textposition: "outside",
      constraintext: "none",
      cliponaxis: false,
      marker: {
        color: items.map(({ colour }) => colour),
        pattern: { shape: items.map(({ hatched }) => (hatched ? "/" : "")), size: 5, solidity: 0.35 },
        line: { color: items.map(({ colour }) => colour), width: 1 },
      },
      hoverinfo: "text",
      hovertext: items.map((item) => hover(item.hover)),
      customdata: items.map(({ href }) => href ?? ""),
    };
    return {
      data: [trace as Data],
      layout: {
        height: 56 + items.length * (12 + 13 * labelLines),
        margin: { l: 8, r: 14 + 6 * formatNumber(longest).length, t: 2, b: 42 },
        xaxis: axis(theme, unit, {
          range: [0, longest || 1],
          nticks: 4,
          tickangle: 0,
          showticklabels: longest > 0,
        }),
        yaxis: rowAxis(theme, items.map(label)),
        annotations: items.flatMap(({ value, missing = "not measured" }, y) =>
          value === null
            ? [
                {
                  x: 0,
                  y,
                  text: `<i>${plain(missing)}</i>`,
                  xanchor: "left",
                  xshift: 3,
                  showarrow: false,
                  font: { color: theme.muted },
                } as const,
              ]
            : [],
        ),
      },
    };
  };
}
