import type { CurveParameters, SweepSpec } from "../../api/types";
import { useUrlState } from "../../lib/useUrlState";

/** The sets of a sweep, each with what it holds until the user changes it. */
const DEFAULTS = {
  engines: [],
  clusters: [],
  multipliers: [],
  bits: ["256"],
  curves: ["P-256"],
  coords: [],
  methods: [],
  flows: ["xc7"],
  randomise: ["false"],
} satisfies Record<string, string[]>;

export type SetName = keyof typeof DEFAULTS;
export type Sets = Record<SetName, string[]>;

/** Stands in the URL for a set that has a default and has been emptied. */
const NOTHING = "-";

function parsePasted(text: string | null): CurveParameters | null {
  try {
    // The server checks the numbers of whatever a URL holds.
    const curve = JSON.parse(text ?? "") as CurveParameters;
    return typeof curve.name === "string" && typeof curve.p === "string" ? curve : null;
  } catch {
    return null;
  }
}

/** The sweep being put together. It lives in the URL. */
export function useDraft() {
  const url = useUrlState();
  const sets: Sets = { ...DEFAULTS };
  for (const name of Object.keys(DEFAULTS) as SetName[]) {
    const given = url.list(name);
    if (given.length > 0) sets[name] = given.filter((value) => value !== NOTHING);
  }
  const pasted = parsePasted(url.text("pasted"));
  const spec: SweepSpec = {
    ...sets,
    bits: sets.bits.map(Number),
    randomise: sets.randomise.map((value) => value === "true"),
    curves: pasted ? [...sets.curves, pasted] : sets.curves,
  };
  return {
    sets,
    pasted,
    spec,
    choose: (name: SetName, values: string[]) =>
      url.set({ [name]: values.length === 0 && DEFAULTS[name].length > 0 ? NOTHING : values }),
    paste: (curve: CurveParameters | null) => url.set({ pasted: curve && JSON.stringify(curve) }),
  };
}

export type Draft = ReturnType<typeof useDraft>;
