import { interpreterOf, languageOf } from "../files/languages.ts";
import { placedRole } from "../files/roles.ts";
import { depthOf, fileNameOf, type Model, type Project } from "../kit/index.ts";
import { type DeclaredCommand, FAMILY_OF_ECOSYSTEM, type Package, type Program, type ProgramKind } from "./package.ts";
import { dependenciesNamed, isNamesake, packages, placedSources, shortNameOf } from "./packages.ts";
import { amongSources, filesOfProgram } from "./program-files.ts";
import {
  LIKELY_MAIN,
  MAIN_FUNCTION,
  undeclaredPrograms,
  withCommandOfReadme,
  withStartScript,
} from "./undeclared-programs.ts";

/** Toolkits whose package's own binary opens windows. */
const GUI_TOOLKITS =
  `tauri iced eframe gtk gtk4 relm4 slint druid dioxus-desktop gpui fltk fyne.io/fyne github.com/wailsapp/wails
  gioui.org github.com/lxn/walk github.com/gotk3/gotk3 pyqt5 pyqt6 pyside2 pyside6 wxpython kivy toga org.openjfx:* com.formdev:flatlaf
  avalonia.desktop`.split(/\s+/);
const NAMED_AS_COMMAND = /(?:cli|ctl|cmd|console|headless|server|daemon)$/i;
const NAMED_AS_HELPER =
  /(?:^|[-_.])(?:helper|updater|uninstaller|installer|setup|shim|stub|xtask|codegen|fuzz|bench|proxy-?host|native-host|crash-?(?:handler|reporter)|mangen|completions)$|MessagingHost$|(?:^|[-_.])(?:tests?|mock|fake|dummy)(?:[-_.]|$)/i;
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
  return pattern && likeliestFirst.find((path) => fileNameOf(path) === "main.swift" || project.matches(path, pattern));
}

function programOf(project: Project, owner: Package, command: DeclaredCommand): Program | undefined {
  const own = project.get(placedSources).get(owner) ?? [];
  const mainIn = (source: string) => {
    const paths = project.has(source) ? [source] : amongSources(own, [source]);
    paths.sort((a, b) => depthOf(a) - depthOf(b));
    return mainFile(project, owner, paths);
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
