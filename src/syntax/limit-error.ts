import { messageOf } from "../errors.ts";
import { limits } from "../safety/limits.ts";

/** A file is past one of the stated limits. The message completes "skipped: …". */
export class LimitError extends Error {}

export function tooDeep(): LimitError {
  return new LimitError(`nested over ${limits.nesting} levels deep`);
}

/** A recursive parser can run out of stack before it counts that far. Any other error stays as it is. */
export function asLimitError(error: unknown): unknown {
  return messageOf(error).includes("Maximum call stack size exceeded") ? tooDeep() : error;
}
