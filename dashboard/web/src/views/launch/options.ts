import type { Catalogue } from "../../api/types";
import { groupBy, unique } from "../../lib/collections";
import { count, formatNumber } from "../../lib/format";
import { methodName } from "../../model/describe";
import { SPECIAL_PRIME, engineOf } from "../../model/names";
import type { SetName, Sets } from "./useDraft";

export interface Choice {
  value: string;
  label?: string;
  detail?: string;
  /** Its other names, and what sets it apart. */
  tags?: string[];
  /** Why the choice makes no job with the rest of the draft. */
  impossible?: string;
}

type Offer = Pick<
  Catalogue,
  | "engines"
  | "clusters"
  | "multipliers"
  | "ops"
  | "curves"
  | "coords"
  | "methods"
  | "programs"
  | "flows"
  | "devices"
  | "aliases"
  | "formulas"
>;

const PLUGIN = "plug-in";

/** The first reason, if every pairing has one. */
function allImpossible(reasons: (string | null | undefined)[]): string | undefined {
  return reasons.every(Boolean) ? (reasons[0] ?? undefined) : undefined;
}

/** What each set may hold. The server's plan has the last word on combinations of more than two settings. */
export function choicesOf(offer: Offer, sets: Sets): Record<SetName, Choice[]> {
  const engineNamed = (name: string) => offer.engines.find((engine) => engine.name === name);
  const listed = (name: string) => offer.clusters.find((cluster) => cluster.name === name);
  const members = sets.clusters.flatMap((name) => listed(name)?.engines ?? engineOf(name));
  const chosen = [...sets.engines, ...members].map(engineNamed);
  const widths = chosen.map((engine) => engine?.bits ?? Infinity);
  const added = sets.clusters.filter((name) => !listed(name) && engineNamed(engineOf(name)));
  const refusal = (curve: string) =>
    allImpossible(
      chosen.map((engine) =>
        engine?.only_curves?.includes(curve) === false ? `${engine.name} is built for another prime` : null,
      ),
    );
  const tags = (name: string) => {
    const engine = engineNamed(engineOf(name));
    return [
      ...Object.entries(offer.aliases ?? {}).flatMap(([alias, design]) => (design === name ? alias : [])),
      ...(engine?.plugin ? [PLUGIN] : []),
      ...(engine?.only_curves ? [SPECIAL_PRIME] : []),
    ];
  };
  const widest = widths.length > 0 ? Math.max(...widths) : Infinity;
  const reason = (coords: string, method: string) =>
    offer.programs.find((program) => program.coords === coords && program.method === method)?.reason;
  const isPublic = (op: string) => offer.ops.some(({ name, secret }) => name === op && !secret);
  const contents = (engines: string[]) =>
    [...groupBy(engines, String)]
      .map(([name, { length }]) => (length > 1 ? `${length} × ${name}` : name))
      .join(", ");

  return {
    engines: offer.engines.map(({ name, lanes, bits, divider }) => ({
      value: name,
      detail: `${count(lanes, "lane")}, ${bits} bits${divider ? "" : ", no divider"}`,
      tags: tags(name),
    })),
    clusters: [
      ...offer.clusters.map(({ name, engines }) => ({
        value: name,
        detail: contents(engines),
        tags: tags(name),
      })),
      ...added.map((name) => ({ value: name, detail: name.replace("*", " × "), tags: tags(name) })),
    ],
    multipliers: offer.multipliers.map(({ name, paper, summary }) => ({
      value: name,
      detail: `${paper}. ${summary}`,
    })),
    bits: unique(offer.engines.map(({ bits }) => bits))
      .sort((a, b) => a - b)
      .map((bits) => ({ value: `${bits}`, label: `${bits} bits` })),
    ops: offer.ops.map(({ name, title, curve }) => ({
      value: name,
      detail: `${title}${curve ? `, always on ${curve}` : ""}`,
    })),
    protect: [
      { value: "false", label: "unprotected" },
      {
        value: "true",
        label: "protected",
        detail: "Blinded and masked, as exports and the API are by default",
        impossible: allImpossible(
          sets.ops.map((op) => (isPublic(op) ? "No chosen operation has a secret" : null)),
        ),
      },
    ],
    curves: offer.curves.map(({ name, bits }) => ({
      value: name,
      detail: `${bits} bits`,
      impossible:
        bits > widest ? `Needs ${bits} bits; the widest chosen engine has ${widest}` : refusal(name),
    })),
    coords: offer.coords.map((value) => ({
      value,
      tags: offer.formulas?.includes(value) ? [PLUGIN] : [],
      impossible: allImpossible(sets.methods.map((method) => reason(value, method))),
    })),
    methods: offer.methods.map((value) => ({
      value,
      label: methodName(value),
      impossible: allImpossible(sets.coords.map((coords) => reason(coords, value))),
    })),
    randomise: [
      { value: "false", label: "plain" },
      { value: "true", label: "randomised", detail: "A random Z for each job" },
    ],
    flows: offer.flows.map(({ name, label, summary, missing }) => ({
      value: name,
      label: label ? `${name} (${label})` : name,
      detail: summary,
      impossible: missing ?? undefined,
    })),
    devices: offer.devices
      .filter(({ routable }) => routable)
      .map(({ name, luts, dsps }) => ({
        value: name,
        detail: `${formatNumber(luts)} LUTs, ${count(dsps, "DSP")}`,
      })),
  };
}
