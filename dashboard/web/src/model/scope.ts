import type { Row } from "../api/types";
import { byName, firstOfEach, unique } from "../lib/collections";
import type { Option } from "../lib/option";
import { curveName } from "./curves";
import { ORIGINS, deviceName, flowName } from "./describe";
import { latest, oneSeed } from "./latest";
import { designName } from "./names";
import { MUL, leadsProtected, opOf, sameWork } from "./operations";
import { LOGIC_ONLY, ROUTED, type Unranked, isRouted, unranked } from "./routing";

/** What must be equal before results may be ranked together, beside their flow and device. */
export interface Subject {
  param: string;
  label: string;
  preferred: string;
  of: (row: Row) => string;
  name: (row: Row) => string;
}

export const CURVE: Subject = {
  param: "curve",
  label: "Curve",
  preferred: "P-256",
  of: (row) => row.curve_id ?? "",
  name: (row) => curveName(row) ?? "",
};
export const WIDTH: Subject = {
  param: "bits",
  label: "Width (bits)",
  preferred: "256",
  of: (row) => `${row.bits}`,
  name: (row) => `${row.bits}`,
};

export const ALL_DEVICES = "all";
export const MIXED_DEVICES =
  "These figures come from different devices, and are ranked together all the same.";
export const PREFERRED_DEVICE = "XC7Z020";

/** What a URL asks for. Null leaves the choice to the results at hand. */
export type Asked = Record<"value" | "flow" | "device" | "origin", string | null> & {
  op?: string;
  protect?: boolean;
  oldDelays?: boolean;
};

/** What a view shows while the URL says nothing. */
export interface Preferences {
  op?: string;
  /** Whether the rows of one flow are worth a view. Routed ones give way to logic-only ones if only those are. */
  enough?: (rows: readonly Row[]) => boolean;
}

export interface Scope {
  op: string;
  /** The operation that the view prefers, if `op` took its place for want of protected results. */
  insteadOf: string | null;
  protect: boolean;
  /** Whether any result is protected. */
  protectable: boolean;
  /** Results with old delays are shown apart from all others. `old` has those of this work and subject. */
  oldDelays: boolean;
  old: Row[];
  subject: Subject;
  value: string;
  name: string;
  values: Option[];
  flow: string;
  flows: Option[];
  /** The device that was routed on, or `ALL_DEVICES`. Null in the flows that take none. */
  device: string | null;
  devices: Option[];
  origin: string;
  /** The filters that the rows cannot tell of themselves, in words. */
  filters: string[];
  /** The measurements of this work, subject and origin, in every flow. */
  offered: Row[];
  /** Every measurement in scope, and the one that counts for each combination of settings. */
  all: Row[];
  rows: Row[];
  /** Empty outside the routed flow. */
  unranked: Unranked[];
  /** The routes of this work and subject, of every origin. */
  routes: Row[];
  /** The figures are logic only because too little has been routed. */
  awaitsRouting: boolean;
}

/** Whether figures that are not among the results come from the scope's flow and device. */
export function covers(
  { flow, device, oldDelays }: Scope,
  figures: Pick<Row, "flow" | "device" | "old_delays">,
): boolean {
  if (oldDelays !== !!figures.old_delays) return false;
  return figures.flow === flow && (device === null || [ALL_DEVICES, figures.device].includes(device));
}

function optionsOf(rows: readonly Row[], value: (row: Row) => string, label: (row: Row) => string): Option[] {
  return firstOfEach(rows, value)
    .map((row) => ({ value: value(row), label: label(row) }))
    .sort((a, b) => byName(a.value, b.value));
}

function pick(asked: string | null, preferred: string, options: readonly Option[]): string {
  return asked ?? (options.find(({ value }) => value === preferred) ?? options[0])?.value ?? preferred;
}

const severalDesigns = (rows: readonly Row[]) => unique(rows.map(designName)).length > 1;

/** `preferred`, unless protection is asked for and only other operations have it. */
function defaultOp(rows: readonly Row[], protect: boolean, preferred: string): string {
  const ops = unique(rows.filter((row) => protect && row.protect).map(opOf)).sort(byName);
  return ops.includes(preferred) ? preferred : (ops[0] ?? preferred);
}

/** Narrows results to one operation, subject, flow and device. Routed figures come first, where there are enough. */
export function scopeOf(
  everything: readonly Row[],
  subject: Subject,
  asked: Asked,
  preferences: Preferences = {},
): Scope {
  const { oldDelays = false } = asked;
  const { op: preferred = MUL, enough = severalDesigns } = preferences;
  const origin = asked.origin ?? "";
  const ofOrigin = (row: Row) => !origin || row.origin === origin;
  const op = asked.op ?? defaultOp(everything.filter(ofOrigin), !!asked.protect, preferred);
  const guarded = (row: Row) =>
    ofOrigin(row) && sameWork(row, { op, protect: true }) && [null, subject.of(row)].includes(asked.value);
  const protect = asked.protect ?? (leadsProtected(op) && everything.some(guarded));
  const results = everything.filter((row) => sameWork(row, { op, protect }));
  const values = optionsOf(results.filter(ofOrigin), subject.of, subject.name);
  const value = pick(asked.value, subject.preferred, values);
  const ofValue = results.filter((row) => subject.of(row) === value);
  const ofSubject = ofValue.filter((row) => !!row.old_delays === oldDelays);
  const offered = ofSubject.filter(ofOrigin);

  const on = (device: string | null) => (row: Row) => !device || [ALL_DEVICES, row.device].includes(device);
  const routes = offered.filter(({ flow }) => flow === ROUTED);
  const clocked = routes.filter(isRouted);
  const measured = optionsOf(offered, (row) => row.flow, flowName);
  const here = clocked.filter(on(asked.device));
  const leads =
    here.length > 0 && (enough(here) || !enough(offered.filter((row) => row.flow === LOGIC_ONLY)));
  const flow = pick(asked.flow, leads ? ROUTED : LOGIC_ONLY, measured);
  const routedFlow = { value: ROUTED, label: flowName({ flow: ROUTED, flow_label: "routed" }) };

  const devicesOf = (rows: Row[]) =>
    optionsOf(
      rows,
      (row) => row.device ?? "",
      (row) => deviceName(row) ?? "",
    );
  const device =
    flow === ROUTED
      ? pick(asked.device, PREFERRED_DEVICE, devicesOf(clocked.length > 0 ? clocked : routes))
      : null;
  const all = offered.filter((row) => row.flow === flow).filter(on(device));
  // A design that another origin has routed here is not waiting for a route.
  const known = () => ofSubject.filter((row) => ofOrigin(row) || (isRouted(row) && on(device)(row)));
  return {
    op,
    insteadOf: !asked.op && op !== preferred ? preferred : null,
    protect,
    protectable: everything.some((row) => row.protect),
    oldDelays,
    old: ofValue.filter((row) => row.old_delays && ofOrigin(row)),
    offered,
    subject,
    value,
    name: ofValue[0] ? subject.name(ofValue[0]) : value,
    values,
    flow,
    flows: [routedFlow, ...measured.filter((option) => option.value !== ROUTED)],
    device,
    devices: devicesOf(routes),
    origin,
    filters: Object.entries(ORIGINS).flatMap(([key, name]) =>
      key === origin ? `origin: ${name.toLowerCase()}` : [],
    ),
    all,
    rows: oneSeed(latest(all)),
    unranked: device === null ? [] : unranked(known(), on(device)),
    routes: ofSubject.filter(isRouted),
    awaitsRouting: flow === LOGIC_ONLY && (asked.flow === null || !ofSubject.some(isRouted)),
  };
}
