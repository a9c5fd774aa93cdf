export type { EvidenceBundle } from "./clux/bundle/bundle.ts";
export { review, reviewEvidence } from "./clux/index.ts";
export type { EvidenceOptions, NamedText, Review, ReviewOptions } from "./clux/options.ts";
export type { Clux } from "./clux/schema.ts";
export { diffReports } from "./diff/diff.ts";
export type { ReportDiff, RungChange } from "./diff/schema.ts";
export { type ErrorKind, ScanError } from "./errors.ts";
export { type Gates, scanWithGates } from "./gate/gate.ts";
export type { Gate, GateCheck } from "./gate/schema.ts";
export type { ScanOptions } from "./options.ts";
export { type Format, renderReport } from "./render/formats.ts";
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
