import { useMemo } from "react";
import type { Row } from "../api/types";
import { byName, firstOfEach, unique } from "../lib/collections";
import { useUrlState } from "../lib/useUrlState";
import { flowName } from "../model/describe";
import { latest } from "../model/latest";
import type { Option } from "../ui/fields";

/** What must be equal before results may be ranked together, beside their flow. */
export interface Subject {
  param: string;
  label: string;
  preferred: string;
  of: (row: Row) => string;
}

export const CURVE: Subject = {
  param: "curve",
  label: "Curve",
  preferred: "P-256",
  of: (row) => row.curve ?? "",
};
export const WIDTH: Subject = {
  param: "bits",
  label: "Width (bits)",
  preferred: "256",
  of: (row) => `${row.bits}`,
};

export interface Scope {
  subject: Subject;
  value: string;
  values: string[];
  flow: string;
  flows: Option[];
  origin: string;
  /** Every measurement in scope, and the most recent of each combination of settings. */
  all: Row[];
  rows: Row[];
}

function pick(asked: string | null, preferred: string, present: readonly string[]): string {
  return asked ?? (present.includes(preferred) ? preferred : (present[0] ?? preferred));
}

/** Narrows results to the one subject and the one flow that the URL names. No view ranks across either. */
export function useScope(results: readonly Row[], subject: Subject): Scope {
  const url = useUrlState();
  const [askedValue, askedFlow, origin] = [
    url.text(subject.param),
    url.text("flow"),
    url.text("origin") ?? "",
  ];
  return useMemo(() => {
    const offered = results.filter((row) => !origin || row.origin === origin);
    const values = unique(offered.map(subject.of)).sort(byName);
    const value = pick(askedValue, subject.preferred, values);
    const ofSubject = offered.filter((row) => subject.of(row) === value);
    const flows = firstOfEach(ofSubject, (row) => row.flow).map((row) => ({
      value: row.flow,
      label: flowName(row),
    }));
    flows.sort((a, b) => byName(a.value, b.value));
    const flow = pick(
      askedFlow,
      "xc7",
      flows.map((option) => option.value),
    );
    const all = ofSubject.filter((row) => row.flow === flow);
    return { subject, value, values, flow, flows, origin, all, rows: latest(all) };
  }, [results, subject, askedValue, askedFlow, origin]);
}
