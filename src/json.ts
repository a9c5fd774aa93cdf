/** JSON as it is printed and stored. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** A copy made through JSON, so that a caller gets exactly what `--json` prints. */
export function asPrinted<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
