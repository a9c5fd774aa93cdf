import { testSources } from "../files/roles.ts";
import {
  absent,
  type Code,
  type FactDetector,
  type Node,
  nameOf,
  parentOf,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { dataExports } from "./transfers.ts";

const SUITE = /^(?:describe|context|suite)$/i;
const PATH_OR_COMMAND = /^[\w/.:{}?=&-]{1,120}$/;

function wordsOfStep(step: Node): string {
  if (step.kind !== "string") return wordsOf(nameOf(step));
  return PATH_OR_COMMAND.test(step.value) ? wordsOf(step.value) : "";
}

const isExportStep = (words: string) =>
  /\b(?:export\w{0,2}|backups?|dump)\b/.test(words) && !/\b(?:restore|import)/.test(words);
const isImportStep = (words: string) => /\b(?:import\w{0,2}|restore)\b/.test(words);

/** Tests that call an export and, after it, an import. */
function roundTrips(code: Code): Node[] {
  return code.all("function").filter((test) => {
    if (SUITE.test(nameOf(parentOf(test)))) return false;
    const steps = [...within(test.body, "call"), ...within(test.body, "string")];
    const out = steps.find((step) => isExportStep(wordsOfStep(step)));
    return out !== undefined && steps.some((step) => step.line > out.line && isImportStep(wordsOfStep(step)));
  });
}

const TRANSFER_TEST = /export|import|backup|restore|dump|round|transfer|migrat/i;
const TRANSFER_ROUTES = ['/import"', "/import'", '/restore"', "/restore'"];

export const roundTripTest: FactDetector = {
  id: "data.round-trip-test",
  detect(project) {
    if (project.get(dataExports).length === 0) return absent();
    const files = project
      .get(testSources)
      .filter((path) => TRANSFER_TEST.test(path) || project.mentions(path, TRANSFER_ROUTES));
    return searchCode(project, {
      files,
      triggers: ["export", "backup", "dump"],
      pattern: /import|restore/i,
      limit: 1,
      find: roundTrips,
    });
  },
};
