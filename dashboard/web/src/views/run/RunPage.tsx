import { useQuery } from "@tanstack/react-query";
import { useCountsXilinxCells } from "../../api/catalogue";
import { codeOf } from "../../api/client";
import { resultQuery } from "../../api/results";
import type { Result } from "../../api/types";
import { formatQuantity, sentences } from "../../lib/format";
import { curveName } from "../../model/curves";
import { flowName, workload } from "../../model/describe";
import { METRIC_KEYS } from "../../model/metrics";
import { designName } from "../../model/names";
import { opName } from "../../model/operations";
import { CYCLES_ONLY, missesHold } from "../../model/routing";
import { CoreDownload } from "../../results/CoreDownload";
import { EngineLoads } from "../../results/EngineLoads";
import { FlowNote } from "../../results/FlowNote";
import { DesignMarks, RouteMarks } from "../../results/Marks";
import { metricStats } from "../../results/metricStats";
import { ProvenanceCard } from "../../results/ProvenanceCard";
import { TimingBadge } from "../../results/TimingBadge";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { NotFound } from "../../ui/NotFound";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Stats } from "../../ui/Stats";
import { CriticalPath } from "./CriticalPath";
import { DeviceFit } from "./DeviceFit";
import { FloorplanCard } from "./FloorplanCard";
import { LeakageCard } from "./LeakageCard";
import { MeasureHere } from "./MeasureHere";
import { ModuleAreas } from "./ModuleAreas";
import { Phases } from "./Phases";
import { RecordedCard } from "./RecordedCard";
import { Reports } from "./Reports";
import { Routing } from "./Routing";
import "./run.css";
import { RunActions } from "./RunActions";
import { Schedule } from "./Schedule";

function Figures({ result }: { result: Result }) {
  const { kind, divider_luts, constant_time, table_registers, table_bytes, load_cycles } = result;
  const stats = metricStats(result, METRIC_KEYS);
  if (divider_luts) stats.push({ label: "Dividers’ share of area", value: divider_luts, unit: "LUTs" });
  if (table_registers) {
    const unit = `registers, ${formatQuantity(table_bytes, "bytes")}`;
    stats.push({ label: "Fixed-base table", value: table_registers, unit });
  }
  if (load_cycles) stats.push({ label: "Loading the program", value: load_cycles, unit: "cycles" });
  const note = sentences(
    `An op is one ${kind === "multiplier" ? "modular product" : opName(result)}.`,
    !constant_time && "Cycles are the mean over the scalars tried.",
    !!result.interleaved && "The interval and the throughputs are for several jobs interleaved in an engine.",
    result.fell_back && "Its one program does not fit, so it ran as several jobs, whose cycles are summed.",
  );
  return (
    <Card title="Figures" note={note}>
      <Stats items={stats} />
      <FlowNote flow={result.flow} />
    </Card>
  );
}

function Run({ result }: { result: Result }) {
  const { variant, kind, unrouted } = result;
  const xilinx = useCountsXilinxCells();
  const lead = (
    <>
      {[curveName(result), workload(result), variant, `flow ${flowName(result)}`].filter(Boolean).join(" · ")}{" "}
      {kind !== "multiplier" && <TimingBadge row={result} />}
      <DesignMarks row={result} />
      <RouteMarks row={result} />
    </>
  );
  return (
    <Page title={designName(result)} lead={lead} actions={<RunActions result={result} />}>
      {unrouted && (
        <Notice tone="warn">
          <strong>This design did not route</strong>, so it has no routed area or clock: {unrouted}
        </Notice>
      )}
      {missesHold(result) && (
        <Notice tone="warn">
          <strong>This route misses hold</strong>, so it works at no clock and is never ranked. Route it with
          another seed.
        </Notice>
      )}
      {result.old_delays && (
        <Notice tone="warn">
          <strong>This result has old delays.</strong> An earlier release timed it with the router’s
          placeholders, so its clock is too high, and it is never ranked with today’s.{" "}
          <MeasureHere result={result} /> for a corrected one.
        </Notice>
      )}
      <Figures result={result} />
      {kind !== "multiplier" && (
        <Card title="Its core">
          <CoreDownload id={result.id} />
        </Card>
      )}
      {result.flow === CYCLES_ONLY && <RecordedCard result={result} />}
      <Routing result={result} />
      {result.detail.floorplan && (
        <div className="columns">
          <FloorplanCard result={result} />
          <CriticalPath result={result} />
        </div>
      )}
      <Schedule result={result} />
      {kind === "engine" && <LeakageCard result={result} />}
      <div className="columns">
        <Phases result={result} />
        <ModuleAreas result={result} />
        {!result.detail.floorplan && <CriticalPath result={result} />}
        {kind === "cluster" && <EngineLoads result={result} />}
        <ProvenanceCard result={result} />
        <Reports result={result} />
      </div>
      {result.luts !== null && xilinx(result.flow) && <DeviceFit result={result} />}
    </Page>
  );
}

/** `asked` is the id as the address has it. */
export function RunPage({ asked }: { asked: string }) {
  const query = useQuery(resultQuery(Number(asked)));
  // This comes first, since the query still holds a run that has been deleted.
  if (codeOf(query.error) === "not-found") {
    return (
      <Page title="Not found">
        <NotFound what={`run ${asked}`} />
      </Page>
    );
  }
  return (
    <Loaded query={query} what={`run ${asked}`}>
      {(result) => <Run result={result} />}
    </Loaded>
  );
}
