import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Empty } from "./Empty";
import { Notice } from "./Notice";

interface Props<T> {
  query: UseQueryResult<T>;
  /** Completes "Loading ..." and "Could not load ...". */
  what: string;
  children: (data: T) => ReactNode;
}

/** Shows a query's loading and error states, and its children once there is data. */
export function Loaded<T>({ query, what, children }: Props<T>) {
  if (query.data !== undefined) {
    return (
      <>
        {query.error && <Notice tone="warn">This may be out of date. {query.error.message}</Notice>}
        {children(query.data)}
      </>
    );
  }
  if (query.error) {
    const retry = (
      <button className="button" onClick={() => void query.refetch()}>
        Try again
      </button>
    );
    return (
      <div role="alert">
        <Empty title={`Could not load ${what}`} actions={retry}>
          {query.error.message}
        </Empty>
      </div>
    );
  }
  return <div className="skeleton" role="status" aria-label={`Loading ${what}`} />;
}
