import type { Data } from "plotly.js";
import type { Timeline } from "../../api/types";
import { seriesColour } from "../../charts/colours";
import { type Draw, axis, rowAxis } from "../../charts/figure";
import { hover, plain } from "../../charts/text";
import { byName, groupBy, unique } from "../../lib/collections";
import { count } from "../../lib/format";

type Slot = Timeline["slots"][number];

const BAND = 0.8;

/** Operations overlap on a pipelined track. Each takes the first level of its track that is free when it starts. */
export function stackSlots(slots: readonly Slot[]): (Slot & { level: number; levels: number })[] {
  return [...groupBy(slots, ({ track }) => track).values()].flatMap((track) => {
    const freeAt: number[] = [];
    const placed = track
      .sort((a, b) => a.start - b.start)
      .map((slot) => {
        const free = freeAt.findIndex((cycle) => cycle <= slot.start);
        const level = free < 0 ? freeAt.length : free;
        freeAt[level] = slot.start + slot.cycles;
        return { ...slot, level };
      });
    return placed.map((slot) => ({ ...slot, levels: freeAt.length }));
  });
}

export function timelineChart({ slots, lower_bound, cycles: length }: Timeline): Draw {
  const tracks = unique(slots.map(({ track }) => track)).sort(byName);
  const byOp = [...groupBy(stackSlots(slots), ({ op }) => op)].sort(([a], [b]) => byName(a, b));
  return (theme) => ({
    data: byOp.map(
      ([op, group]) =>
        ({
          type: "bar",
          orientation: "h",
          name: plain(op),
          base: group.map(({ start }) => start),
          x: group.map(({ cycles }) => cycles),
          y: group.map(
            ({ track, level, levels }) => tracks.indexOf(track) + BAND * ((level + 0.5) / levels - 0.5),
          ),
          width: group.map(({ levels }) => BAND / levels),
          marker: {
            color: seriesColour(op),
            // An outline parts long operations, and keeps the shortest visible.
            line: {
              color: group.map(({ cycles }) => (cycles > length / 100 ? theme.surface : seriesColour(op))),
              width: 1,
            },
          },
          hoverinfo: "text",
          hovertext: group.map(({ track, start, cycles }) =>
            hover([op, track, `From cycle ${start}, for ${count(cycles, "cycle")}`]),
          ),
        }) as Data,
    ),
    layout: {
      height: 100 + 40 * tracks.length,
      barmode: "overlay",
      showlegend: true,
      xaxis: axis(theme, "cycles from the start of the block", { rangemode: "tozero" }),
      yaxis: rowAxis(theme, tracks.map(plain)),
      shapes: [
        {
          type: "line",
          x0: lower_bound,
          x1: lower_bound,
          yref: "paper",
          y0: 0,
          y1: 1,
          line: { color: theme.text, width: 1, dash: "dot" },
        },
      ],
    },
  });
}
