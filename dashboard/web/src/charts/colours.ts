// A colour depends on the series' name alone, so no filter, order or view changes it.

/** One hue per paper, so that related multipliers look related. */
const MULTIPLIERS = new Map([
  ["imm", "#d9b23c"],
  ["mmm", "#a8843a"],
  ["ssmm", "#ee8a2b"],
  ["ssmm-pre", "#cf5f24"],
  ["ssmm-csa", "#e0504f"],
  ["lut8", "#9168d8"],
  ["qpipe", "#3f78e8"],
  ["redundant1", "#6dbb55"],
  ["redundant2", "#2c9660"],
  ["redundant3", "#16aaa6"],
  ["rns", "#d9569f"],
  ["rns-classic", "#a8548a"],
]);

export const HOST_COLOURS = {
  Throughput: "#3f78e8",
  Median: "#3f78e8",
  "99th percentile": "#ee8a2b",
  Host: "#9168d8",
  Link: "#d9b23c",
  Engine: "#16aaa6",
};

export const PAPER_COLOUR = "#868ea1";

export function seriesColour(name: string): string {
  const hue = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 359, 7);
  return MULTIPLIERS.get(name) ?? `hsl(${hue}, 50%, 52%)`;
}
