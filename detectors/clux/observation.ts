import type { Cli } from "../commands/inventory.ts";
import type { Evidence, Fact, Project } from "../kit/index.ts";

/** One site that falls short. Its texts may come from the repository: the engine masks and shortens them. */
export interface Problem {
  /** A key of the signal's `problems` in `ladders/clux/thresholds/`. */
  kind: string;
  at: Evidence;
  /** A few words on what is wrong here. */
  note?: string;
  before?: string;
  after?: string;
}

/** What a detector counted. The rating follows from the signal's thresholds. */
export interface Observation {
  /** Sites that were inspected and are fine, the best first. With none, and no problem, the signal is unverified. */
  sound: Evidence[];
  problems: Problem[];
  /** A few words for the reason, such as `12 requests inspected`; with nothing inspected, why that is. */
  detail?: string;
  /** What went unread and could hide a problem, as `collectCode` gives it. A 3 or 4 is then unverified. */
  gap?: Fact;
}

/** Asked only when the signal applies. One that throws leaves its signal unverified. */
export interface SignalDetector {
  id: string;
  observe(project: Project, cli: Cli): Observation;
}

export type Condition =
  | "severalCommands"
  | "mutates"
  | "usesCredentials"
  | "usesNetwork"
  | "runsCommands"
  | "writesFiles"
  | "canPrompt"
  | "printsData";

/** A fact that decides `n/a`. Only `absent` makes a signal not applicable. */
export interface ConditionDetector {
  id: Condition;
  detect(project: Project, cli: Cli): Fact;
}

export interface CluxDetectors {
  signals: SignalDetector[];
  conditions: ConditionDetector[];
}
