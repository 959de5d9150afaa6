// A colour depends on the series' name alone, so no filter, order or view changes it.

/** One hue per paper, so that related multipliers look related. */
const MULTIPLIERS = new Map([
  ["imm", "#d9b23c"],
  ["mmm", "#a8843a"],
  ["ssmm", "#ee8a2b"],
  ["ssmm-pre", "#cf5f24"],
  ["ssmm-csa", "#e0504f"],
  ["ssmm-word", "#b5703f"],
  ["lut8", "#9168d8"],
  ["qpipe", "#3f78e8"],
  ["redundant1", "#6dbb55"],
  ["redundant2", "#2c9660"],
  ["redundant3", "#16aaa6"],
  ["fold", "#38b6e8"],
  ["stream", "#1f86a8"],
  ["lookup", "#155f7c"],
  ["word", "#7fa3c4"],
  ["rns", "#d9569f"],
  ["rns-classic", "#a8548a"],
]);

const OTHERS = new Map([
  // The operations of a schedule.
  ["mul", "#3f78e8"],
  ["product", "#3f78e8"],
  ["reduce", "#9168d8"],
  ["div", "#e0504f"],
  ["add", "#16aaa6"],
  ["sub", "#ee8a2b"],
  ["select", "#d9569f"],
  ["look-up", "#6dbb55"],
  ["match", "#d9b23c"],
  // The series of a host benchmark.
  ["Throughput", "#3f78e8"],
  ["Median", "#3f78e8"],
  ["99th percentile", "#ee8a2b"],
  ["Host", "#9168d8"],
  ["Link", "#d9b23c"],
  ["Engine", "#16aaa6"],
]);

export const PAPER_COLOUR = "#868ea1";

export function seriesColour(name: string): string {
  const hue = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 359, 7);
  return MULTIPLIERS.get(name) ?? OTHERS.get(name) ?? `hsl(${hue}, 50%, 52%)`;
}

/** The papers' markers share one colour, and are hollow. */
export function paperSymbol(index: number): string {
  const shapes = ["diamond", "square", "triangle-up", "star", "hexagon"];
  return `${shapes[index % shapes.length]}-open`;
}
