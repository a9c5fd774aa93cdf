import type { Cli, Option } from "../commands/inventory.ts";
import type { Doc } from "../docs/doc.ts";
import { userDocs } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { collectEffect, environmentReads } from "../effects/index.ts";
import {
  absent,
  type Code,
  type Fact,
  firstOf,
  literally,
  nameOf,
  type Project,
  parentOf,
  present,
  type StringNode,
  searchCode,
} from "../kit/index.ts";
import { citeAll, citeStart, isHandWritten, offers, programFact } from "./fact.ts";
import { borrowedLogFlags, logSetting } from "./log-settings.ts";
import { isVerbosity, visibleOptions } from "./options.ts";
import { declaredOption, isPartlyRead, spelledOption } from "./spelled-options.ts";

const VERBOSITY_VARIABLE = /(?:^|_)(?:DEBUG|VERBOSE|VERBOSITY|QUIET|LOG|LOG(?:GER|GING)?_?LEVEL|TRACE)$/;
/** Parsers that give every program these options. */
const BUILT_IN_VERBOSITY = /symfony|cleo/i;
const OPTION_WORDS = ["verbos", "quiet", "silent", "debug", "trac", "level"];

/** Variables that a logging library reads itself, with the words that show it in use. */
const LOGGER_VARIABLES: [language: RegExp, signs: string[], name: string][] = [
  [/^rust$/, ["log", "tracing"], "RUST_LOG"],
  [/script$/, ['from "debug"', "from 'debug'", 'require("debug")', "require('debug')"], "DEBUG"],
];

/** The crate's flattened type adds `--verbose` and `--quiet`. */
function flattenedVerbosity(project: Project, { program }: Cli): Fact {
  const crate = "clap_verbosity_flag";
  const find = (code: Code) => code.all("binding").filter(({ type }) => type?.includes("Verbosity"));
  return searchCode(project, { files: program.files, triggers: [crate], find });
}

function documentedVariable(project: Project, { program }: Cli): Fact {
  const { hits } = collectEffect(project, environmentReads, {
    files: program.files,
    pattern: /DEBUG|VERBOS|QUIET|_LOG\b|LOG(?:GER|GING)?_?LEVEL|TRACE/,
    keep: ({ name = "" }) => VERBOSITY_VARIABLE.test(name),
  });
  const loggers = LOGGER_VARIABLES.filter(
    ([language, sign]) => language.test(program.language) && program.files.some((path) => project.mentions(path, sign)),
  ).map(([, , name]) => name);
  const names = [...new Set([...loggers, ...hits.flatMap(({ name }) => name ?? [])])];
  for (const name of names) {
    const reads = hits.filter((hit) => hit.name === name);
    const docs = searchDocs(project, {
      triggers: [name],
      pattern: new RegExp(`(?<![A-Z_])${literally(name)}\\b`),
      helpIn: program.files,
    });
    if (docs.state === "present") return present([...citeAll(project, reads), ...docs.evidence], name);
  }
  return absent();
}

const LETTER_ENTRY = /^(?:\.It Fl |(?:\.(?:BR?|IP) |[\s*`]{0,12})"?\\?-)([vqd])\b(?![-=])/;

/** A program with only short options explains them in its man page. */
function documentedLetter(project: Project, cli: Cli): Fact {
  const letters = visibleOptions(cli).flatMap(({ long, short }) => (long ? [] : (short ?? [])));
  const find = (doc: Doc) =>
    doc.linesMatching(LETTER_ENTRY).filter((line) => {
      const short = `-${LETTER_ENTRY.exec(doc.lines[line - 1] ?? "")?.[1]}`;
      return letters.includes(short) && isVerbosity({ short, help: doc.lines.slice(line - 1, line + 1).join(" ") });
    });
  const files = letters.length > 0 ? project.get(userDocs) : [];
  return searchDocs(project, { files, triggers: OPTION_WORDS, find, limit: 1 });
}

const USAGE_ENTRY = /^[ \t]{0,12}(-\w)?,? {0,3}(--[a-z-]{2,30})?[ \t:]{1,40}(\w.{0,80})/;

/** An entry of the usage text that the program writes out itself. */
function usageEntry(project: Project, cli: Cli): Fact {
  const isEntry = (line: string) => {
    const [, short, long, help] = USAGE_ENTRY.exec(line) ?? [];
    return Boolean(short ?? long) && isVerbosity({ short, long, help });
  };
  const find = (doc: Doc) => doc.lines.flatMap((line, index) => (isEntry(line) ? [index + 1] : []));
  const search = { files: [], helpIn: cli.program.files, triggers: ["verbos", "quiet"], find, limit: 1 };
  return isPartlyRead(cli) || isHandWritten(cli) ? searchDocs(project, search) : absent();
}

const LOG_VARIABLE = /^[A-Z]{2,20}_(?:LOG|LOG_?LEVEL|DEBUG|VERBOSE|VERBOSITY)$/;

/** A variable whose name the entry file hands to a logger or a helper, and which the docs name. */
function spelledVariable(project: Project, { program: { entry } }: Cli): Fact {
  const isHandedOn = (node: StringNode) => LOG_VARIABLE.test(node.value) && /env/i.test(nameOf(parentOf(node)));
  const node = project.code(entry.path)?.all("string").find(isHandedOn);
  const docs = node && searchDocs(project, { triggers: [node.value], pattern: new RegExp(`\\b${node.value}\\b`) });
  return node && docs?.state === "present" ? present([project.cite(node), ...docs.evidence], node.value) : absent();
}

const WINDOWS_SWITCH = /^\s{0,12}\/(?:v|q|verbose|quiet|debug)\b.{0,30}\b(?:verbose|debug)/i;

/** `/V  Verbose logging` in a .NET program's own usage text. */
function windowsSwitch(project: Project, { program }: Cli): Fact {
  const search = { files: [], helpIn: program.files, triggers: ["/v", "/q", "/debug"], pattern: WINDOWS_SWITCH };
  return program.language === "csharp" ? searchDocs(project, search) : absent();
}

/** A variable named after the program is its own, however the code comes to read it. */
function namesakeVariable(project: Project, { program }: Cli): Fact {
  const prefix = program.name.toUpperCase().replace(/\W/g, "_");
  const names = ["DEBUG", "VERBOSE", "VERBOSITY", "QUIET", "LOG_LEVEL", "LOGLEVEL"].map(
    (ending) => `${prefix}_${ending}`,
  );
  const pattern = new RegExp(`\\b(?:${names.join("|")})\\b`);
  return searchDocs(project, { files: project.get(userDocs), triggers: names, pattern });
}

function levelSetting(project: Project, { program }: Cli): Fact {
  const isRead = program.files.some((path) =>
    project.mentions(path, ["loglevel", "log_level", "log.level", "logger.level", "setlevel", "parselevel"]),
  );
  return isRead ? logSetting(project, "level", /\b(?:debug|info|warn(?:ing)?|trace|verbose)\b/i) : absent();
}

/** The `--level` of a command that shows or writes a log is about that log, not about the program's own. */
const isOfLogCommand = ({ commands }: Cli, option: Option) =>
  option.long === "--level" &&
  commands.some(({ path, options }) => /^logs?$/.test(path.at(-1) ?? "") && options.includes(option));

export const verbosity = programFact("cli.verbosity", (project, cli) => {
  const isGlobal = (option: Option) => isVerbosity(option) && Boolean(cli.commands[0]?.options.includes(option));
  return firstOf(
    () => offers(project, cli, isGlobal),
    () =>
      BUILT_IN_VERBOSITY.test(cli.parser) ? present(citeStart(project, cli), "--verbose, from its parser") : absent(),
    () => flattenedVerbosity(project, cli),
    () => borrowedLogFlags(project, cli),
    () => documentedVariable(project, cli),
    () => offers(project, cli, (option) => isVerbosity(option) && !isOfLogCommand(cli, option)),
    () => spelledOption(project, cli, { words: OPTION_WORDS, test: isVerbosity }),
    () => documentedLetter(project, cli),
    () => windowsSwitch(project, cli),
    () => namesakeVariable(project, cli),
    () => levelSetting(project, cli),
    () => usageEntry(project, cli),
    () =>
      isPartlyRead(cli) ? absent() : declaredOption(project, cli, { words: ["verbose", "quiet"], test: isVerbosity }),
    () => spelledVariable(project, cli),
  );
});
