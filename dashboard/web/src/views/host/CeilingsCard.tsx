import { useQuery } from "@tanstack/react-query";
import { resultsQuery } from "../../api/results";
import type { HostBatch, HostResult } from "../../api/types";
import { formatNumber } from "../../lib/format";
import { useUrlState } from "../../lib/useUrlState";
import { Card } from "../../ui/Card";
import { LimitField, Select } from "../../ui/fields";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Stats } from "../../ui/Stats";
import { LINKS, LINK_NAMES, accessesOf, ceilings, fullest, limit, linkOf, routeOf } from "./ceilings";

const UNROUTED_MHZ = 100;

interface Props {
  result: HostResult;
  batch: HostBatch;
}

function Estimate({ result, batch, route }: Props & { route: ReturnType<typeof routeOf> }) {
  const url = useUrlState();
  const link = url.oneOf("link", LINK_NAMES, linkOf(result) ?? "axi");
  const [givenNs, givenMhz] = [url.number("ns"), url.number("mhz")];
  const usualMhz = route?.fmax_mhz ?? UNROUTED_MHZ;
  const [ns, mhz] = [givenNs ?? LINKS[link].ns, givenMhz ?? usualMhz];
  const accesses = accessesOf(result, batch, link);
  const all = ceilings(batch, mhz, accesses, ns);
  const lowest = limit(all);
  const usualClock = route
    ? `as ${route.design} routes on the ${route.device}`
    : "assumed, as it has no route";
  return (
    <>
      <div className="row">
        <Select
          label="Link"
          value={link}
          options={LINK_NAMES.map((value) => ({ value, label: LINKS[value].label }))}
          onChange={(chosen) => url.set({ link: chosen, ns: null })}
        />
        <LimitField
          label={`Time for ${LINKS[link].access}, ns`}
          value={givenNs}
          placeholder={formatNumber(LINKS[link].ns)}
          onChange={(value) => url.set({ ns: value })}
        />
        <LimitField
          label="Clock, MHz"
          value={givenMhz}
          placeholder={formatNumber(usualMhz)}
          onChange={(value) => url.set({ mhz: value })}
        />
      </div>
      <Stats
        items={all.map(({ part, opsPerS }) => ({
          label: `The ${part}`,
          value: opsPerS,
          unit: "ops/s at most",
          missing: "unknown",
        }))}
      />
      <Notice tone="info">
        {lowest
          ? `Estimate: about ${formatNumber(lowest.opsPerS)} ops/s, limited by the ${lowest.part}.`
          : "There is no estimate while a ceiling is unknown. The time and the clock must be above 0."}
      </Notice>
      <p className="muted small">
        From the batch of {batch.batch}. The clock is {formatNumber(mhz)} MHz,{" "}
        {givenMhz === null ? usualClock : "as you gave it"}. An op takes the link {formatNumber(accesses)}{" "}
        times {formatNumber(ns)} ns{givenNs === null && link !== "serial" && ", a time that is assumed"}. The
        processor is that of the machine that ran the benchmark.
      </p>
    </>
  );
}

function Estimated(props: Props) {
  return (
    <Card title="Ceilings" note="An estimate of what a board would give. No board ran this.">
      <Loaded query={useQuery(resultsQuery())} what="the routed clocks">
        {(rows) => <Estimate {...props} route={routeOf(props.result.design, rows)} />}
      </Loaded>
    </Card>
  );
}

export function CeilingsCard({ result }: { result: HostResult }) {
  if (result.link === "board") {
    const best = [...result.batches].sort((a, b) => b.ops_per_s - a.ops_per_s).at(0);
    return (
      <Card title="Measured rate" note="A board ran this, so there is no need of an estimate.">
        <Stats
          items={[
            { label: "By the wall clock", value: best?.ops_per_s, unit: "ops/s" },
            {
              label: "Engines busy",
              value: best?.busy_share == null ? null : 100 * best.busy_share,
              unit: "%",
            },
          ]}
        />
      </Card>
    );
  }
  const batch = fullest(result);
  if (batch) return <Estimated result={result} batch={batch} />;
  return (
    <Notice tone="info">
      This run has no counts of cycles, words or CPU time. Run it again for its ceilings.
    </Notice>
  );
}
