import { useQuery } from "@tanstack/react-query";
import { useCountsXilinxCells } from "../../api/catalogue";
import { resultQuery } from "../../api/results";
import type { Result } from "../../api/types";
import { flowName, workload } from "../../model/describe";
import { METRIC_KEYS } from "../../model/metrics";
import { EngineLoads } from "../../results/EngineLoads";
import { FlowNote } from "../../results/FlowNote";
import { metricStats } from "../../results/metricStats";
import { ProvenanceCard } from "../../results/ProvenanceCard";
import { TimingBadge } from "../../results/TimingBadge";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Stats } from "../../ui/Stats";
import { CriticalPath } from "./CriticalPath";
import { DeviceFit } from "./DeviceFit";
import { ModuleAreas } from "./ModuleAreas";
import { Phases } from "./Phases";
import { Reports } from "./Reports";
import { RunActions } from "./RunActions";
import { Schedule } from "./Schedule";

function Run({ result }: { result: Result }) {
  const { curve, variant, kind, divider_luts, constant_time } = result;
  const xilinx = useCountsXilinxCells();
  const lead = (
    <>
      {[curve, workload(result), variant, `flow ${flowName(result)}`].filter(Boolean).join(" · ")}{" "}
      {kind !== "multiplier" && <TimingBadge row={result} />}
    </>
  );
  const stats = metricStats(result, METRIC_KEYS);
  if (divider_luts) stats.push({ label: "Dividers’ share of area", value: divider_luts, unit: "LUTs" });
  const operation = kind === "multiplier" ? "modular product" : "scalar multiplication";
  return (
    <Page title={result.design} lead={lead} actions={<RunActions result={result} />}>
      <Card
        title="Figures"
        note={`An op is one ${operation}.${constant_time ? "" : " Cycles are the mean over the scalars tried."}`}
      >
        <Stats items={stats} />
        <FlowNote flow={result.flow} />
      </Card>
      <Schedule result={result} />
      <div className="columns">
        <Phases result={result} />
        <ModuleAreas result={result} />
        <CriticalPath result={result} />
        {result.luts !== null && xilinx(result.flow) && <DeviceFit result={result} />}
        {kind === "cluster" && <EngineLoads result={result} />}
        <ProvenanceCard result={result} />
        <Reports result={result} />
      </div>
    </Page>
  );
}

export function RunPage({ id }: { id: number }) {
  return (
    <Loaded query={useQuery(resultQuery(id))} what={`run ${id}`}>
      {(result) => <Run result={result} />}
    </Loaded>
  );
}
