import type { ReactNode } from "react";
import { Link } from "wouter";
import { unique } from "../lib/collections";
import { count } from "../lib/format";
import { type UrlChanges, useUrlState } from "../lib/useUrlState";
import { designLabel } from "../model/names";
import { leadsProtected, opName } from "../model/operations";
import { OLD_DELAYS, OLD_DELAYS_NOTE, ROUTED } from "../model/routing";
import { MIXED_DEVICES, type Scope } from "../model/scope";
import { Notice } from "../ui/Notice";
import { useDevice } from "./useDevice";

function FilterLink({ to, children }: { to: UrlChanges; children: ReactNode }) {
  return <Link href={useUrlState().filteredHref(to)}>{children}</Link>;
}

/** Says where a view shows other work, or another device, than its address asked for or users get. */
export function AddressNotices({ scope: { op, protect, insteadOf } }: { scope: Scope }) {
  const { unknown } = useDevice();
  return (
    <>
      {unknown && <Notice tone="warn">There is no device “{unknown}”, so the view shows its default.</Notice>}
      {leadsProtected(op) && !protect && (
        <Notice tone="warn">
          These figures are unprotected. By default {opName({ op })}s are protected, and so slower.
        </Notice>
      )}
      {insteadOf && (
        <Notice tone="info">
          No {opName({ op: insteadOf, protect: true })} has been measured, so these are{" "}
          {opName({ op, protect: true })}s.
        </Notice>
      )}
    </>
  );
}

function NotYetRouted({ scope: { routes } }: { scope: Scope }) {
  const device = useDevice().name;
  const here = routes.filter((row) => row.device === device);
  const routed = unique((device ? here : routes).map(designLabel));
  const noun = routed.length > 0 && routes.every(({ kind }) => kind === "cluster") ? "clusters" : "designs";
  const where = device && routes.length > 0 ? ` on the ${device}` : "";
  return (
    <Notice tone="warn">
      {routed.length > 0 ? `But for ${routed.join(", ")}, these` : "These"} {noun} are not yet routed{where}.
      The clocks below leave out the wires, so real times are longer.{" "}
      {routes.length > 0 && (
        <FilterLink to={{ flow: ROUTED, origin: null, ...(here.length === 0 && { device: null }) }}>
          See the routed figures
        </FilterLink>
      )}
    </Notice>
  );
}

function OldDelays({ scope: { old, oldDelays } }: { scope: Scope }) {
  if (oldDelays) {
    return (
      <Notice tone="warn">
        {OLD_DELAYS_NOTE} They are ranked only with each other.{" "}
        <FilterLink to={{ "old-delays": null }}>See today’s figures</FilterLink>
      </Notice>
    );
  }
  return (
    old.length > 0 && (
      <Notice tone="info">
        Left out, since an earlier release timed them too fast: {count(old.length, "result")} with{" "}
        {OLD_DELAYS}.{" "}
        <FilterLink to={{ "old-delays": true, flow: ROUTED, device: null }}>See them apart</FilterLink>
      </Notice>
    )
  );
}

/** What a ranking leaves out, and how far its clocks can be believed. */
export function ScopeNotices({ scope }: { scope: Scope }) {
  const mixed = scope.rows.some((row) => row.device !== scope.rows[0]?.device);
  return (
    <>
      <AddressNotices scope={scope} />
      {mixed && <Notice tone="warn">{MIXED_DEVICES}</Notice>}
      {scope.awaitsRouting && scope.rows.length > 0 && <NotYetRouted scope={scope} />}
      <OldDelays scope={scope} />
    </>
  );
}
