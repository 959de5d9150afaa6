import type { Device } from "../api/types";
import type { Figures } from "./metrics";

export const RESOURCE_NAMES = { luts: "LUTs", ffs: "flip-flops", dsps: "DSPs", brams: "block RAMs (36 Kb)" };

type Resource = keyof typeof RESOURCE_NAMES;

export const RESOURCES = Object.keys(RESOURCE_NAMES) as Resource[];

/** The limited resources, each with its limit. */
export type Budget = (readonly [Resource, number])[];

/** Takes the tighter of the device's limit and the user's own, for each resource. */
export function budgetOf(device: Device | undefined, own: { [Key in Resource]?: number | null }): Budget {
  return RESOURCES.map(
    (key) => [key, Math.min(device?.[key] ?? Infinity, own[key] ?? Infinity)] as const,
  ).filter(([, limit]) => limit < Infinity);
}

/** A design whose use of a limited resource was not measured is not known to fit. */
export function fits(row: Figures, budget: Budget): boolean {
  return budget.every(([key, limit]) => (row[key] ?? Infinity) <= limit);
}
