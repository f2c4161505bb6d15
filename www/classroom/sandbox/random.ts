/** The seeded chance that generators and relations are given. */
export interface Random {
  /** A number from `low` up to `high`. */
  float: (low?: number, high?: number) => number;
  /** A whole number from `low` to `high`, both included. */
  int: (low: number, high: number) => number;
  bool: (chance?: number) => boolean;
  pick: <T>(options: ArrayLike<T>) => T;
  list: <T>(length: number, make: (index: number) => T) => T[];
  shuffle: <T>(items: T[]) => T[];
}

/** A Weyl sequence through a 32-bit mixer: neighbouring seeds give unrelated streams. */
export function seeded(seed: number): Random {
  const mix = (value: number) => {
    value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
    return (value ^ (value >>> 16)) >>> 0;
  };
  let state = mix(seed);
  const float = (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) | 0;
    return low + (mix(state) / 2 ** 32) * (high - low);
  };
  const int = (low: number, high: number) => Math.floor(float(low, high + 1));
  return {
    float,
    int,
    bool: (chance = 0.5) => float() < chance,
    pick: <T>(options: ArrayLike<T>) => options[int(0, options.length - 1)] as T,
    list: (length, make) => Array.from({ length }, (_, index) => make(index)),
    shuffle: (items) =>
      items
        .map((item) => ({ item, order: float() }))
        .sort((a, b) => a.order - b.order)
        .map(({ item }) => item),
  };
}
