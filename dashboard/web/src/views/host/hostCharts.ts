import type { Data } from "plotly.js";
import type { HostBatch, HostResult } from "../../api/types";
import { seriesColour } from "../../charts/colours";
import { type Draw, type Figure, axis } from "../../charts/figure";
import { hover } from "../../charts/text";
import { formatQuantity } from "../../lib/format";
import { withOrigin } from "../../model/names";
import { MUL } from "../../model/operations";

type Series = [name: string, value: (batch: HostBatch) => number];

const HOSTS = { python: "Python", c: "C driver", openssl: "OpenSSL provider" };

export function hostSource(result: HostResult): string {
  const { design, curve, link, host, ops = [MUL], provenance, origin } = result;
  const work = `${result.protected ? "protected " : ""}${ops.join(" + ")}`;
  const where = link === "board" ? "on a board" : "simulated";
  const who = host ? HOSTS[host] : (provenance.flags.host ?? HOSTS.python);
  return [withOrigin(design, { origin }), curve, work, where, who].join(", ");
}

/** Bars for each batch size. */
function byBatch(
  result: HostResult,
  unit: string,
  series: Series[],
  layout: Partial<Figure["layout"]> = {},
): Draw {
  const { batches } = result;
  const data = series.map(([name, value]): Data => ({
    type: "bar",
    name,
    x: batches.map(({ batch }) => `${batch}`),
    y: batches.map(value),
    marker: { color: seriesColour(name) },
    hoverinfo: "text",
    hovertext: batches.map((batch) =>
      hover([
        `${name}: ${formatQuantity(value(batch), unit)}`,
        `${batch.jobs} jobs in batches of ${batch.batch}`,
        hostSource(result),
      ]),
    ),
  }));
  return (theme) => ({
    data,
    layout: {
      height: 300,
      showlegend: series.length > 1,
      xaxis: axis(theme, "Batch size (jobs)", { type: "category" }),
      yaxis: axis(theme, unit, { rangemode: "tozero", tickformat: ",~r" }),
      ...layout,
    },
  });
}

export const throughputChart = (result: HostResult) =>
  byBatch(result, "ops/s", [["Throughput", (batch) => batch.ops_per_s]]);

export const latencyChart = (result: HostResult) =>
  byBatch(result, "ms", [
    ["Median", (batch) => batch.median_ms],
    ["99th percentile", (batch) => batch.p99_ms],
  ]);

export const splitChart = (result: HostResult) =>
  byBatch(
    result,
    "% of wall-clock time",
    [
      ["Host", (batch) => 100 * batch.host_share],
      ["Link", (batch) => 100 * batch.link_share],
      ["Engine", (batch) => 100 * batch.engine_share],
    ],
    { barmode: "stack" },
  );
