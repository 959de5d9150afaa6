import { type FormEvent, useState } from "react";
import { useLocation } from "wouter";
import { useLaunch, usePlan } from "../../api/queue";
import type { Catalogue } from "../../api/types";
import { count, formatNumber } from "../../lib/format";
import { Card } from "../../ui/Card";
import { ErrorNotice } from "../../ui/Notice";
import { LeftOut } from "./LeftOut";
import type { Draft } from "./useDraft";

function whatIsMissing({ sets, spec }: Draft): string | undefined {
  const designs = sets.engines.length + sets.clusters.length;
  if (designs + sets.multipliers.length === 0) return "Choose an engine, a cluster or a bare multiplier.";
  if (designs > 0 && !spec.curves?.length) return "Choose a curve.";
  if (sets.multipliers.length > 0 && sets.bits.length === 0)
    return "Choose a width for the bare multipliers.";
  return sets.flows.length === 0 ? "Choose a flow." : undefined;
}

/** The job count comes first: nothing can be launched until the server has planned this very draft. */
export function PlanPanel({ draft, catalogue }: { draft: Draft; catalogue: Catalogue }) {
  const [, navigate] = useLocation();
  const [name, setName] = useState("");
  const missing = whatIsMissing(draft);
  const planning = usePlan(draft.spec, !missing);
  const launch = useLaunch();
  const plan = missing ? undefined : planning.data;
  const jobs = plan?.jobs.length ?? 0;
  const [first, ...others] = [...draft.sets.engines, ...draft.sets.clusters, ...draft.sets.multipliers];
  const suggested = first && others.length > 0 ? `${first} and ${others.length} more` : (first ?? "sweep");

  function submit(event: FormEvent) {
    event.preventDefault();
    launch.mutate(
      { ...draft.spec, name: name.trim() || suggested },
      { onSuccess: ({ id }) => navigate(`/queue?sweep=${id}`) },
    );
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
      <ErrorNotice error={planning.error ?? launch.error} />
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
        <button
          className="button primary large"
          disabled={jobs === 0 || planning.isPlaceholderData || launch.isPending}
        >
          {jobs > 0 ? `Launch ${count(jobs, "job")}` : "Launch"}
        </button>
      </form>
      {plan && <LeftOut impossible={plan.impossible} />}
    </Card>
  );
}
