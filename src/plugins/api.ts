import type { ParserAdapter } from "../../detectors/commands/adapter.ts";
import type { Detectors, Project } from "../project/api.ts";
import type { Report } from "../report/schema.ts";
import type { Ladder, Wording } from "../rubric/schema.ts";

/** Rises when a change to this API could break a plugin. */
export const PLUGIN_API_VERSION = 1;

/** A plugin module's default export. */
export interface Plugin extends Detectors {
  name: string;
  /** The plugin's own version. Change it with what the plugin detects, so that a baseline can tell. */
  version?: string;
  /** The `PLUGIN_API_VERSION` that it was written for. */
  apiVersion: typeof PLUGIN_API_VERSION;
  /** Argument-parser adapters, which are tried before the built-in ones. */
  parsers?: ParserAdapter[];
  ladders?: Ladder[];
  /** What the report says of each new fact that its ladders need. */
  wording?: Wording;
  /** Runs once a scan, before any detector. Detectors are synchronous, so whatever must be awaited belongs here. */
  beforeScan?(project: Project): void | Promise<void>;
  /** Gets a copy of the finished report. */
  afterScan?(report: Report): void | Promise<void>;
}

/** Gives a plugin its type, in JavaScript too. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
