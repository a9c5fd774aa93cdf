export { type ErrorKind, ScanError } from "./errors.ts";
export type { ScanOptions } from "./options.ts";
export type {
  Climb,
  Evidence,
  LadderResult,
  Removal,
  Report,
  RungResult,
  SurfaceKind,
  Verdict,
} from "./report/schema.ts";
export { scan } from "./scan.ts";
