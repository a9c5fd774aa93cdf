import { clis } from "../commands/clis.ts";
import { type Cli, commandLine, type Option } from "../commands/inventory.ts";
import {
  absent,
  citeEach,
  codeOf,
  type Evidence,
  type Fact,
  type FactDetector,
  type FunctionNode,
  folderOf,
  isInside,
  type Model,
  type Node,
  type Project,
  presentIf,
  type Surface,
  unknown,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { isNamesake } from "../packages/packages.ts";
import { userCommands } from "../packages/user-commands.ts";
import { spellingOf, visibleOptions } from "./options.ts";

const MOST_CITED = 5;

export function cliOf(project: Project, surface: Surface): Cli | undefined {
  const all = project.get(clis);
  return all.find(({ program }) => program.name === surface.name) ?? all[0];
}

/** A fact about the main command-line program. */
function cliFact(id: string, detect: (project: Project, cli: Cli, surface: Surface) => Fact): FactDetector {
  return {
    id,
    detect(project, surface) {
      const cli = cliOf(project, surface);
      if (cli) return detect(project, cli, surface);
      return unknown("no command tree could be read from the source", "check the command's --help by running it");
    },
  };
}

/** A program whose commands could not be read. */
const treeless = (program: Program): Cli => ({ program, parser: "hand-written", commands: [] });

/** The programs that parse arguments, the main one first, whether or not their commands could be read. */
export const commandLines: Model<Cli[]> = (project) => {
  const read = project.get(clis);
  const name = project.surface("cli")?.name;
  const isUnread = (program: Program) =>
    (program.name === name || isNamesake(project, program.name)) &&
    read.every((cli) => cli.program.name !== program.name);
  return [...read, ...project.get(userCommands).filter(isUnread).map(treeless)];
};

/** A fact that the code and the docs can settle without a command tree. */
export function programFact(id: string, detect: (project: Project, cli: Cli, surface: Surface) => Fact): FactDetector {
  const withTree = cliFact(id, detect);
  return {
    id,
    detect(project, surface) {
      const cli = project.get(commandLines).find(({ program }) => program.name === surface.name);
      return cli ? detect(project, cli, surface) : withTree.detect(project, surface);
    },
  };
}

/** Present with the visible options that pass a test. */
export function offers(project: Project, cli: Cli, test: (option: Option) => boolean): Fact {
  const options = visibleOptions(cli).filter(test);
  return presentIf(citeAll(project, options), [...new Set(options.map(spellingOf))].slice(0, 3).join(", "));
}

export function citeAll(project: Project, places: readonly (Node | { node: Node })[]): Evidence[] {
  return citeEach(project, places, MOST_CITED);
}

export function mainOf(project: Project, { program: { entry } }: Cli): FunctionNode | undefined {
  const wanted = (entry.function ?? "main").toLowerCase();
  return project
    .code(entry.path)
    ?.all("function")
    .find(({ name }) => name?.toLowerCase() === wanted);
}

/** Where the program starts: what was inspected, for a fact that holds because nothing was found. */
export function citeStart(project: Project, cli: Cli): Evidence[] {
  const start = mainOf(project, cli) ?? cli.commands[0]?.node;
  return [start ? project.cite(start) : cli.program.evidence];
}

/** An option or command is missing only from commands that were wholly resolved. */
export function missingFrom(project: Project, cli: Cli, commands = cli.commands, miss = absent()): Fact {
  const partial = commands.find(({ complete, hidden }) => !complete && !hidden);
  if (!partial) return miss;
  const title = commandLine(cli, partial);
  return unknown(`some options or subcommands of ${title} could not be resolved`, `check ${title} --help`, [
    project.cite(partial.node),
  ]);
}

const MAIN_FILE = /(?:^|\/)(?:_*main_*|cli\w{0,10}|cmd|root|run|app|program|core|index)\.\w+$/i;

/** A program's files with those where it starts first. */
export function startFirst({ program, commands }: Cli): string[] {
  const starts = [program.entry.path, ...commands.slice(0, 1).map(({ node }) => codeOf(node).path)];
  const beside = program.files.filter((path) => folderOf(path) === folderOf(program.entry.path));
  const mainLike = (paths: string[]) => paths.filter((path) => MAIN_FILE.test(path));
  const [top = ""] = program.entry.path.split("/");
  const near = program.files.filter(
    (path) =>
      isInside(path, top) ||
      /^(?:src|lib|pkg|internal|cmd|packages)\//.test(path) ||
      !path.includes("/") ||
      isInside(path, program.name),
  );
  // A Go program's own package is small, and is all about its command line.
  const own = program.language === "go" ? beside : mainLike(beside);
  return [...new Set([...starts, ...own, ...mainLike(near), ...program.files])];
}

/** No parser library reports errors for it. */
export const isHandWritten = ({ parser }: Cli): boolean => /hand|getopt/i.test(parser);
