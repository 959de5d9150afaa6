/** `ssmm-csa-x4-256` has the multiplier `ssmm-csa`. */
export function multiplierOf(engine: string): string {
  return engine.replace(/-x\d+-\d+.*$/, "");
}

/** `4*qpipe-x1-256` is made of `qpipe-x1-256`. Any other design stands for itself. */
export function engineOf(design: string): string {
  return design.replace(/^\d+\*/, "");
}
