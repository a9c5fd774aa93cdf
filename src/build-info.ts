import { readFileSync } from "node:fs";
import { builtFile } from "./package-files.ts";

interface BuildInfo {
  version: string;
  /** Changes with any code or rubric that can change a report. */
  scannerHash: string;
  /** Changes only with the code that makes a file's shape. */
  extractorHash: string;
}

export const buildInfo: BuildInfo = JSON.parse(readFileSync(builtFile("build.json"), "utf8"));
