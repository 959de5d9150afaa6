import type { Sweep } from "../../api/types";
import { count } from "../../lib/format";
import { total, unfinished } from "../../model/jobs";

const STATES = ["done", "failed", "cancelled", "running", "queued"] as const;

export function SweepProgress({ sweep }: { sweep: Sweep }) {
  const present = STATES.filter((state) => sweep.counts[state]);
  const text = `${count(total(sweep), "job")}: ${present.map((state) => `${sweep.counts[state]} ${state}`).join(", ")}`;
  return (
    <>
      <div
        className="meter"
        role="progressbar"
        aria-label="Jobs finished"
        aria-valuemax={total(sweep)}
        aria-valuenow={total(sweep) - unfinished(sweep)}
      >
        {present.map((state) => (
          <span key={state} className={state} style={{ flex: sweep.counts[state] }} />
        ))}
      </div>
      <span className="muted small">{text}</span>
    </>
  );
}
