import { behaviourOf, isLastingChange } from "../commands/behaviour/index.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import { searchDocs } from "../docs/search.ts";
import { collectEffect, environmentReads, fileChanges, networkCalls, searchEffect } from "../effects/index.ts";
import {
  absent,
  type Code,
  counted,
  type Fact,
  firstOf,
  literally,
  measured,
  type Project,
  present,
  searchCode,
  unknown,
} from "../kit/index.ts";
import { citeAll, citeStart, cliFact, missingFrom } from "./fact.ts";
import {
  isDryRun,
  isLimit,
  isVerbosity,
  optionsOf,
  spellingOf,
  visibleCommands,
  visibleOptions,
  workingCommands,
} from "./options.ts";

/** Present with the visible options that pass a test. */
function offers(project: Project, cli: Cli, test: (option: Option) => boolean): Fact {
  const options = visibleOptions(cli).filter(test);
  const spellings = [...new Set(options.map(spellingOf))].slice(0, 3).join(", ");
  return options.length > 0 ? present(citeAll(project, options), spellings) : missingFrom(project, cli);
}

const needsHelp = (option: Option) => !option.aliasOf && !/^--?h(?:elp)?$/.test(spellingOf(option));

export const helpCoverage = cliFact("cli.help-coverage", (project, cli) => {
  const subcommands = visibleCommands(cli).filter(({ path }) => path.length > 0);
  const items = [...subcommands, ...visibleOptions(cli).filter(needsHelp)];
  if (items.length === 0) {
    const [root] = cli.commands;
    const isDescribed = root?.help || root?.hasUnreadHelp;
    return missingFrom(project, cli).state === "unknown"
      ? missingFrom(project, cli)
      : measured(isDescribed ? 1 : 0, "it has no subcommands or options", citeStart(project, cli));
  }
  const hasHelp = ({ help, hasUnreadHelp }: Command | Option) => Boolean(help?.trim() || hasUnreadHelp);
  const bare = items.filter((item) => !hasHelp(item));
  const detail = `${items.length - bare.length} of ${items.length} have it`;
  return measured(
    1 - bare.length / items.length,
    detail,
    citeAll(project, items.filter(hasHelp)),
    citeAll(project, bare),
  );
});

export const limitOption = cliFact("cli.limit-option", (project, cli) => offers(project, cli, isLimit));

export const dryRun = cliFact("cli.dry-run", (project, cli) => {
  const commands = workingCommands(cli);
  const changing = commands.filter((command) => behaviourOf(project, cli, command).mutates.length > 0);
  const dryRunOf = (command: Command) => {
    const offered = optionsOf(cli, command).filter(isDryRun);
    return offered.find(({ long }) => long?.includes("dry")) ?? offered[0];
  };
  const lacking = changing.filter((command) => !dryRunOf(command));
  const options = (changing.length > 0 ? changing : commands).flatMap((command) => dryRunOf(command) ?? []);
  const share = `${changing.length - lacking.length} of ${counted(changing.length, "command")}`;
  if (options.length > 0 && lacking.length * 2 <= changing.length)
    return present(citeAll(project, options), changing.length > 1 ? share : options[0]?.long);

  if (changing.length > 0) {
    const sites = lacking.flatMap((command) => behaviourOf(project, cli, command).mutates.slice(0, 1));
    const detail = options.length > 0 ? `only ${share}` : undefined;
    const surelyLacking = lacking.filter(({ complete }) => complete);
    return surelyLacking.length * 2 > changing.length || surelyLacking.length === lacking.length
      ? absent(detail, citeAll(project, sites))
      : missingFrom(project, cli, lacking);
  }
  const { files } = cli.program;
  const change = firstOf(
    () => searchEffect(project, fileChanges, { files, keep: (site) => isLastingChange(site) }),
    () => searchEffect(project, networkCalls, { files, keep: ({ method = "GET" }) => !/GET|HEAD/.test(method) }),
  );
  if (change.state === "unknown") return change;
  if (change.state === "present")
    return unknown(
      "its code changes things, but no command could be followed there",
      "check whether a command changes anything",
      change.evidence,
    );
  return present(citeStart(project, cli), "no command changes anything");
});

const VERBOSITY_VARIABLE = /(?:^|_)(?:DEBUG|VERBOSE|VERBOSITY|QUIET|LOG|LOG_?LEVEL|TRACE)$/;
/** Parsers that give every program these options. */
const BUILT_IN_VERBOSITY = /symfony/i;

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
    pattern: /DEBUG|VERBOS|QUIET|_LOG\b|LOG_?LEVEL|TRACE/,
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

export const verbosity = cliFact("cli.verbosity", (project, cli) => {
  const isGlobal = (option: Option) => isVerbosity(option) && Boolean(cli.commands[0]?.options.includes(option));
  return firstOf(
    () => offers(project, cli, isGlobal),
    () =>
      BUILT_IN_VERBOSITY.test(cli.parser) ? present(citeStart(project, cli), "--verbose, from its parser") : absent(),
    () => flattenedVerbosity(project, cli),
    () => documentedVariable(project, cli),
    () => offers(project, cli, isVerbosity),
  );
});
