import { useCatalogue } from "../api/catalogue";
import { operationNamed } from "../api/operations";
import { useUrlState } from "../lib/useUrlState";
import { leadsProtected } from "../model/operations";
import type { Scope } from "../model/scope";
import { Select, Toggle } from "../ui/fields";

/** `fallback` is the operation while the URL says nothing. */
export function OperationSelect({ scope: { op }, fallback }: { scope: Scope; fallback: string }) {
  const url = useUrlState();
  const ops = useCatalogue().data?.ops ?? [];
  const choose = (chosen: string) =>
    url.filter({
      op: (chosen !== fallback || url.flag("protect")) && chosen,
      ...(operationNamed(chosen)?.curve !== operationNamed(op)?.curve && { curve: null }),
      ...(!operationNamed(chosen)?.secret && { protect: null }),
    });
  const options = ops.map(({ name }) => ({ value: name, label: name }));
  return <Select label="Operation" value={op} options={options} onChange={choose} />;
}

/** Offered only for an operation that has a secret, in a view that has protected results. */
export function ProtectToggle({ scope: { op, protect, protectable } }: { scope: Scope }) {
  const url = useUrlState();
  const secret = operationNamed(op)?.secret;
  if (!(secret && protectable) && !protect) return null;
  return (
    <Toggle
      label="Protected"
      value={protect}
      onChange={(on) => url.filter({ protect: on || (leadsProtected(op) && "false") })}
    />
  );
}
