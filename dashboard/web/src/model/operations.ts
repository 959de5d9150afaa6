import { operationNamed } from "../api/operations";

/** A row, a request or a paper's figure. Those of the first release name no operation. */
export interface Work {
  op?: string;
  protect?: boolean;
}

export const MUL = "mul";

export const opOf = ({ op }: Work) => op ?? MUL;

/** Signatures, keys and exchanges are protected unless a user opts out. The papers' k·P is not. */
export const leadsProtected = (op: string) => op !== MUL && !!operationNamed(op)?.secret;

export function sameWork(a: Work, b: Work): boolean {
  return opOf(a) === opOf(b) && !!a.protect === !!b.protect;
}

/** As in "protected ECDSA signature". */
export function opName(work: Work): string {
  return `${work.protect ? "protected " : ""}${operationNamed(opOf(work))?.title ?? opOf(work)}`;
}

/** As `opName`, but null for the unprotected scalar multiplication that is meant where nothing is said. */
export function otherWork(work: Work): string | null {
  return sameWork(work, {}) ? null : opName(work);
}

/** Puts the operation's own word for "op" in a unit, if all of `works` share one. */
export function inUnitsOf(text: string, works: readonly Work[]): string {
  const [word, ...others] = new Set(works.map((work) => operationNamed(opOf(work))?.unit));
  return word && others.length === 0 ? text.replace(/\bop(?=s?\b)/, word) : text;
}
