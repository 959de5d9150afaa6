const collator = new Intl.Collator("en", { numeric: true });

export const byName = (a: string, b: string) => collator.compare(a, b);

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The groups come in the order of their first members. */
export function groupBy<T>(items: Iterable<T>, key: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

export function firstOfEach<T>(items: Iterable<T>, key: (item: T) => string): T[] {
  return [...groupBy(items, key).values()].map(([first]) => first);
}

export function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
