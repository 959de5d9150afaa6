import { useCatalogue, useCountsXilinxCells, usePublished } from "../api/catalogue";
import type { Kind } from "../api/types";
import { useUrlState } from "../lib/useUrlState";
import { opOf } from "../model/operations";
import { paperRow } from "../model/papers";
import { ROUTED } from "../model/routing";
import { type Scope, WIDTH } from "../model/scope";

/** The papers' rows for a scope's operation, and its curve or width. The layer starts on beside routed figures, and off elsewhere. */
export function usePapers(kinds: readonly Kind[], { subject, value, flow, op, protect }: Scope) {
  const url = useUrlState();
  const xilinx = useCountsXilinxCells()(flow);
  const shown = url.flag("papers", flow === ROUTED);
  const query = usePublished(shown);
  const curveBits = useCatalogue().data?.curves.find(({ name }) => name === value)?.bits;
  const figures = (shown && query.data?.figures) || [];
  const rows = figures
    .filter((figure) => kinds.includes(figure.kind) && opOf(figure) === op)
    .filter((figure) => protect || !figure.protect)
    .filter(({ curve, bits }) => {
      if (subject === WIDTH) return bits === Number(value);
      return curve == null ? bits === curveBits : curve === value;
    })
    .map((figure) => paperRow(figure, xilinx));
  return { shown, query, rows };
}

export type PapersLayer = ReturnType<typeof usePapers>;
