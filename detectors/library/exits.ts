import { exits, searchEffect } from "../effects/index.ts";
import {
  ancestorsOf,
  type Code,
  citeEach,
  codeOf,
  collectCode,
  enclosing,
  type FactDetector,
  familyOf,
  importsAny,
  literally,
  type Node,
  nameOf,
  type Project,
  present,
} from "../kit/index.ts";
import { packageOf, sourcesOf } from "../packages/packages.ts";
import { isBeyondEntries, isUnderMainGuard } from "./reach.ts";
import { withFilesRead } from "./search.ts";

const RUNS_THE_PROGRAM =
  /^(?:_?main(?:_\w+)?|cli|run_?(?:cli|main|app)|exit\w*|\w*(?:OrExit|AndExit|_or_exit|_and_exit)|fatal\w*)$/i;
/** A file that imports one of these is the package's command, or a server's worker process. */
const PROGRAM_MODULES = "commander yargs minimist meow cac argparse optparse docopt thor clap picocli gunicorn".split(
  " ",
);
const COMMAND_DECORATOR = /^(?:command|group|callback)$/;

/** Code that only runs as a program, or that the caller asks to end it, may exit. So may a forked child. */
function mayExit(node: Node): boolean {
  if (/^(?:_exit|exit!)$/.test(nameOf(node)) || isUnderMainGuard(node)) return true;
  const code = codeOf(node);
  // Composer loads classes and functions, so a PHP file that exits at its top level is a page or a script.
  if (code.language === "php" && !enclosing(node, "function")) return true;
  const isScript = code.language === "ruby" && code.all("name").some(({ name }) => name === "ARGV");
  if (isScript && !enclosing(node, "class")) return true;
  if (importsAny(code, ...PROGRAM_MODULES)) return true;
  return ancestorsOf(node).some((outer) => {
    if (outer.kind !== "function") return false;
    return (
      RUNS_THE_PROGRAM.test(outer.name ?? "") || outer.annotations?.some((one) => COMMAND_DECORATOR.test(nameOf(one)))
    );
  });
}

/** Where nothing marks a function as private, one that only the package's command calls is the command's. */
function servesOnlyTheCommand(project: Project, node: Node, files: string[]): boolean {
  const name = enclosing(node, "function")?.name;
  const owner = packageOf(project, codeOf(node).path);
  if (!name || !owner || owner.commands.length === 0 || enclosing(node, "class")) return false;
  if (!/^(?:python|ruby)$/.test(familyOf(node))) return false;
  if (owner.entryPoints.some(({ path }) => project.mentions(path, [`import ${name}`, `"${name}"`, `def ${name}(`])))
    return false;
  const { hits } = collectCode(project, {
    files: sourcesOf(project, owner),
    triggers: [`${name}(`],
    pattern: new RegExp(`\\b${literally(name)}\\(`),
    find: (code) => code.all("call").filter((call) => nameOf(call) === name),
  });
  // The command's module may also hold a class that the package offers.
  const isOffered = (call: Node) => {
    const holder = enclosing(call, "class")?.name;
    return holder && owner.entryPoints.some(({ path }) => project.mentions(path, [`import ${holder}`]));
  };
  return (
    hits.length > 0 && hits.every((call) => mayExit(call) || !(files.includes(codeOf(call).path) || isOffered(call)))
  );
}

const DEBUG_BUILD = /^\s{0,12}#\s{0,4}if(?:def)? (?!!)[^\n]{0,60}(?<!N|NO_)(?:DEBUG|ABORT|FUZZ)/;

function isInDebugBuild(project: Project, node: Node): boolean {
  return familyOf(node) === "c" && DEBUG_BUILD.test(project.text(codeOf(node).path)?.split("\n")[node.line - 2] ?? "");
}

const ANY_EXIT = /\b(?:exit|die|abort|Fatal(?:f|ln)?|CheckErr|FailFast|exitProcess|halt)\b|Exit\b|\berrx?\((?:\d|EX)/;
/** Here `Fatal` only logs, and an exit always has a status. */
const EXIT_BY_FAMILY = new Map([
  [
    "c",
    /(?<![.>\w])(?:_?exit|_Exit|quick_exit|abort|die|fatal) ?\(|[a-z]_(?:exit|die|abort|fatal) ?\(|\berrx?\((?:\d|EX)|ExitProcess/,
  ],
  ["csharp", /\b(?:Exit|FailFast)\(/],
  ["java", /\b(?:exit|exitProcess|halt|die)\([^)]/],
]);

/** Emscripten writes an exit into the glue of every module that it compiles. */
const GLUE_WORDS = ["ENVIRONMENT_IS_NODE"];

const EXITING_MACRO = /^macro_rules! (\w{1,40}) \{(?:(?!\n\})[\s\S]){0,600}?process::exit\(/gm;

/** The body of a Rust macro is not parsed, so its text tells which of the file's calls exit. */
function exitingMacroCalls(project: Project, code: Code): Node[] {
  const names = [...(project.text(code.path) ?? "").matchAll(EXITING_MACRO)].map(([, name]) => name);
  return code.all("call").filter((call) => names.includes(nameOf(call)) && !mayExit(call));
}

export const exitsProcess: FactDetector = {
  id: "library.exits-process",
  detect(project, { files, language }) {
    const inMacros = collectCode(project, {
      files: files.filter((path) => path.endsWith(".rs") && project.mentions(path, ["macro_rules!"])),
      triggers: ["process::exit("],
      find: (code) => exitingMacroCalls(project, code),
    }).hits;
    if (inMacros.length > 0) return present(citeEach(project, inMacros, 2));
    const found = searchEffect(project, exits, {
      files: familyOf(language) === "javascript" ? files.filter((path) => !project.mentions(path, GLUE_WORDS)) : files,
      pattern: EXIT_BY_FAMILY.get(familyOf(language)) ?? ANY_EXIT,
      keep: ({ isImmediate, node, inner }) =>
        isImmediate &&
        !mayExit(node) &&
        !(inner && nameOf(inner) === "abort") &&
        !isInDebugBuild(project, node) &&
        !isBeyondEntries(project, node) &&
        !servesOnlyTheCommand(project, node, files),
    });
    return withFilesRead(project, files, found);
  },
};
