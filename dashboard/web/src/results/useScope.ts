import { useMemo } from "react";
import { useCatalogue } from "../api/catalogue";
import type { Row } from "../api/types";
import { spelt } from "../lib/collections";
import { useUrlState } from "../lib/useUrlState";
import { CURVE, type Preferences, type Scope, type Subject, scopeOf } from "../model/scope";
import { useDevice } from "./useDevice";

/** A URL may give a curve by the name that a run gave it, unless that is the name of a standard curve. */
function useCurveId(results: readonly Row[], asked: string | null): string | null {
  const standard = useCatalogue().data?.curves;
  return useMemo(() => {
    const names = standard?.map(({ name }) => name);
    if (asked === null || !names || names.includes(asked)) return asked;
    const row =
      results.find((each) => each.curve_id === asked) ?? results.find(({ curve }) => curve === asked);
    return row?.curve_id ?? spelt(names, asked) ?? asked;
  }, [results, asked, standard]);
}

/** The scope that the URL names. A bare multiplier has only its product, whatever operation that asks for. */
export function useScope(
  results: readonly Row[],
  subject: Subject,
  { op: preferred, enough }: Preferences = {},
): Scope {
  const url = useUrlState();
  const curve = useCurveId(results, url.text(CURVE.param));
  const value = subject === CURVE ? curve : url.text(subject.param);
  const [flow, origin, oldDelays] = [url.lowerCase("flow"), url.lowerCase("origin"), url.flag("old-delays")];
  const device = useDevice().name;
  const op = (subject === CURVE && url.lowerCase("op")) || undefined;
  const protect = subject === CURVE && (url.text("protect") === null ? undefined : url.flag("protect"));
  return useMemo(
    () =>
      scopeOf(
        results,
        subject,
        { value, flow, device, origin, op, protect, oldDelays },
        { op: preferred, enough },
      ),
    [results, subject, value, flow, device, origin, op, protect, oldDelays, preferred, enough],
  );
}
