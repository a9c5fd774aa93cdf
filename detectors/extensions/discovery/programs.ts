import { commandRuns } from "../../effects/index.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  definitionsOf,
  enclosing,
  type Fact,
  fileNameOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  searchCode,
  textOf,
  within,
} from "../../kit/index.ts";
import { namesAround, wordsIn } from "../context.ts";
import { sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";

const PROCESSOR = new Words(
  "processor, preprocessor, postprocessor, transformer, plugin, external program, external tool, filter command",
  "custom command, custom module, custom segment",
);
const HOLDERS_LOOKED_AT = 5;
const OUTPUT = new Words("stdout, standard output, communicate, capture, capture2, capture3");
/** `.output()`, `check_output`. A variable called `output` may be a file to write, so it counts only when it is returned. */
const TAKES_OUTPUT = /output|^ReadToEnd|^getInputStream$/i;

const PROCESSOR_TRIGGERS = PROCESSOR.list.flatMap((words) => [words.replace(" ", ""), words.replace(" ", "_")]);

function usesOutput(scope: Node): boolean {
  return (
    OUTPUT.areIn(wordsIn(scope)) ||
    within(scope, "call").some((call) => TAKES_OUTPUT.test(nameOf(call))) ||
    within(scope, "jump").some(({ value }) => value?.kind === "name" && TAKES_OUTPUT.test(value.name))
  );
}

/** Programs that the user names, whose output the product goes on with. */
function configuredProgramsIn(project: Project, code: Code): Node[] {
  return commandRuns.in(project, code).flatMap(({ node, words, script }) => {
    const program = script ?? words[0];
    const scope = enclosing(node, "function");
    if (!scope || (program && !textOf(project, program).startsWith("{}"))) return [];
    const names = sensesOf(...namesAround(node), fileNameOf(codeOf(node).path));
    if (!PROCESSOR.areIn(`${names} ${wordsIn(program ?? [])}`)) return [];
    return usesOutput(scope) ? [node] : [];
  });
}

export function configuredPrograms(project: Project, files: string[]): Fact {
  const find = (code: Code) => configuredProgramsIn(project, code);
  return searchCode(project, { files, triggers: PROCESSOR_TRIGGERS, pattern: commandRuns.pattern, find });
}

const NAMES_A_COMMAND = ["_command", "Command"];
const DECLARES_PROCESSOR = /(?:class|struct|impl|type) \w*(?:[pP]rocessor|Transformer)\b/;

/** A processor that hands its configured command to the product's own function for running one. */
function delegatedProgramsIn(project: Project, code: Code): Node[] {
  const isCommand = (node: Node) => /\b(?:command|cmd)$/.test(sensesOf(nameOf(node))) && node.kind !== "call";
  return code
    .all("call")
    .filter((call) => call.args.some(isCommand) && /processor$|transformer$/i.test(namesAround(call)[1] ?? ""))
    .filter((call) =>
      definitionsOf(project, call).some(
        (one) => one.kind === "function" && usesOutput(one) && commandRuns.in(project, [one]).length > 0,
      ),
    );
}

export function delegatedPrograms(project: Project, files: string[]): Fact {
  return searchCode(project, {
    files: files.filter((path) => project.mentions(path, NAMES_A_COMMAND)),
    triggers: ["processor", "transformer"],
    pattern: DECLARES_PROCESSOR,
    find: (code) => delegatedProgramsIn(project, code),
  });
}

/** A word and a dash, then a placeholder in any language's notation. */
const PREFIXED_STRING = /["'`][a-z][\w-]{0,30}-(?:["'] ?[+.]|%[sv]["']|[$#]?\{[\w.]{0,30}\}["'`])/;
const PREFIXED_TRIGGERS = ["external", "plugin", "extension", "subcommand", "processor", "LookPath", "searchPath"];
const PREFIXED_NAME = /^[a-z][\w-]{0,30}-\{\}$/;
const PROGRAM = new Words("command, cmd, executable, exe, program, bin, binary, look path, search path, which, spawn");
const CHOSEN_NAME = new Words("name, subcommand, command, cmd, plugin, key, arg");

/** Executables that are named after the product and the extension, as `git-lfs` is. */
function prefixedProgramsIn(project: Project, code: Code): Node[] {
  const formatted = code.all("call").filter((call) => /^(?:Sprintf|format)$/.test(nameOf(call)));
  return [...formatted, ...code.all("template"), ...code.all("operation")].filter((node) => {
    if (parentOf(node)?.kind === "operation" || !PREFIXED_NAME.test(textOf(project, node))) return false;
    const holders = ancestorsOf(node).slice(0, HOLDERS_LOOKED_AT);
    const scope = enclosing(node, "function");
    const variable = holders.find(({ kind }) => kind === "binding");
    const isRun = (scope ? commandRuns.in(project, [scope]) : []).some(
      ({ words: [program] }) => variable && nameOf(program) === nameOf(variable),
    );
    return CHOSEN_NAME.areIn(wordsIn(node)) && (isRun || PROGRAM.areIn(sensesOf(...holders.map(nameOf))));
  });
}

export function prefixedPrograms(project: Project, files: string[]): Fact {
  const find = (code: Code) => prefixedProgramsIn(project, code);
  return searchCode(project, { files, triggers: PREFIXED_TRIGGERS, pattern: PREFIXED_STRING, find });
}
