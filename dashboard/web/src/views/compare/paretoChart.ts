import type { Data } from "plotly.js";
import type { Row } from "../../api/types";
import { PAPER_COLOUR, seriesColour } from "../../charts/colours";
import { type Draw, axis, logTicks } from "../../charts/figure";
import { hover, lines, plain } from "../../charts/text";
import { byName, groupBy } from "../../lib/collections";
import { runHref, seriesName, settingsOf } from "../../model/describe";
import { type Figures, unitOf } from "../../model/metrics";
import { type PaperRow, paperSettings } from "../../model/papers";
import { type Point, paretoFront } from "../../model/pareto";
import { figureLine } from "../../results/metricBars";

const PAPER_SYMBOLS = ["diamond-open", "square-open", "triangle-up-open", "star-open", "hexagon-open"];
/** More names than this along the front would cover each other. */
const MOST_NAMES = 8;

function points<T extends Figures>(rows: readonly T[]): (Point & { row: T })[] {
  return rows.flatMap((row) => (row.luts && row.latency_us ? [{ x: row.luts, y: row.latency_us, row }] : []));
}

function markers<T extends Figures>(
  name: string,
  group: (Point & { row: T })[],
  describe: (row: T) => string[],
) {
  return {
    type: "scatter",
    mode: "markers",
    name,
    x: group.map(({ x }) => x),
    y: group.map(({ y }) => y),
    hoverinfo: "text",
    hovertext: group.map(({ row }) =>
      hover([...describe(row), figureLine(row, "luts"), figureLine(row, "latency_us")]),
    ),
  } satisfies Data;
}

export function paretoChart(rows: readonly Row[], papers: readonly PaperRow[]): Draw {
  const [ours, theirs] = [points(rows), points(papers)];
  const front = paretoFront(ours);
  const series = [...groupBy(ours, ({ row }) => seriesName(row))].sort(([a], [b]) => byName(a, b));
  const devices = [...groupBy(theirs, ({ row }) => `${row.paper}, ${row.device}`)];
  const all = [...ours, ...theirs];
  return (theme) => ({
    data: [
      {
        type: "scatter",
        mode: front.length > MOST_NAMES ? "lines" : "text+lines",
        name: "Pareto front",
        x: front.map(({ x }) => x),
        y: front.map(({ y }) => y),
        text: front.map(({ row }) => lines([`${row.design}  `])),
        textposition: "bottom left",
        textfont: { size: 10, color: theme.muted },
        cliponaxis: false,
        line: { shape: "hv", color: theme.muted, width: 1.5, dash: "dot" },
        hoverinfo: "skip",
      },
      ...series.map(([name, group]) => ({
        ...markers(plain(name), group, settingsOf),
        customdata: group.map(({ row }) => runHref(row.id)),
        marker: {
          color: seriesColour(name),
          size: group.map((point) => (front.includes(point) ? 13 : 8)),
          symbol: group.map(({ row }) => (row.constant_time ? "circle" : "x")),
          opacity: 0.9,
          line: { color: theme.surface, width: 1 },
        },
      })),
      ...devices.map(([name, group], index) => ({
        ...markers(plain(name), group, paperSettings),
        marker: {
          color: PAPER_COLOUR,
          size: 10,
          symbol: PAPER_SYMBOLS[index % PAPER_SYMBOLS.length],
          line: { width: 1.5 },
        },
      })),
    ],
    layout: {
      height: 440,
      showlegend: true,
      xaxis: axis(
        theme,
        "Area (LUTs)",
        logTicks(
          all.map(({ x }) => x),
          0.3,
        ),
      ),
      yaxis: axis(theme, `Latency (${unitOf("latency_us", rows)})`, logTicks(all.map(({ y }) => y))),
    },
  });
}
