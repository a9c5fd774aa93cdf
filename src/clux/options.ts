import type { ScanOptions } from "../options.ts";
import type { Report } from "../report/schema.ts";
import type { Audience } from "./schema.ts";

/** A file's text, with the name that messages and citations use for it. */
export interface NamedText {
  name: string;
  text: string;
}

export interface ReviewOptions extends Omit<ScanOptions, "only" | "primary"> {
  /** `agent` unless given. */
  audience?: Audience;
  /** The program to review, when the repository ships several. */
  program?: string;
  /** Terminal sessions, in which each run starts at a `$ ` prompt. */
  transcripts?: NamedText[];
  /** A reviewer's answers: what a ratings file holds, parsed. It is validated here. */
  ratings?: unknown;
  /** The built-in set, or a team's YAML file. */
  rules?: "unix" | NamedText;
  /** A YAML or JSON price list that replaces the built-in one. */
  prices?: NamedText;
  /** The model whose price the footprint uses. */
  model?: string;
}

export interface EvidenceOptions extends Omit<ReviewOptions, "ratings" | "rules" | "prices" | "model"> {
  /** The most `o200k_base` tokens that the bundle may take; 30,000 unless given. */
  budget?: number;
  /** The form in which the budget is counted; `markdown` unless given. */
  format?: "markdown" | "json";
}

/** A review has the same `clux` entries as a scan's report. */
export interface Review extends Pick<Report, "schemaVersion" | "scanner" | "rubric" | "clux" | "notices"> {
  repository: Pick<Report["repository"], "name" | "commit">;
}
