import { Link } from "wouter";
import type { Result } from "../../api/types";
import { launchHref } from "../../model/launchLink";

export function MeasureHere({ result }: { result: Result }) {
  const { request, method } = result;
  // Complete coordinates alone mean the comb, which is no method that can be named.
  const same = request.coords && method && method !== "comb" ? { ...request, method } : request;
  return <Link href={launchHref(same)}>Measure it here</Link>;
}
