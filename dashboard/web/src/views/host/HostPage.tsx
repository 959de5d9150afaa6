import { useCatalogue } from "../../api/catalogue";
import { useHostResults, useImport } from "../../api/results";
import type { HostResult } from "../../api/types";
import { count, formatTime } from "../../lib/format";
import { useUrlState } from "../../lib/useUrlState";
import { ORIGINS } from "../../model/describe";
import { ExchangeButtons, type Importer } from "../../results/Exchange";
import { Empty } from "../../ui/Empty";
import { Select } from "../../ui/fields";
import { Loaded } from "../../ui/Loaded";
import { NotFound } from "../../ui/NotFound";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { hostSource } from "./hostCharts";
import { HostRun } from "./HostRun";

function Benchmarks({ results }: { results: HostResult[] }) {
  const url = useUrlState();
  const asked = url.text("run");
  const shown = asked ? results.find(({ id }) => `${id}` === asked) : results[0];
  if (asked && !shown)
    return <NotFound what={`host benchmark ${asked}`} href="/host" label="See the latest" />;
  if (!shown) {
    return (
      <Empty
        title="No host benchmark has been run"
        actions={<pre className="wrap">curvebench bench-host --engine qpipe-x1-256</pre>}
      >
        It measures wall-clock time, so it runs from the command line, on an otherwise idle machine. Its
        result then shows here. The C benchmark’s JSON can be imported.
      </Empty>
    );
  }
  const options = results.map((result) => ({
    value: `${result.id}`,
    label: `${hostSource(result)} · ${ORIGINS[result.origin]}, ${formatTime(result.measured_at)}`,
  }));
  return (
    <>
      <div className="card">
        <Select
          label="Benchmark"
          value={`${shown.id}`}
          options={options}
          onChange={(run) => url.set({ run })}
        />
      </div>
      <HostRun key={shown.id} result={shown} />
    </>
  );
}

function Imported({ importer: { data, error } }: { importer: Importer }) {
  if (error) return <Notice tone="bad">Nothing was imported: {error.message}</Notice>;
  if (!data) return null;
  const hosts = data.added + data.duplicates - data.ids.length;
  return (
    <Notice tone={hosts > 0 ? "good" : "warn"}>
      The file holds {count(hosts, "host benchmark")}. Imported {count(data.added, "new result")};{" "}
      {data.duplicates} already here.
    </Notice>
  );
}

export function HostPage() {
  const importer = useImport(useCatalogue().data?.limits.import_bytes ?? Infinity);
  return (
    <Page
      title="Host benchmarks"
      lead="What a program on the host gets from the cluster, and what holds it back."
      actions={<ExchangeButtons importer={importer} />}
    >
      <Imported importer={importer} />
      <Loaded query={useHostResults()} what="the host benchmarks">
        {(results) => <Benchmarks results={results} />}
      </Loaded>
    </Page>
  );
}
