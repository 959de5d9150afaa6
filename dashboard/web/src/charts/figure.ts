import type { Data, Layout, LayoutAxis } from "plotly.js";
import { formatNumber } from "../lib/format";
import { plain } from "./text";
import type { ChartTheme } from "./theme";

/** A trace's `customdata` holds, for each point, the address that a click on it opens. */
export interface Figure {
  data: Data[];
  layout: Partial<Layout> & { height: number };
}

/** A figure is a function of the theme, so that a dark page still exports a light figure. */
export type Draw = (theme: ChartTheme) => Figure;

export function axis(
  theme: ChartTheme,
  title: string,
  options: Partial<LayoutAxis> = {},
): Partial<LayoutAxis> {
  return {
    title: { text: plain(title), standoff: 8, font: { size: 11, color: theme.muted } },
    tickfont: { size: 11, color: theme.muted },
    gridcolor: theme.grid,
    zerolinecolor: theme.muted,
    automargin: true,
    ...options,
  };
}

/** An axis of named rows, the first at the top. Rows are numbered, so two of one name stay apart. */
export function rowAxis(theme: ChartTheme, labels: string[]): Partial<LayoutAxis> {
  return {
    tickvals: labels.map((_, index) => index),
    ticktext: labels,
    range: [labels.length - 0.5, -0.5],
    tickfont: { size: 11, color: theme.text },
    ticks: "outside",
    ticklen: 5,
    tickcolor: theme.surface,
    showgrid: false,
    zeroline: false,
    fixedrange: true,
    automargin: true,
  };
}

export function themed(draw: Draw, theme: ChartTheme): Figure {
  const { data, layout } = draw(theme);
  const font = { family: "Helvetica, Arial, sans-serif", size: 11, color: theme.text };
  return {
    data,
    layout: {
      font,
      paper_bgcolor: theme.surface,
      plot_bgcolor: theme.surface,
      margin: { l: 8, r: 8, t: 6, b: 42 },
      hovermode: "closest",
      hoverlabel: { align: "left", bgcolor: theme.surface, bordercolor: theme.muted, font },
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
      showlegend: false,
      // A drag would take over scrolling on a touch screen.
      dragmode: false,
      ...layout,
    },
  };
}

/** A logarithmic axis whose ticks are written in full. `lead` is the room before the least value, in decades. */
export function logTicks(values: readonly number[], lead = 0.2) {
  const logs = values.map(Math.log10);
  const low = logs.reduce((a, b) => Math.min(a, b), Infinity) - lead;
  const high = logs.reduce((a, b) => Math.max(a, b), -Infinity) + 0.12;
  const steps = high - low > 3 ? [1] : high - low > 0.9 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const tickvals: number[] = [];
  for (let decade = Math.floor(low); decade <= high; decade++)
    tickvals.push(...steps.map((step) => step * 10 ** decade));
  return {
    type: "log" as const,
    range: [low, high] as [number, number],
    tickvals,
    ticktext: tickvals.map(formatNumber),
    tickangle: 0,
  };
}
