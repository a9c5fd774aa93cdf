/** One project's turn. It is plain data, so that it can go through a queue. */
export interface Job {
  url: string;
  /** The stored one. The scan is skipped when it still holds. */
  fingerprint?: string;
  usesSettings: boolean;
  seconds: number;
  megabytes: number;
}

/** What one project may take, unless the user says otherwise. */
export const defaultLimits = { seconds: 600, megabytes: 2_048 };

export type Outcome =
  | { state: "unchanged" }
  | { state: "scanned"; fingerprint: string; report: string }
  | { state: "failed"; message: string };

/** Where jobs run: in this process's children, or on a queue's workers. */
export interface Runner {
  /** How many jobs to have under way at once. */
  width: number;
  /** Rejects only when no further job could run either. */
  run(id: string, job: Job): Promise<Outcome>;
  close(): Promise<void>;
}
