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
  memo,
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

export const noCommandTree = (): Fact =>
  unknown("no command tree could be read from the source", "check the command's --help by running it");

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

/** A fact about the main command-line program, which the code and the docs may settle without a command tree. */
export function programFact(id: string, detect: (project: Project, cli: Cli, surface: Surface) => Fact): FactDetector {
  return {
    id,
    detect(project, surface) {
      const cli =
        project.get(commandLines).find(({ program }) => program.name === surface.name) ?? cliOf(project, surface);
      return cli ? detect(project, cli, surface) : noCommandTree();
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
const SOURCE_FOLDER = /^(?:src|lib|pkg|internal|cmd|packages)\//;

/** The entry file, and the file that declares the root command. */
export const startFiles = ({ program, commands }: Cli): string[] => [
  ...new Set([program.entry.path, ...commands.slice(0, 1).map(({ node }) => codeOf(node).path)]),
];

const startOrders = new WeakMap<Cli, readonly string[]>();

/** A program's files with those where it starts first. */
export function startFirst(cli: Cli): readonly string[] {
  return memo(startOrders, cli, () => {
    const { files, entry, name, language } = cli.program;
    const beside = files.filter((path) => folderOf(path) === folderOf(entry.path));
    const mainLike = (paths: string[]) => paths.filter((path) => MAIN_FILE.test(path));
    const [top = ""] = entry.path.split("/");
    const near = files.filter(
      (path) => isInside(path, top) || SOURCE_FOLDER.test(path) || !path.includes("/") || isInside(path, name),
    );
    // A Go program's own package is small, and is all about its command line.
    const own = language === "go" ? beside : mainLike(beside);
    return [...new Set([...startFiles(cli), ...own, ...mainLike(near), ...files])];
  });
}

/** No parser library reports errors for it. */
export const isHandWritten = ({ parser }: Cli): boolean => /hand|getopt/i.test(parser);
