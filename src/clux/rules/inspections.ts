import { optionsOf } from "../../../detectors/cli/options.ts";
import { declaredOptions, leafCommands, visibleCommands } from "../../../detectors/clux/inventory.ts";
import { restyled } from "../../../detectors/clux/learning/naming-style.ts";
import { usageLines } from "../../../detectors/clux/learning/usage-lines.ts";
import { textOfUsage } from "../../../detectors/clux/learning/usage-shape.ts";
import type { Problem } from "../../../detectors/clux/observation.ts";
import { habitsOf } from "../../../detectors/clux/parsers.ts";
import { type Cli, type Command, commandLine, type Option } from "../../../detectors/commands/inventory.ts";
import type { Project } from "../../project/api.ts";
import type { Evidence } from "../../report/schema.ts";
import type { Rubric } from "../../rubric/schema.ts";
import type { Rule } from "../rubric/schema.ts";
import { hurtByAdding, hurtByRemoving, hurtByRenaming } from "./hurts.ts";

const LONGEST_MATCHED = 300;
const STYLES = ["kebab-case", "snake_case", "camelCase"];

export interface Subject {
  project: Project;
  /** With only the commands that the rule's globs match. */
  scope: Cli;
  cli: Cli;
  rubric: Rubric;
}

/** What one rule looked at. */
interface Inspection {
  asks: string;
  noun: string;
  sound: Evidence[];
  violations: Omit<Problem, "kind">[];
  /** Why something that could violate the rule went unseen. */
  unseen?: string;
  fix: string;
  hurts?: string[];
}

export function inspect(rule: Rule, subject: Subject): Inspection {
  if (rule.require) return requireOption(rule.require, rule.commands !== undefined, subject);
  if (rule.forbid) return forbidOption(rule.forbid, subject);
  if (rule.reserve) return reserveShort(rule.reserve, subject);
  if (rule.usageLines !== undefined) return matchUsage(rule.usageLines, subject);
  const { scope } = subject;
  if (rule.commandNames !== undefined) {
    const names = visibleCommands(scope).map(({ path, node }) => ({ name: path.at(-1), node }));
    return matchNames(rule.commandNames, "command name", names, subject);
  }
  const key = rule.shortNames === undefined ? "long" : "short";
  const names = declaredOptions(scope).map(({ option }) => ({ name: option[key], node: option.node }));
  return matchNames(rule.shortNames ?? rule.optionNames ?? "", `${key} option`, names, subject);
}

const isSpelled = (name: string) => (option: Option) => option.long === name || option.short === name;

function firstUnresolved(cli: Cli, commands: Command[]): string | undefined {
  const partial = commands.find(({ complete }) => !complete);
  return partial && `${commandLine(cli, partial)} is only partly resolved`;
}

function unresolved({ cli, scope }: Subject): string | undefined {
  // Where no command matched, an unresolved one anywhere might have.
  return firstUnresolved(cli, visibleCommands(scope.commands.length > 0 ? scope : cli));
}

function requireOption(name: string, isScoped: boolean, subject: Subject): Inspection {
  const { project, cli, scope } = subject;
  const isRoot = (command: Command) => isScoped && scope.commands.length === 1 && command.path.length === 0;
  const leaves = new Set(leafCommands(cli));
  const commands = scope.commands.filter((command) => leaves.has(command) || isRoot(command));
  const optionIn = (command: Command) => optionsOf(cli, command).find(isSpelled(name));
  const lacking = commands.filter((command) => !optionIn(command));
  return {
    asks: `Matching commands have ${name}.`,
    noun: "command",
    sound: commands.flatMap((command) => optionIn(command) ?? []).map(({ node }) => project.cite(node)),
    violations: lacking
      .filter(({ complete }) => complete)
      .map((command) => ({ at: project.cite(command.node), note: `${commandLine(cli, command)} lacks ${name}` })),
    unseen: commands.length > 0 ? firstUnresolved(cli, lacking) : unresolved(subject),
    fix: `add ${name}`,
    hurts: hurtByAdding(name, cli),
  };
}

function forbidOption(name: string, subject: Subject): Inspection {
  const { project, cli, scope } = subject;
  const uses = scope.commands.map((command) => ({ command, option: optionsOf(cli, command).find(isSpelled(name)) }));
  // An inherited option is one violation, at the first command that has it.
  const firstUsers = new Map<Option, Command>();
  for (const { command, option } of uses) if (option && !firstUsers.has(option)) firstUsers.set(option, command);
  return {
    asks: `Matching commands have no ${name}.`,
    noun: "command",
    sound: uses.filter(({ option }) => !option).map(({ command }) => project.cite(command.node)),
    violations: [...firstUsers].map(([{ node }, command]) => ({
      at: project.cite(node),
      note: `${commandLine(cli, command)} has ${name}`,
    })),
    unseen: unresolved(subject),
    fix: `remove ${name}`,
    hurts: hurtByRemoving([...firstUsers.keys()]),
  };
}

function reserveShort({ short, for: longs }: NonNullable<Rule["reserve"]>, subject: Subject): Inspection {
  const { project, scope } = subject;
  const options = declaredOptions(scope)
    .map(({ option }) => option)
    .filter((option) => option.short === short);
  const named = options.filter(({ long }) => long);
  const isKept = ({ long = "" }: Option) => longs.includes(long);
  return {
    asks: `${short} is short for ${longs.join(" or ")}.`,
    noun: `${short} option`,
    sound: named.filter(isKept).map(({ node }) => project.cite(node)),
    violations: named
      .filter((option) => !isKept(option))
      .map(({ node, long }) => ({ at: project.cite(node), before: `${short}, ${long}`, after: long })),
    unseen: named.length < options.length ? `a ${short} has no long name to tell its meaning` : unresolved(subject),
    fix: `drop ${short} from these options, or give them another letter`,
    hurts: ["EFF-1", "PLS-7"],
  };
}

function matcherOf(pattern: string): (text: string) => boolean {
  const whole = new RegExp(`^(?:${pattern})$`);
  return (text) => whole.test(text.slice(0, LONGEST_MATCHED));
}

function matchNames(
  pattern: string,
  noun: string,
  candidates: { name: string | undefined; node: Option["node"] }[],
  subject: Subject,
): Inspection {
  const { project, cli } = subject;
  const matches = matcherOf(pattern);
  const names = candidates.flatMap(({ name, node }) => (name ? [{ name, at: project.cite(node) }] : []));
  const nearest = (name: string) =>
    STYLES.flatMap((style) => [restyled(name, style), `-${restyled(name, style)}`]).find(matches);
  const violations = names
    .filter(({ name }) => !matches(name))
    .map(({ name, at }) => ({ at, before: name, after: nearest(name) }));
  return {
    asks: `Every ${noun} matches ${pattern}`,
    noun,
    sound: names.filter(({ name }) => matches(name)).map(({ at }) => at),
    violations,
    unseen: unresolved(subject),
    fix: "rename them, and keep each old name as a hidden alias",
    hurts: hurtByRenaming(violations, cli),
  };
}

function matchUsage(pattern: string, { project, cli }: Subject): Inspection {
  const matches = matcherOf(pattern);
  const { hits, gap } = usageLines(project, cli);
  const { usagePrefix } = habitsOf(cli);
  const { name } = cli.program;
  const fitsParser = !usagePrefix || matches(`${usagePrefix} ${name} [options]`);
  const nearest = (synopses: string[]) =>
    [usagePrefix ?? "Usage:", "Usage:", "usage:", "USAGE:"]
      .flatMap((prefix) => [prefix, `${prefix} ${name}`].map((start) => textOfUsage({ prefix: start, synopses })))
      .find(matches);
  return {
    asks: `Every hand-written usage line matches ${pattern}`,
    noun: "hand-written usage line",
    sound: hits.filter((line) => matches(textOfUsage(line))).map(({ at }) => at),
    violations: hits
      .filter((line) => !matches(textOfUsage(line)))
      .map((line) => ({ at: line.at, before: textOfUsage(line), after: nearest(line.synopses) })),
    unseen: gap?.state === "unknown" ? gap.why : undefined,
    fix: "rewrite these lines",
    hurts: fitsParser ? [] : ["LRN-7"],
  };
}
