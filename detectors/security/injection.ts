import type { SignalDetector } from "../clux/observation.ts";
import { shownParts } from "../credentials/leaks/flow.ts";
import { collectEffect, commandRuns } from "../effects/index.ts";
import {
  citeEach,
  constantOf,
  counted,
  definitionsOf,
  dotted,
  enclosing,
  familyOf,
  heldBy,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  textOf,
  within,
} from "../kit/index.ts";
import { problemAt } from "./problem.ts";

const HARMLESS =
  /quot|escap|shell_?(?:join|words)|shlex|sanitiz|^(?:int|Number|parseInt|Itoa|len)\b|(?:pid|port|count|__dirname|execPath|executable)(?:\(\))?$/i;
const NUMERIC = /^(?:u?int\w{0,2}|number|[iu](?:16|32|64|size)|long|bool(?:ean)?)$/;

const WITHOUT_SHELL = new Map([
  ["python", 'subprocess.run(["PROGRAM", …, VALUE])'],
  ["javascript", 'execFile("PROGRAM", […, VALUE])'],
  ["go", 'exec.Command("PROGRAM", …, VALUE)'],
  ["rust", 'Command::new("PROGRAM").args([…, VALUE])'],
  ["ruby", 'system("PROGRAM", …, VALUE)'],
  ["php", 'exec("PROGRAM … " . escapeshellarg($VALUE))'],
  ["java", 'new ProcessBuilder("PROGRAM", …, VALUE)'],
  ["c", 'execlp("PROGRAM", "PROGRAM", …, VALUE, NULL)'],
]);

/** The format and the values that C's `sprintf` wrote into a buffer before it is used. */
function printedInto(buffer: Node): Node[] | undefined {
  const owner = buffer.kind === "name" && familyOf(buffer) === "c" ? enclosing(buffer, "function") : undefined;
  const print = within(owner?.body ?? [], "call").findLast(
    (call) => /^sn?printf$/.test(nameOf(call)) && call.line <= buffer.line && nameOf(call.args[0]) === nameOf(buffer),
  );
  return print?.args.slice(nameOf(print) === "snprintf" ? 2 : 1);
}

/** A value pasted unquoted into a script's text. A script that is one whole value is the user's own command. */
function pastedInto(project: Project, script: Node): Node | undefined {
  const [format, ...printed] = printedInto(script) ?? [];
  const built = heldBy(project, format ?? script);
  const text = format ? textOf(project, built).replaceAll("%s", "{}") : textOf(project, built);
  if (!text.includes("{}") || !/^[^{]/.test(text)) return undefined;
  if (built.kind === "call" && nameOf(built) === "join") return undefined;
  return (format ? printed : [built]).flatMap(shownParts).find((part) => {
    if (constantOf(project, part) !== undefined || /^(?:fmt|String|string)$/.test(dotted(part))) return false;
    const [declared] = definitionsOf(project, part);
    const loop = declared && parentOf(declared);
    if (loop?.kind === "loop" && loop.over && shownParts(heldBy(project, loop.over)).length === 0) return false;
    if (/temp|tmp/i.test(originOf(project, part))) return false;
    const isNumber = declared?.kind === "binding" && NUMERIC.test(declared.type ?? "");
    return (
      !isNumber &&
      !/^[A-Z\d_]+$/.test(nameOf(part)) &&
      ![part, heldBy(project, part)].some((node) => HARMLESS.test(dotted(node)))
    );
  });
}

export const noShellInjection: SignalDetector = {
  id: "SEC-5",
  observe(project, { program }) {
    const { hits, gap } = collectEffect(project, commandRuns, { files: program.files });
    const runs = hits.map((run) => ({ ...run, pasted: run.script && pastedInto(project, run.script) }));
    const problems = runs.flatMap(({ node, script, pasted }) => {
      if (!pasted) return [];
      const command = /^[\w./-]{1,60}(?= |$)/.exec(textOf(project, script))?.[0] ?? "program";
      const form = WITHOUT_SHELL.get(familyOf(node)) ?? "run PROGRAM with VALUE as an argument of its own";
      const after = form.replaceAll("PROGRAM", () => command).replace("VALUE", () => dotted(pasted));
      return [problemAt(project, "pasted-into-shell", node, () => after, dotted(pasted))];
    });
    const safe = runs.filter(({ pasted }) => !pasted);
    return { sound: citeEach(project, safe), problems, detail: `${counted(hits.length, "command")} inspected`, gap };
  },
};
