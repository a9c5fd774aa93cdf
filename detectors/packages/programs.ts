import { grammarFor } from "../../grammars/index.ts";
import { readme } from "../docs/files.ts";
import { hasGrammar, interpreterOf, languageOf } from "../files/languages.ts";
import { launcherPath, placedRole, productSources } from "../files/roles.ts";
import { familyOf, fileNameOf, folderOf, literally, type Model, type Project, stemOf } from "../kit/index.ts";
import { type DeclaredCommand, FAMILY_OF_ECOSYSTEM, type Package, type Program, type ProgramKind } from "./package.ts";
import { dependenciesNamed, isNamesake, packageOf, packages, placedSources, shortNameOf } from "./packages.ts";
import { amongSources, filesOfProgram } from "./program-files.ts";
import { repositoryName } from "./readers/reader.ts";

const MAIN_FUNCTION: Record<string, RegExp> = {
  c: /^(?:int|void|auto)?[ \t]{0,4}(?:w?main|w?WinMain|_tmain)[ \t]?\(/m,
  java: /\bstatic void main ?\(|^[ \t]{0,8}(?:suspend )?fun main ?\(/m,
  csharp: /\bstatic (?:async )?[\w<>]{1,20} Main ?\(/,
  go: /^func main\(/m,
  rust: /^(?:pub )?(?:async )?fn main\(/m,
  swift: /^@(?:main|NSApplicationMain|UIApplicationMain)\b/m,
  python: /^if __name__ ?== ?["']__main__["']/m,
};
const LIKELY_MAIN = /(?:main|app|application|program|cli|launcher|appdelegate)\.\w+$/i;

/** Toolkits whose package's own binary opens windows. */
const GUI_TOOLKITS =
  `tauri iced eframe gtk gtk4 relm4 slint druid dioxus-desktop gpui fltk fyne.io/fyne github.com/wailsapp/wails
  gioui.org github.com/lxn/walk github.com/gotk3/gotk3 pyqt5 pyqt6 pyside2 pyside6 wxpython kivy toga org.openjfx:* com.formdev:flatlaf
  avalonia.desktop`.split(/\s+/);
const NAMED_AS_COMMAND = /(?:cli|ctl|cmd|console|headless|server|daemon)$/i;
const NAMED_AS_HELPER =
  /(?:^|[-_.])(?:helper|updater|uninstaller|installer|setup|shim|stub|xtask|codegen|fuzz|bench|proxy-?host|native-host|crash-?(?:handler|reporter)|mangen|completions)$|MessagingHost$|(?:^|[-_.])(?:tests?|mock|fake|dummy)(?:[-_.]|$)/i;
const MAINTAINERS_SCRIPT = /translat|i18n|l10n|lint|build|release/i;
const NAMED_AS_MODULE = /^(?:core|app|application|main|src|launcher|runner|console|tool|client|bootstrap)$/i;
const STOCK_SCRIPT = /(?:^|\/)(?:manage|[aw]sgi)\.py$/;
export const JVM_PARSERS = [
  "picocli",
  "clikt*",
  "jcommander",
  "commons-cli",
  "args4j",
  "kotlinx-cli*",
  "argparse4j",
  "jopt-simple",
];

/** Every executable that the product ships, the main one first, whether or not it parses arguments. */
export const programs: Model<Program[]> = (project) => {
  const declared = project.get(packages).flatMap((owner) => {
    const commands = owner.commands.length > 0 ? owner.commands : undeclaredCommands(project, owner);
    return commands.flatMap((command) => programOf(project, owner, command) ?? []);
  });
  const rank = ({ name, kind, isReleased, package: owner }: Program) =>
    (kind === "helper" ? 0 : 8) +
    (isNamesake(project, name) ? 4 : 0) +
    (isReleased ? 2 : 0) +
    (owner && shortNameOf(owner.name) === name ? 0.5 : 0) +
    (owner === project.get(packages)[0] ? 1 : 0);
  const found = declared.length > 0 ? withStartScript(project, declared) : undeclaredPrograms(project);
  const all = withCommandOfReadme(project, found).sort((a, b) => rank(b) - rank(a));
  // Two build systems can declare one program.
  return all.filter((one) => all.find(({ name, entry }) => name === one.name && entry.path === one.entry.path) === one);
};

/** A package that `python -m` can run doesn't displace the script that bears the product's name. */
function withStartScript(project: Project, declared: Program[]): Program[] {
  const isInner = ({ name, entry }: Program) =>
    entry.path.endsWith("/__main__.py") && !entry.function && !isNamesake(project, name);
  if (!declared.every(isInner)) return declared;
  return [...looseScripts(project).filter(({ name }) => isNamesake(project, name)), ...declared];
}

/** The name under which the README runs the repository's namesake with options. */
function commandInReadme(project: Project): string | undefined {
  const command = new RegExp(
    `^[ \\t$>%]{0,8}(?:sudo |\\./|java -jar (?:\\S{0,60}/)?)?(${literally(repositoryName(project))})(?:\\.exe|\\S{0,60}\\.jar)?(?: [\\w./-]{1,40}){0,3} (?:\\[?--?[a-z]|\\[(?:options|flags))`,
    "im",
  );
  return command.exec(project.text(project.get(readme) ?? "") ?? "")?.[1];
}

/** Where the build hides the command's name, or the command itself, the README still shows it. */
function withCommandOfReadme(project: Project, found: Program[]): Program[] {
  const [only, second] = found.filter(({ kind }) => kind !== "helper");
  if (second || (only && (only.kind !== "command" || !NAMED_AS_MODULE.test(only.name)))) return found;
  const name = commandInReadme(project);
  if (!name) return found;
  if (only) only.name = name;
  const paths = only ? [] : project.get(productSources).filter((path) => mayBeEntry(project, path));
  for (const path of paths.sort((a, b) => a.length - b.length)) {
    const language = languageOf(project, path) ?? "";
    const start = [MAIN_FUNCTION[familyOf(language)], /^#!/].find((one) => one?.test(project.text(path) ?? ""));
    if (!start) continue;
    const files = [...new Set([path, ...project.get(productSources)])];
    const [owner, evidence] = [packageOf(project, path), project.citeLine(path, start)];
    return [{ name, kind: "command", isReleased: false, language, package: owner, entry: { path }, files, evidence }];
  }
  return found;
}

const mayBeEntry = (project: Project, path: string) => LIKELY_MAIN.test(path) || isNamesake(project, stemOf(path));

/** A JVM application is often packed by a convention plugin, and a C program by a function of the build's own. */
function undeclaredCommands(project: Project, owner: Package): DeclaredCommand[] {
  const mayHaveOne =
    FAMILY_OF_ECOSYSTEM[owner.ecosystem] === "java"
      ? dependenciesNamed([owner], ...JVM_PARSERS).length > 0
      : owner.ecosystem === "native" && owner.root === "" && owner.headers.length === 0 && !owner.importable;
  const path = mayHaveOne && mainFile(project, owner, project.get(placedSources).get(owner) ?? []);
  if (!path) return [];
  return [
    {
      name: shortNameOf(owner.name),
      kind: "command",
      path,
      function: "main",
      evidence: project.citeLine(path, /\bmain ?\(/),
    },
  ];
}

function mainFile(project: Project, { ecosystem }: Package, paths: string[]): string | undefined {
  const pattern = MAIN_FUNCTION[FAMILY_OF_ECOSYSTEM[ecosystem]];
  const likeliestFirst = [...paths.filter((path) => LIKELY_MAIN.test(path)), ...paths];
  return (
    pattern &&
    likeliestFirst.find((path) => fileNameOf(path) === "main.swift" || pattern.test(project.text(path) ?? ""))
  );
}

function programOf(project: Project, owner: Package, command: DeclaredCommand): Program | undefined {
  const own = project.get(placedSources).get(owner) ?? [];
  const mainIn = (source: string) => {
    const paths = project.has(source) ? [source] : amongSources(own, [source]);
    return mainFile(
      project,
      owner,
      paths.sort((a, b) => a.split("/").length - b.split("/").length),
    );
  };
  let path = command.path ?? (command.sources ? undefined : mainFile(project, owner, own));
  for (const source of command.sources ?? []) path ??= mainIn(source);
  if (!path || project.get(placedRole)(path) !== "product") return undefined;
  let files: string[] | undefined;
  return {
    name: command.name,
    kind: kindOf(project, owner, command),
    isReleased: command.isReleased ?? false,
    isBundled: command.isBundled,
    language: languageOf(project, path) ?? interpreterOf(project, path) ?? FAMILY_OF_ECOSYSTEM[owner.ecosystem],
    package: owner,
    entry: { path, function: command.function },
    get files() {
      files ??= filesOfProgram(project, owner, command, path);
      return files;
    },
    evidence: command.evidence,
  };
}

function kindOf(project: Project, owner: Package, { name, kind, path = "" }: DeclaredCommand): ProgramKind {
  if (NAMED_AS_HELPER.test(name) && !isNamesake(project, name)) return "helper";
  if (kind !== "command" || NAMED_AS_COMMAND.test(name)) return kind;
  const toolkit = dependenciesNamed([owner], ...GUI_TOOLKITS).find((one) => one.kind === "runtime");
  const isTheApp =
    owner.commands.length === 1 ||
    name.toLowerCase() === shortNameOf(owner.name).toLowerCase() ||
    /gui|desktop/i.test(name + path);
  const isComposeApp = owner.ecosystem === "gradle" && project.mentions(owner.manifest, ["compose.desktop", "javafx"]);
  return (toolkit && isTheApp) || isComposeApp ? "gui" : kind;
}

/** Compiled code that is built by a script of its own starts in a file named `main`, or after the product. */
function isNamedAsMain(project: Project, path: string): boolean {
  const stem = /([^/]{1,100})\.(?:c|cc|cpp|java|kt)$/.exec(path)?.[1];
  return stem !== undefined && (/^main$/i.test(stem) || isNamesake(project, stem));
}

function undeclaredPrograms(project: Project): Program[] {
  const launched = launchedProgram(project);
  const others = looseScripts(project).filter(({ name }) => name !== launched?.name);
  return launched ? [launched, ...others] : others;
}

/** A script under `bin/` with the product's name. One in the shell only starts the source file of that name. */
function launchedProgram(project: Project): Program | undefined {
  const script = launcherPath(project);
  const interpreter = interpreterOf(project, script);
  if (!interpreter) return undefined;
  const name = fileNameOf(script);
  const files = project.get(productSources);
  const isStarted = (path: string) => fileNameOf(path).startsWith(`${name}.`) && grammarFor(path) !== undefined;
  const path = hasGrammar(interpreter) ? script : files.filter(isStarted).sort((a, b) => a.length - b.length)[0];
  const language = path && languageOf(project, path);
  // Beside a published library, such a script is for trying it out.
  if (!path || !language || project.get(packages)[0]?.forRegistry) return undefined;
  return {
    name,
    kind: "command",
    isReleased: false,
    language,
    entry: { path },
    files,
    evidence: project.citeLine(script),
  };
}

/** Where no manifest declares a program, they are the scripts at the top or under `bin/` or `cli/` that can be run. */
function looseScripts(project: Project): Program[] {
  const [main] = project.get(packages);
  const isLoose = project.get(packages).every(({ onlyDependencies }) => onlyDependencies);
  if (!isLoose && main?.forRegistry) return [];
  const files = project.get(productSources);
  const isCommandScript = (path: string) => folderOf(path) === "cli" && interpreterOf(project, path) !== undefined;
  return files.flatMap((path): Program | [] => {
    const isCommand = folderOf(path) === "cli" && !MAINTAINERS_SCRIPT.test(path);
    if (!isLoose && !isCommand && main?.ecosystem !== "python") return [];
    const mayStart = isCommand || ["", "bin", "src"].includes(folderOf(path)) || isNamedAsMain(project, path);
    const language = mayStart && !STOCK_SCRIPT.test(path) ? languageOf(project, path) : undefined;
    const text = language ? (project.text(path) ?? "") : "";
    const start = [MAIN_FUNCTION[language ?? ""], /^#!/].find((pattern) => pattern?.test(text));
    if (!language || !start || !(isLoose || isCommand || language === "python")) return [];
    const stem = stemOf(path);
    const name = /^(?:main|__main__|cli|app)$/i.test(stem) ? repositoryName(project) : stem;
    return {
      name,
      kind: "command",
      isReleased: false,
      language,
      package: main,
      entry: { path },
      files: isCommand ? files.filter((other) => other === path || !isCommandScript(other)) : files,
      evidence: project.citeLine(path, start),
    };
  });
}
