/** A file is past one of the stated limits. The message completes "skipped: …". */
export class LimitError extends Error {}
