// The example plugin's ladder has one rung a file, so these tests don't depend on what any built-in detector finds.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runScan, scratchFolder } from "./repository.mjs";

export const EXAMPLE_PLUGIN = resolve("examples/stewardship-plugin.mjs");
export const STEWARDSHIP = ["--plugin", EXAMPLE_PLUGIN, "--only", "stewardship"];

export const LEVEL_TWO = { LICENSE: "MIT License\n", "CONTRIBUTING.md": "# How to help\n" };
/** A file that gives no text, which makes its rung unknown. */
export const UNREADABLE = { link: "nowhere" };

export function scanStewardship(folder, ...args) {
  return runScan([folder, ...STEWARDSHIP, ...args]);
}

export function saved(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Saves the folder's report, after `edit` has changed it. */
export function savedReport(folder, edit = () => {}) {
  const report = JSON.parse(scanStewardship(folder, "--json").stdout);
  edit(report);
  return saved("report.json", JSON.stringify(report));
}
