import type { HostBatch, HostResult } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import { isImported } from "../../model/names";
import { ProvenanceCard } from "../../results/ProvenanceCard";
import { Card } from "../../ui/Card";
import { type Column, DataTable } from "../../ui/DataTable";
import { Notice } from "../../ui/Notice";
import { Stats } from "../../ui/Stats";
import { busAccesses } from "./ceilings";
import { CeilingsCard } from "./CeilingsCard";
import { hostSource, latencyChart, splitChart, throughputChart } from "./hostCharts";

const BATCH: Column<HostBatch> = { id: "batch", label: "Batch", unit: "jobs", value: (row) => row.batch };

const COUNTS: Column<HostBatch>[] = [
  BATCH,
  {
    id: "busy",
    label: "Engines busy",
    unit: "%",
    value: ({ busy_share }) => (busy_share == null ? null : 100 * busy_share),
  },
  { id: "cycles", label: "Cluster", unit: "cycles/op", value: (row) => row.cycles_per_op },
  { id: "words", label: "Link", unit: "words/op", value: (row) => row.words_per_op },
  { id: "accesses", label: "Bus", unit: "accesses/op", value: (row) => busAccesses(row) },
  { id: "loads", label: "Loads", unit: "words", value: (row) => row.load_words },
  { id: "cpu", label: "Host CPU", unit: "µs/op", value: (row) => row.host_cpu_us_per_op },
];

const COLUMNS: Column<HostBatch>[] = [
  BATCH,
  { id: "ops", label: "Throughput", unit: "ops/s", value: (row) => row.ops_per_s },
  { id: "median", label: "Median", unit: "ms", value: (row) => row.median_ms },
  { id: "p99", label: "99th pct.", unit: "ms", value: (row) => row.p99_ms },
  { id: "host", label: "Host", unit: "%", value: (row) => 100 * row.host_share },
  { id: "link", label: "Link", unit: "%", value: (row) => 100 * row.link_share },
  { id: "engine", label: "Engine", unit: "%", value: (row) => 100 * row.engine_share },
];

export function HostRun({ result }: { result: HostResult }) {
  const source = hostSource(result);
  const rates = result.batches.map((batch) => batch.ops_per_s);
  return (
    <>
      {isImported(result) && <Notice tone="warn">This benchmark was imported from a file.</Notice>}
      <div className="columns">
        <CeilingsCard result={result} />
        <Card title="Counts" note="These do not rest on the speed of a simulator.">
          <DataTable label="Counts" name="counts" rows={result.batches} columns={COUNTS} />
        </Card>
      </div>
      {result.link === "simulated" && (
        <Notice tone="info">
          Simulated: those below are the times of the simulator on a CPU, and say nothing of an FPGA’s speed.
        </Notice>
      )}
      <div className="columns three">
        <ChartCard
          title="Throughput"
          note="Wall clock. Higher is better."
          source={source}
          draw={throughputChart(result)}
        />
        <ChartCard
          title="Latency"
          note="Wall clock. Lower is better."
          source={source}
          draw={latencyChart(result)}
        />
        <ChartCard
          title="Where the time goes"
          note="Host software, link and engine."
          source={source}
          draw={splitChart(result)}
        />
      </div>
      <div className="columns">
        <Card title="Figures">
          <Stats
            items={[
              {
                label: "Highest throughput",
                value: rates.length > 0 ? Math.max(...rates) : null,
                unit: `ops/s, ${result.link}`,
              },
              { label: "OpenSSL in software, same run", value: result.openssl_ops_per_s, unit: "ops/s" },
            ]}
          />
          <DataTable label="Batches" name="table" rows={result.batches} columns={COLUMNS} />
        </Card>
        <ProvenanceCard result={result} />
      </div>
    </>
  );
}
