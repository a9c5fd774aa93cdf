import { clis, inventoryOf } from "../../commands/clis.ts";
import type { Cli, Command } from "../../commands/inventory.ts";
import { BY_USAGE_TEXT } from "../../commands/parsers/hand-written/index.ts";
import { desktopApp } from "../../desktop/app.ts";
import { docOf } from "../../docs/doc.ts";
import { userDocs } from "../../docs/files.ts";
import { codeOf, type Model, type Node, type Project } from "../../kit/index.ts";
import { linesRunning } from "../../packages/user-commands.ts";
import type { ContractKind, Item } from "../contract.ts";
import { isCalledDeprecated } from "../deprecation.ts";

const AUTOMATIC = /^--?(?:help|version)$/;
const LONG_OPTION = /^--[a-z][\w-]{1,60}/;
const MAY_HAVE_LONG_OPTION = /--[a-z]/;
const FEWEST_TELLING_ITEMS = 3;
const MOST_PAGES = 10;

/** A desktop app's options are items only where they have help: the rest are internal. */
const offered: Model<Cli[]> = (project) => {
  const app = project.get(desktopApp);
  const own = app && inventoryOf(project, app.program);
  const documented = own?.commands.map((command) => ({
    ...command,
    options: command.options.map((option) => ({
      ...option,
      hidden: option.hidden || !(option.help || option.hasUnreadHelp),
    })),
  }));
  return [...project.get(clis), ...(own && documented ? [{ ...own, commands: documented }] : [])];
};

function itemsOf({ program }: Cli, command: Command): Item[] {
  const item = (kind: Item["kind"], words: string[], node: Node, deprecated: boolean): Item => ({
    kind,
    key: [program.name, ...words],
    name: [program.name, ...words].join(" "),
    deprecated,
    path: codeOf(node).path,
    line: node.line,
  });
  const isDeprecated = (thing: { deprecated: boolean; help?: string }) =>
    thing.deprecated || /deprecat/i.test(thing.help ?? "");
  const options = command.options.flatMap((option) =>
    option.long && !option.hidden && !AUTOMATIC.test(option.long)
      ? [item("option", [...command.path, option.long], option.node, isDeprecated(option) || command.deprecated)]
      : [],
  );
  return command.path.length > 0
    ? [item("command", command.path, command.node, isDeprecated(command)), ...options]
    : options;
}

/** The commands along a path, root first, as far as it leads. Aliases count. */
function commandsAlong({ commands }: Cli, path: string[]): Command[] {
  const along = commands.slice(0, 1);
  for (const word of path) {
    const parent = along.at(-1)?.path.join(" ");
    const next = commands.find(
      ({ path, aliases }) =>
        path.length > 0 && path.slice(0, -1).join(" ") === parent && (path.at(-1) === word || aliases.includes(word)),
    );
    if (!next) break;
    along.push(next);
  }
  return along;
}

/** Whether a file has the name as a string, or as an identifier from which a parser could derive it. */
function spells(project: Project, path: string, word: string): boolean {
  const bare = word.replace(/^-+/, "");
  if (!project.mentions(path, [bare])) return false;
  const code = project.code(path);
  const isIt = (text: string) =>
    text.length < 200 && text.split(/[\s,=|[<]/).includes(word) && (word !== bare || text.startsWith(word));
  return !code || code.all("string").some(({ value }) => value === bare || isIt(value));
}

/** Some parsers derive `--no-cache` from `--cache`, so a negative that gave way to a new positive may still work. */
function becameNegatable({ key }: Item, along: Command[], before: Project): boolean {
  const positive = key.at(-1)?.replace(/^--no-/, "--");
  const declares = ({ options }: Command) => options.some(({ long, hidden }) => long === positive && !hidden);
  return along.some(declares) && !before.get(offered).some(({ commands }) => commands.some(declares));
}

/** An option built from a table, as `--log-max-size` is from `max_size`, goes when that entry does. */
function lostItsSetting(option: string, { program }: Cli, before: Project, after: Project): boolean {
  const words = option.replace(/^-+/, "").split("-");
  const has = (release: Project, name: string) =>
    program.files.some((path) => release.has(path) && spells(release, path, name));
  const setting = words.map((_, start) => words.slice(start).join("_")).find((name) => has(before, name));
  return setting !== undefined && !has(after, setting);
}

function isGone(item: Item, before: Project, after: Project): boolean {
  const [program, ...words] = item.key;
  const word = words.at(-1) ?? "";
  const cli = after.get(offered).find((candidate) => candidate.program.name === program);
  if (!cli) return false;
  const along = commandsAlong(cli, item.kind === "option" ? words.slice(0, -1) : words);
  // What went with its command is reported as that command.
  if (along.length !== words.length) return false;
  const hasOption = ({ options }: Command) => options.some(({ long }) => long === word);
  if (along.some(hasOption) || becameNegatable(item, along, before)) return false;

  const parent = words.slice(0, -1);
  const isBelow = ({ path }: Command) => parent.every((step, depth) => path[depth] === step);
  // An option that moved down to the subcommands is still offered.
  if (cli.commands.some((command) => isBelow(command) && hasOption(command))) return false;

  if (cli.parser === BY_USAGE_TEXT) return !cli.program.files.some((path) => spells(after, path, word));
  // The inventory can miss what the source still declares, so the source has the last word.
  if (!along.every(({ complete }) => complete)) {
    const spellings = [word, word.replace(/^--no-/, "--")];
    const isSpelled = (path: string) => spellings.some((spelling) => spells(after, path, spelling));
    if (cli.program.files.some(isSpelled)) return false;
    return spells(before, item.path, word) || lostItsSetting(word, cli, before, after);
  }
  const isDeclaredThere = (node: Node) => codeOf(node).path === item.path;
  const isAnothers = cli.commands.some(
    (command) =>
      (command.path.at(-1) === word && isDeclaredThere(command.node)) ||
      command.options.some(({ long, node }) => long === word && isDeclaredThere(node)),
  );
  return isAnothers || !after.has(item.path) || !spells(after, item.path, word);
}

function read(release: Project): Item[] {
  return release
    .get(offered)
    .flatMap((cli) => cli.commands.filter(({ hidden }) => !hidden).flatMap((command) => itemsOf(cli, command)));
}

/** Whether the docs run a program mostly with long options that its inventory lacks. */
function lacksDocumented(project: Project, { program, commands }: Cli): boolean {
  const start = [`${program.name} `];
  const pages = project.get(userDocs).filter((path) => project.mentions(path, start));
  const used = pages.slice(0, MOST_PAGES).flatMap((path) => {
    const doc = docOf(project, path);
    const withOptions = doc?.commandsMatching(MAY_HAVE_LONG_OPTION) ?? [];
    const lines = new Set(doc && withOptions.length > 0 ? linesRunning(doc, program.name) : []);
    return withOptions.flatMap(({ line, words }) => (lines.has(line) ? words : []));
  });
  const documented = new Set(
    used.flatMap((word) => LONG_OPTION.exec(word) ?? []).filter((long) => !AUTOMATIC.test(long)),
  );
  const known = new Set(commands.flatMap(({ options }) => options.map(({ long }) => long?.replace(/^--?/, "--"))));
  const lacking = [...documented].filter((long) => !known.has(long));
  return lacking.length >= FEWEST_TELLING_ITEMS && lacking.length * 2 > documented.size;
}

/** Whether so little of the command line was read that finding no removal in it says nothing. */
export function isMostlyUnread(project: Project, itemCount: number, shareOfReleases: number): boolean {
  const sizeOf = ({ commands }: Cli) => commands.flatMap(({ options }) => options).length;
  const [main] = project.get(offered).toSorted((a, b) => sizeOf(b) - sizeOf(a));
  if (!main) return false;
  const isIncomplete = main.commands.some(({ complete }) => !complete);
  const isGuessed = main.parser.startsWith("hand-written");
  if (itemCount < FEWEST_TELLING_ITEMS && (isIncomplete || (isGuessed && shareOfReleases < 0.5))) return true;
  return (isIncomplete || isGuessed) && lacksDocumented(project, main);
}

export const commandContract: ContractKind = {
  name: "commands and options",
  applies: (project) => project.get(offered).length > 0,
  read,
  isUnread: (release) => release.get(clis).some(({ commands }) => commands.some(({ complete }) => !complete)),
  isGone,
  // A second spelling is deprecated with the first.
  wasDeprecated: (item, before) =>
    item.kind === "option" &&
    read(before).some(
      (other) => other.path === item.path && other.line === item.line && isCalledDeprecated(before, other),
    ),
};
