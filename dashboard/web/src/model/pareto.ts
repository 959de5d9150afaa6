export interface Point {
  x: number;
  y: number;
}

/** The points that no other beats on both axes, lower being better, in order of `x`. */
export function paretoFront<T extends Point>(points: readonly T[]): T[] {
  const front: T[] = [];
  for (const point of [...points].sort((a, b) => a.x - b.x || a.y - b.y)) {
    const last = front.at(-1);
    if (!last || point.y < last.y || (point.x === last.x && point.y === last.y)) front.push(point);
  }
  return front;
}
