export const exitStatus = { done: 0, gateFailed: 1, misuse: 2, unreadable: 3, fault: 4 } as const;

export type ErrorKind = "misuse" | "unreadable" | "fault";

/** A failure that is reported in one line. Its kind decides the exit status. */
export class ScanError extends Error {
  override readonly name = "ScanError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }

  /** The precompiled engine has a copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "ScanError";
  }
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.trim().split("\n", 1)[0] ?? "";
}

/** What a schema found wrong, led by the keys to it. */
export function describeIssue({ path, message }: { path: PropertyKey[]; message: string }): string {
  return path.length > 0 ? `${path.join(".")}: ${message}` : message;
}
