const grouped = new Intl.NumberFormat("en");

/** "12,345" */
export function formatCount(count: number): string {
  return grouped.format(count);
}

/** "1 test", "3 tests" */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A share from 0 to 1 as "42%", without rounding to a certainty that it does not have. */
export function formatPercent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.99) return ">99%";
  return `${(share * 100).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

export function formatScore(score: number): string {
  if (Math.abs(score) > 1e300) return score > 0 ? "∞" : "−∞";
  return Math.abs(score) >= 1000 ? formatCount(Math.round(score)) : score.toFixed(3);
}

/** A probability where the ranker gives one, and otherwise the formula's score. */
export function formatStanding({ probability, score }: { probability?: number; score: number }) {
  return probability === undefined ? formatScore(score) : formatPercent(probability);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e3) return plural(bytes, "byte");
  if (bytes < 1e6) return `${Math.round(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** The last part of a path. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
