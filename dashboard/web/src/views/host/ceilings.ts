import type { HostBatch, HostResult, Row } from "../../api/types";
import { engineOf, isImported } from "../../model/names";
import { isRouted, works } from "../../model/routing";

export interface LinkKind {
  label: string;
  /** What one access is, as in "Time for a word". */
  access: string;
  /** The time for one that stands until the user gives their own. */
  ns: number;
  /** For each op. Null where the run did not count its words. */
  accesses: (batch: HostBatch) => number | null;
}

/** For each op: by default, as the run counted them. */
export function busAccesses(batch: HostBatch, perWord = batch.bus_accesses_per_word): number | null {
  return batch.words_per_op == null || perWord == null ? null : perWord * batch.words_per_op;
}

/** The most accesses that the driver takes for a word. */
const bus = (perWord: number) => (batch: HostBatch) => busAccesses(batch, perWord);

/** The line is duplex, so only the busier direction counts. */
function busierWay({ words_per_op: words, sent_words_per_op: sent }: HostBatch): number | null {
  return words == null || sent == null ? null : Math.max(sent, words - sent);
}

export const LINKS = {
  serial: { label: "Serial", access: "a word", ns: 50_000, accesses: busierWay },
  axi: { label: "AXI", access: "an access", ns: 150, accesses: bus(1.2) },
  portals: { label: "Portals", access: "an access", ns: 150, accesses: bus(1.5) },
} satisfies Record<string, LinkKind>;
export type LinkName = keyof typeof LINKS;
export const LINK_NAMES = Object.keys(LINKS) as LinkName[];

/** The bus that the run went over, real or simulated. A link command is none. */
export function linkOf({ provenance }: HostResult): LinkName | undefined {
  return LINK_NAMES.find((name) => provenance.flags.over?.toLowerCase().includes(name));
}

/** The run's own count if it went over that link, and otherwise what its words would take. */
export function accessesOf(result: HostResult, batch: HostBatch, link: LinkName): number | null {
  return (linkOf(result) === link ? busAccesses(batch) : null) ?? LINKS[link].accesses(batch);
}

/** A smaller batch may leave an engine's contexts empty while it counts as busy. */
export function fullest({ batches }: HostResult): HostBatch | undefined {
  return batches.filter(({ busy_share }) => busy_share != null).sort((a, b) => b.batch - a.batch)[0];
}

/** The slowest route that we have of the design, or else of the engine that it repeats. */
export function routeOf(design: string, rows: readonly Row[]): Row | undefined {
  const routes = rows.filter((row) => isRouted(row) && works(row) && !row.old_delays && !isImported(row));
  routes.sort((a, b) => (a.fmax_mhz ?? 0) - (b.fmax_mhz ?? 0));
  return routes.find((row) => row.design === design) ?? routes.find((row) => row.design === engineOf(design));
}

export interface Ceiling {
  part: string;
  opsPerS: number | null;
}

const perSecond = (seconds: number) => (seconds > 0 && Number.isFinite(seconds) ? 1 / seconds : null);

/** What each part could do if it never waited for the other two. */
export function ceilings(batch: HostBatch, mhz: number, accesses: number | null, ns: number): Ceiling[] {
  return [
    {
      part: "engines",
      opsPerS: perSecond(((batch.cycles_per_op ?? 0) * (batch.busy_share ?? 0)) / (mhz * 1e6)),
    },
    { part: "link", opsPerS: perSecond((accesses ?? 0) * ns * 1e-9) },
    { part: "host’s processor", opsPerS: perSecond((batch.host_cpu_us_per_op ?? 0) * 1e-6) },
  ];
}

/** The lowest. There is none while any is unknown. */
export function limit(all: readonly Ceiling[]): Ceiling | undefined {
  if (all.some(({ opsPerS }) => opsPerS === null)) return undefined;
  return [...all].sort((a, b) => (a.opsPerS ?? 0) - (b.opsPerS ?? 0))[0];
}
