import { type FormEvent, useState } from "react";
import { useLocation } from "wouter";
import { operationNamed } from "../../api/operations";
import { useLaunch, usePlan } from "../../api/queue";
import type { BenchRequest, Catalogue } from "../../api/types";
import { useLaunchError } from "../../jobs/useLaunchError";
import { count, formatNumber } from "../../lib/format";
import { opOf } from "../../model/operations";
import { Card } from "../../ui/Card";
import { Failure } from "../../ui/Failure";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { OnceButton } from "../../ui/OnceButton";
import { LeftOut } from "./LeftOut";
import type { Draft } from "./useDraft";

function whatIsMissing({ sets, spec, needsCurve, routedFlow, seedsProblem }: Draft): string | undefined {
  const designs = sets.engines.length + sets.clusters.length;
  if (designs + sets.multipliers.length === 0) return "Choose an engine, a cluster or a bare multiplier.";
  if (designs > 0 && sets.ops.length === 0) return "Choose an operation.";
  if (designs > 0 && needsCurve && !spec.curves?.length) return "Choose a curve.";
  if (sets.multipliers.length > 0 && sets.bits.length === 0)
    return "Choose a width for the bare multipliers.";
  if (routedFlow && sets.devices.length === 0) return "Choose a device to route on.";
  if (seedsProblem) return "Correct the route seeds.";
  return sets.flows.length === 0 ? "Choose a flow." : undefined;
}

/** A protected job is randomised anyway, and keeps its comb. */
function losesComb(job: BenchRequest): boolean {
  const otherCoords = !!job.coords && job.coords !== "complete";
  const chosen = otherCoords || !!job.method || (!!job.randomise && !job.protect);
  return chosen && !!operationNamed(opOf(job))?.fixed_base;
}

/** The job count comes first: nothing can be launched until the server has planned this very draft. */
export function PlanPanel({ draft, catalogue }: { draft: Draft; catalogue: Catalogue }) {
  const [, navigate] = useLocation();
  const [name, setName] = useState("");
  const missing = whatIsMissing(draft);
  const planning = usePlan(draft.spec, catalogue.flows, !missing);
  const launch = useLaunch();
  const plan = missing ? undefined : planning.data;
  const jobs = plan?.jobs.length ?? 0;
  const [first, ...others] = [...draft.sets.engines, ...draft.sets.clusters, ...draft.sets.multipliers];
  const suggested = first && others.length > 0 ? `${first} and ${others.length} more` : (first ?? "sweep");
  const spec = { ...draft.spec, name: name.trim() || suggested };
  const failure = useLaunchError(launch, spec, jobs, catalogue);
  const routes = plan?.jobs.some(({ flow }) => flow === draft.routedFlow?.name);
  const combless = plan?.jobs.filter(losesComb).length ?? 0;

  function submit(event: FormEvent) {
    event.preventDefault();
    launch.start(spec, ({ id }) => navigate(`/queue?sweep=${id}`));
  }

  return (
    <Card title="This sweep">
      <div aria-live="polite">
        <div className="job-count">
          {plan || missing ? count(jobs, "job") : planning.error ? "No jobs" : "Counting…"}
        </div>
        <p className="muted small">
          {missing ??
            `They run ${catalogue.link === "board" ? "on the board" : "in simulation"}, and finished work is reused. A sweep takes at most ${formatNumber(catalogue.limits.jobs_per_sweep)} combinations.`}
        </p>
      </div>
      {draft.routedFlow?.missing ? (
        <Notice tone="warn">{draft.routedFlow.missing}</Notice>
      ) : (
        routes && (
          <Notice tone="info">
            Routing takes minutes for each design, device and seed, and up to an hour for a large design. The
            queue shows its progress and can cancel it.
          </Notice>
        )
      )}
      {combless > 0 && (
        <Notice tone="warn">
          Without the fixed-base comb, and so several times slower: {count(combless, "job")} of key generation
          or signing. The comb runs in complete coordinates, with no method or randomisation chosen.
        </Notice>
      )}
      {!missing && <ErrorNotice error={planning.error} />}
      <Failure what="Nothing was launched" error={failure} />
      <form className="stack tight" onSubmit={submit}>
        <label className="field">
          <span>Sweep name</span>
          <input
            type="text"
            maxLength={100}
            placeholder={suggested}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <OnceButton
          className="button primary large"
          disabled={jobs === 0 || planning.isPlaceholderData || launch.isPending}
        >
          {jobs > 0 ? `Launch ${count(jobs, "job")}` : "Launch"}
        </OnceButton>
      </form>
      {plan && <LeftOut impossible={plan.impossible} />}
    </Card>
  );
}
