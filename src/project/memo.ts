/** The value under a key, computed the first time that it is asked for. */
export function memo<Key, Value>(
  values: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  compute: () => Value,
): Value {
  const known = values.get(key);
  if (known !== undefined || values.has(key)) return known as Value;
  const value = compute();
  values.set(key, value);
  return value;
}

const MOST_REMEMBERED = 20_000;

/** A function of a short text alone, run once for each of the texts that it met lately. */
export function remembering<Value>(compute: (text: string) => Value): (text: string) => Value {
  const values = new Map<string, Value>();
  return (text) => {
    const known = values.get(text);
    if (known !== undefined) return known;
    if (values.size === MOST_REMEMBERED) values.clear();
    const value = compute(text);
    values.set(text, value);
    return value;
  };
}
