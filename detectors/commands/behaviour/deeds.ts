// What a function itself changes, deletes and prints.

import { type FileChange, fileChanges, httpMethodOf, prints, type Site } from "../../effects/index.ts";
import {
  type CallNode,
  codeOf,
  dotted,
  enclosing,
  type FunctionNode,
  fileNameOf,
  memo,
  type Node,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { callsIn } from "../calls-in.ts";
import { callableName, namedFunctionOf } from "./callers.ts";

export type Deed = "changes" | "deletions" | "dataPrints";
type Change = "change" | "deletion";

const MOST_SITES = 3;
const HOUSEKEEPING = /\b(?:te?mp(?:dir|file|orary)?|cache[dr]?|lock|logs?|logger|logfile|pid|profiler|profiling)\b/;
const REMOTE_CALL = /^(?:REST|Do|Request|NewRequest|request|send|call|fetch|api)/;
const STORE_CHANGE = /^(?:Mutate|mutate|Save|Insert|Upsert|insert|upsert|commit)$/;
const STORE = /\b(?:db|app|store|client|repo|session|dao|tx|conn)\w{0,12}$/i;
const SENTENCE = /[A-Za-z]{2} [A-Za-z]{2}/;
const NAMED_AS_MESSAGE = /err|usage|help|version|message|msg/i;

function remoteChange(project: Project, call: CallNode): Change | undefined {
  const name = nameOf(call);
  const isOnStore = () => call.callee.kind === "member" && STORE.test(dotted(call.callee.object));
  if (/^delete$/i.test(name) && isOnStore()) return "deletion";
  if (STORE_CHANGE.test(name) && isOnStore()) return "change";
  // POST is left out: queries use it too.
  const method = REMOTE_CALL.test(name) ? httpMethodOf(project, call) : undefined;
  return method === "DELETE" ? "deletion" : method === "PUT" || method === "PATCH" ? "change" : undefined;
}

/** Not a tool's own caches, logs and temporary files. */
export function isLastingChange({ action, node, path }: Site<FileChange>): boolean {
  const owner = namedFunctionOf(node);
  const names = [fileNameOf(codeOf(node).path), owner ? callableName(owner) : "", path ? dotted(path) : ""];
  return action !== "makeFolder" && !HOUSEKEEPING.test(wordsOf(names.join(" ")));
}

function changeBy(project: Project, call: CallNode): Change | undefined {
  const file = fileChanges.of(project, call);
  if (!file || !isLastingChange(file)) return remoteChange(project, call);
  return file.action === "delete" ? "deletion" : "change";
}

/** Data is a value on its own or a row of a loop; a sentence with a value in it is a message. */
function printsData(project: Project, call: CallNode): boolean {
  const print = prints.of(project, call);
  if (print?.stream !== "stdout") return false;
  const { values } = print;
  if (enclosing(call, "case")?.variable || values.every(({ kind }) => kind === "string")) return false;
  const isSentence = within(values, "string").some(({ value }) => SENTENCE.test(value));
  return !isSentence && !NAMED_AS_MESSAGE.test(values.map(dotted).join(" "));
}

const knownSites = () => ({
  changes: new Map<FunctionNode, Node[]>(),
  deletions: new Map<FunctionNode, Node[]>(),
  dataPrints: new Map<FunctionNode, Node[]>(),
});

const DOES: Record<Deed, (project: Project, call: CallNode) => boolean> = {
  changes: (project, call) => changeBy(project, call) !== undefined,
  deletions: (project, call) => changeBy(project, call) === "deletion",
  dataPrints: printsData,
};

/** The first sites of a deed in some functions. The search ends with the function that brings enough. */
export function firstSites(project: Project, functions: Iterable<FunctionNode>, deed: Deed): Node[] {
  const known = project.get(knownSites)[deed];
  const sites = new Set<Node>();
  for (const owner of functions) {
    const own = memo(known, owner, () => callsIn(owner).filter((call) => DOES[deed](project, call)));
    for (const site of own) sites.add(site);
    if (sites.size >= (deed === "dataPrints" ? MOST_SITES : 1)) break;
  }
  return [...sites].slice(0, MOST_SITES);
}
