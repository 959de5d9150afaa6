import type { PathStep } from "../../api/types";

export interface Stage extends PathStep {
  cells: number;
  delay_ns: number;
}

/** Joins consecutive steps of one kind and place, so that a carry chain is one row. */
export function pathStages(path: readonly PathStep[]): Stage[] {
  const stages: Stage[] = [];
  for (const step of path) {
    const last = stages.at(-1);
    const joined = last?.kind === step.kind && last.cell === step.cell ? stages.pop() : undefined;
    const delay_ns = step.arrival_ns - (stages.at(-1)?.arrival_ns ?? 0);
    stages.push({ ...step, cells: 1 + (joined?.cells ?? 0), delay_ns });
  }
  return stages;
}
