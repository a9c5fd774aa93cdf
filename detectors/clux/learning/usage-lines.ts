import type { Cli } from "../../commands/inventory.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Evidence,
  type Findings,
  type Node,
  nameOf,
  type Project,
  parentOf,
  textOf,
  within,
} from "../../kit/index.ts";
import { hasArguments, isBareSynopsis } from "./synopsis.ts";

/** A usage line that the program's own code writes. */
export interface UsageLine {
  /** `Usage:` in its case, or empty. */
  prefix: string;
  /** What follows the prefix, and then any further ways to call it on lines of their own. */
  synopses: string[];
  at: Evidence;
}

const PREFIXED = /(?:^[ \t]{0,40}|[.:;,!(—-] {0,2})(usage:)/i;
const MAY_HOLD_ONE = /usage:|["'`][a-z][\w -]{0,80} (?:\[[-<\w]|<\w)/i;
const SHOWS_MESSAGE =
  /usage|err|bail|anyhow|print|fail|die|fatal|exit|warn|abort|ok_or|context|ensure|puts|echo|console\./i;
/** These hand a synopsis to a parser, which adds the prefix itself. */
const DECLARES =
  /^(?:command|usage|override_usage|arguments?|option|desc|add_?parser|add_?argument|(?:set_?)?(?:usage|synopsis)\w{0,20})$/i;
/** A regular expression is a string too. */
const PATTERN_SYNTAX = /^\||\(\?[:=!]|\\[wsdbS]|\.[*+]/;
const CONTEXT_DEPTH = 5;
const LONGEST_LINE = 500;
const FURTHEST_LINE = 400;

export function usageLines(project: Project, cli: Cli): Findings<UsageLine> {
  const names = new Set([cli.program.name, ...cli.commands.flatMap(({ path, aliases }) => [...path, ...aliases])]);
  return collectCode(project, {
    files: cli.program.files,
    triggers: ["usage", " [", " <"],
    pattern: MAY_HOLD_ONE,
    find: (code) => textsIn(code).flatMap((node) => linesOf(project, node, names)),
  });
}

/** Each string that may be or hold a usage line, as the whole template or sum that it is part of. */
function textsIn(code: Code): Node[] {
  const isJoin = (node: Node | undefined) =>
    node?.kind === "template" || (node?.kind === "operation" && node.operator === "+");
  const wholeOf = (node: Node): Node => (isJoin(parentOf(node)) ? wholeOf(parentOf(node) as Node) : node);
  const strings = code.all("string").filter(({ value }) => /usage:| [[<]/i.test(value));
  return [...new Set(strings.map(wholeOf))];
}

function linesOf(project: Project, node: Node, names: Set<string>): UsageLine[] {
  const lines = textOf(project, node)
    .split("\n")
    .map((line) => line.slice(0, LONGEST_LINE));
  const startsWithName = (text: string) => names.has(text.split(" ", 1)[0] ?? "");
  const prefixed = lines.flatMap((line, index) => {
    const match = PREFIXED.exec(line);
    if (!match?.[1]) return [];
    const rest = line.slice(match.index + match[0].length).trim();
    const synopses = rest ? [rest, ...furtherWays(lines, index + 1)] : underHeading(lines, index + 1);
    const [first = ""] = synopses;
    // A slash starts a command of a chat or a shell inside the program.
    const isUsage =
      !PATTERN_SYNTAX.test(first) &&
      !/^\/\w{1,40}(?: |$)/.test(first) &&
      (hasArguments(first) || startsWithName(first));
    const at = citeText(project, node, rest ? line.slice(match.index) : match[1]);
    return isUsage && at ? [{ prefix: match[1], synopses, at }] : [];
  });
  if (prefixed.length > 0) return prefixed;

  const [first = "", ...others] = lines.filter(Boolean);
  const isBare = !/^\s/.test(first) && [first, ...others].every(isBareSynopsis);
  if (!isBare || !(startsWithName(first) || first.includes("[--")) || !isMessage(node)) return [];
  const at = citeText(project, node, first);
  return at ? [{ prefix: "", synopses: [first, ...others.map((line) => line.trim())], at }] : [];
}

function underHeading(lines: string[], from: number): string[] {
  const start = lines[from]?.trim() ? from : from + 1;
  const first = lines[start]?.trim().replace(/^\$ /, "");
  return first ? [first, ...furtherWays(lines, start + 1)] : [];
}

function furtherWays(lines: string[], from: number): string[] {
  const ways = lines.slice(from, from + 20).map((line) => line.trim().replace(/^or:? +/, ""));
  return ways.slice(
    0,
    [...ways, ""].findIndex((way) => !isBareSynopsis(way)),
  );
}

/** Whether a text is printed, raised or kept as the usage, and not handed to a parser. */
function isMessage(node: Node): boolean {
  for (const outer of ancestorsOf(node).slice(0, CONTEXT_DEPTH)) {
    if (outer.kind === "field" && !/^(?:message|msg|error)$/i.test(outer.name)) return false;
    if (outer.kind === "call") {
      const isMethod = outer.callee.kind === "member" || outer.flavor === "annotation";
      if (isMethod && DECLARES.test(nameOf(outer)) && !/err/i.test(dotted(outer.callee))) return false;
      if (SHOWS_MESSAGE.test(dotted(outer.callee).slice(-40))) return true;
    }
    if (outer.kind === "jump" && outer.flavor === "throw") return true;
    if (outer.kind === "binding" || (outer.kind === "function" && outer.name)) return /usage/i.test(outer.name ?? "");
  }
  return false;
}

/** The line of a long string on which the text stands. Nothing when it came in through a constant, which is cited itself. */
function citeText(project: Project, node: Node, text: string): Evidence | undefined {
  const { path } = codeOf(node);
  const start = /\w{1,20}/.exec(text)?.[0] ?? "";
  const holder = within(node, "string").find(({ value }) => value.includes(start));
  if (!holder) return undefined;
  if (!holder.value.includes("\n")) return project.cite(holder);
  const lines = project.text(path)?.split("\n") ?? [];
  const wanted = /^[^{"'\\]{1,40}/.exec(text.trim())?.[0] ?? start;
  const offset = lines.slice(holder.line - 1, holder.line + FURTHEST_LINE).findIndex((line) => line.includes(wanted));
  return project.citeLine(path, holder.line + Math.max(0, offset));
}
