// Most programs send their errors through one function of their own, which outweighs a few stray prints.
import { callableName, functionsReached } from "../../commands/behaviour/callers.ts";
import type { Cli } from "../../commands/inventory.ts";
import { type Code, collectCode, type FunctionNode, literally, type Node, type Project } from "../../kit/index.ts";
import { streamsIn } from "./logged-errors.ts";

const VERB = "(?:(?:print|log|show|report|handle|check|write|display|echo|emit|exit_?(?:with|on))_?)?";
const NAME = `${VERB}(?:err|error|fail|[a-z_]{0,8}(?:die|fatal))(?:f|ln|_?(?:msg|message|(?:and_?)?exit))?`;
const REPORTER = new RegExp(`^${NAME}$`, "i");
const DEFINES_REPORTER = new RegExp(String.raw`(?:function|func|def|fn|fun|void|const|\)) ${NAME}\b`, "i");
const MOST_REPORTERS = 6;

export interface ErrorReporter {
  /** Where it names or writes to stderr. */
  node: Node;
  calls: number;
}

/** Counted in the text, since it only weighs evidence and resolving each call would parse the whole program. */
function callsOf(project: Project, { program }: Cli, reporter: FunctionNode): number {
  const name = callableName(reporter);
  const call = new RegExp(
    String.raw`(?<!\w|console\.|\berr\.|\bfmt\.|\bhttp\.)${literally(name)}(?:\((?!\))| ["'])`,
    "g",
  );
  const naming = program.files.filter((path) => project.mentions(path, [name]));
  return naming.reduce((sum, path) => sum + (project.text(path)?.match(call)?.length ?? 0), 0);
}

/** The program's most used function for reporting an error on stderr. */
export function errorReporter(project: Project, cli: Cli): ErrorReporter | undefined {
  const find = (code: Code) =>
    code
      .all("function")
      .filter((owner) => REPORTER.test(callableName(owner)))
      .flatMap((owner) => {
        const node = streamsIn(project, [...functionsReached(project, [owner], 1)]).get("stderr");
        return node ? [{ node, calls: callsOf(project, cli, owner) }] : [];
      });
  const search = { triggers: ["stderr", "console.error", "eprint", "System.err", "Console.Error", "err=True"], find };
  const { hits } = collectCode(project, {
    ...search,
    files: cli.program.files,
    pattern: DEFINES_REPORTER,
    limit: MOST_REPORTERS,
  });
  return hits.toSorted((a, b) => b.calls - a.calls)[0];
}
