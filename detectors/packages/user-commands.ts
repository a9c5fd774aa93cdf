import { type Doc, docOf } from "../docs/doc.ts";
import { isManPage, readme, userDocs } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { repositoryName } from "../files/repository-name.ts";
import { fileNameOf, folderOf, literally, type Model, type Project, squeezed, stemOf, wordsOf } from "../kit/index.ts";
import { offeredApp } from "../service/hosting.ts";
import { INSTALLS_COMMANDS, type Program } from "./package.ts";
import { dependenciesNamed, isNamesake, packages, shortNameOf } from "./packages.ts";
import { JVM_PARSERS, programs } from "./programs.ts";
import { isRunAsModule } from "./undeclared-programs.ts";

const RUNNER =
  /^(?:npx|bunx|pnpx|uvx|pipx|pnpm|yarn|uv|poetry|bundle|python3?|php|node|ruby|java|dotnet|run|exec|dlx|-.*)$/;
/** A block without a language may hold a Python session or calls, which a shell would split into commands. */
const SOURCE_CODE = /^\s{0,12}(?:>>> |(?:\w{1,40} = )?[\w.]{1,80}\(["'])/;
const OPTION_AFTER_NAME = / \[?--?[a-z]| \[options/i;
const COMMAND_LINE = /[-_.]?(?:cli|ctl)$/i;
const COMMAND_LINE_OF_APP = /[-_.]?(?:cli|ctl|cmd|console|command-?line|headless)$/i;
/** The app, its installer or the desktop runs these. */
const SERVES_THE_APP =
  /(?:host|helper|updater?|launcher|proxy|wrapper|thumbnailer|extractor|askpass|elevator?|sandbox|worker|watchdog|restarter)$/i;

/** The programs that are offered to users as commands, the main one first, whether or not they parse arguments. */
export const userCommands: Model<Program[]> = (project) => {
  const commands = project.get(programs).filter(({ kind }) => kind === "command");
  const app = commands.length > 0 ? project.get(offeredApp) : undefined;
  const offered = commands.filter((program) => {
    if (isCompanion(project, program, app?.program)) return true;
    if (!app) return isPlainlyOffered(project, program) || isDocumented(project, program);
    if (program === app.program || SERVES_THE_APP.test(program.name)) return false;
    return isDocumented(project, program) || isServerOfApp(project, program, app.program);
  });
  const page = offered.length > 1 ? docOf(project, project.get(readme) ?? "") : undefined;
  // The command that the README runs most is the main one, and a second name for it is not another.
  const runs = new Map(offered.map((program) => [program, page ? linesRunning(page, program.name).length : 0]));
  const ordered = offered.sort((a, b) => (runs.get(b) ?? 0) - (runs.get(a) ?? 0));
  return ordered.filter(
    (one) =>
      ordered.find(({ entry }) => entry.path === one.entry.path && entry.function === one.entry.function) === one,
  );
};

/** The main package's binary that runs the service, where the desktop app is a client in a package of its own. */
function isServerOfApp(project: Project, program: Program, app: Program): boolean {
  if (program.package === app.package || program.package !== project.get(packages)[0]) return false;
  return project.surface("service")?.evidence.some(({ path }) => program.files.includes(path)) ?? false;
}

/** Named as the product's command line: `shop-cli`, `shopctl`, or beside the app Big Corner Shop, `BCS-console`. */
function isCompanion(project: Project, { name, isBundled }: Program, app: Program | undefined): boolean {
  const stem = name.replace(app ? COMMAND_LINE_OF_APP : COMMAND_LINE, "");
  if (isBundled) return true;
  if (stem === name) return false;
  if (isNamesake(project, stem)) return true;
  if (!app) return false;
  const initials = (text: string) => wordsOf(text).replace(/\B\w| /g, "");
  const names = [app.name, repositoryName(project)];
  return (
    stem.length > 1 && names.some((one) => squeezed(one).startsWith(squeezed(stem)) || initials(one) === squeezed(stem))
  );
}

function isPlainlyOffered(project: Project, program: Program): boolean {
  const { name, isReleased, package: owner, entry, evidence } = program;
  if (!owner || owner.onlyDependencies) return isNamesake(project, name) || project.get(programs).length === 1;
  if (isRunAsModule(program)) return false;
  const [main] = project.get(packages);
  const isMain = owner.root === main?.root && owner.ecosystem === main.ecosystem;
  // No manifest declares this script.
  if (INSTALLS_COMMANDS.has(owner.ecosystem) && owner.ecosystem !== "cargo" && evidence.path === entry.path)
    return !owner.forRegistry && (name === "cli" || isNamesake(project, name));
  if (INSTALLS_COMMANDS.has(owner.ecosystem) && (isMain || !owner.isPrivate)) return true;
  if (isReleased || owner.isApplication) return true;
  if (owner.ecosystem === "go") {
    const isLibrary = owner.entryPoints.some(({ specifier }) => specifier === owner.name);
    const hasReleases = owner.commands.some((command) => command.isReleased);
    const isFlagship = folderOf(entry.path) === owner.root || name === shortNameOf(owner.name);
    return isNamesake(project, name) || (isMain && (isFlagship || !(isLibrary || hasReleases)));
  }
  // A published jar's main class is often only a self-test or a version printer.
  const isJar =
    (owner.ecosystem === "maven" || owner.ecosystem === "gradle") &&
    owner.forRegistry &&
    dependenciesNamed([owner], ...JVM_PARSERS).length === 0;
  return (
    COMMAND_LINE.test(name) ||
    (!isJar && (isMain || isNamesake(project, name))) ||
    !project.get(packages).some(({ forRegistry }) => forRegistry)
  );
}

function isDocumented(project: Project, program: Program): boolean {
  const { name, entry, evidence } = program;
  const files = project.get(userDocs);
  if (hasManPage(project, name)) return true;
  // A bare `python -m name` only shows a library off.
  const isDemo = (doc: Doc, line: number) =>
    isRunAsModule(program) && doc.lines[line - 1]?.trimEnd().endsWith(`-m ${name}`);
  // A loose `main.py` is named after the repository, and run by its file.
  const names = evidence.path === entry.path && entry.path.endsWith(".py") ? [name, stemOf(entry.path)] : [name];
  const find = (doc: Doc) => [
    ...names.flatMap((one) => linesRunning(doc, one)).filter((line) => !isDemo(doc, line)),
    ...linesInstalling(doc, name),
  ];
  return searchDocs(project, { files, triggers: names, find, limit: 1 }).state === "present";
}

function hasManPage(project: Project, name: string): boolean {
  return project.get(userDocs).some((path) => isManPage(path) && fileNameOf(path).startsWith(`${name}.`));
}

/** The docs run the program with an option, or it has a man page. */
export function isShownWithOptions(project: Project, { name }: Program): boolean {
  const find = (doc: Doc) =>
    linesRunning(doc, name).filter((line) => OPTION_AFTER_NAME.test(doc.lines[line - 1]?.split(name).at(-1) ?? ""));
  return (
    hasManPage(project, name) ||
    searchDocs(project, { files: project.get(userDocs), triggers: [name], find, limit: 1 }).state === "present"
  );
}

/** The lines of a page that run a program. */
export function linesRunning(doc: Doc, name: string): number[] {
  const isProgram = (word: string) => {
    const file = fileNameOf(word).replace(/\.(?:exe|py|php|phar|dll|[cm]?js|rb)$|@[\w.]+$/, "");
    return file === name || (file.startsWith(name) && file.endsWith(".jar"));
  };
  return doc
    .commandsMatching(new RegExp(literally(name)))
    .filter(({ line }) => !SOURCE_CODE.test(doc.lines[line - 1] ?? ""))
    .filter(({ words }) => isProgram(words.find((word) => !RUNNER.test(word)) ?? ""))
    .map(({ line }) => line);
}

function linesInstalling(doc: Doc, name: string): number[] {
  if (!doc.text.includes("go install")) return [];
  return doc
    .commandsMatching(/go install/)
    .filter(
      ({ words }) => words[0] === "go" && words[1] === "install" && fileNameOf(words[2] ?? "").split("@")[0] === name,
    )
    .map(({ line }) => line);
}
