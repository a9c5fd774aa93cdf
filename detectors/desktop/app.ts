import { grammarFor } from "../../grammars/index.ts";
import { productSources, projectFiles } from "../files/roles.ts";
import { filesIn } from "../files/tree.ts";
import {
  codeOf,
  depthOf,
  type Evidence,
  fileNameOf,
  folderOf,
  isInside,
  type Model,
  memo,
  type Node,
  type Project,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { isNamesake, packageOf, packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";
import { collectUses } from "../signs/usage.ts";
import { searchDeclarations } from "./declarations.ts";
import { excludedBy, isOutOfReach } from "./left-out.ts";
import { APPLICATION_MANIFESTS, APPLICATION_PACKAGING } from "./packaging.ts";
import { TOOLKITS, type Toolkit } from "./toolkits.ts";

export interface DesktopApp {
  toolkit: string;
  /** The app's own executable. One is made up where no manifest declares it, as for an Xcode or Electron app. */
  program: Program;
  /** Its product sources, those nearest its start first. */
  files: string[];
  evidence: Evidence[];
}

/** With less of its code in the toolkit, and no packaging, a GUI is an extra of a tool or library. */
const LEAST_INTERFACE_SHARE = 0.2;
/** Packaging somewhere in a large repository says little about a few lines that open a window. */
const LEAST_PACKAGED_SHARE = 0.01;
const MOST_STARTS = 5;
const MAIN_FUNCTION = ["__main__", "void main(", "fun main(", "fn main(", "func main(", " main(", "@main", "Main("];
const XCODE_PROJECT = /^(?:[^/]{1,80}\/)?([^/]{1,80})\.xcodeproj\/project\.pbxproj$/;
const ENTRY_NAME = /^(?:main|__main__|index|app|application|program|lib|AppDelegate|background)\.|App\.\w+$/i;

function sharedDepth(path: string, other: string): number {
  const folders = folderOf(other).split("/");
  const differing = folderOf(path)
    .split("/")
    .findIndex((folder, depth) => folder !== folders[depth]);
  return differing === -1 ? folders.length + 1 : differing;
}

function nearestFirst(files: string[], start: string): string[] {
  const nearness = new Map(files.map((path) => [path, path === start ? Infinity : sharedDepth(path, start)]));
  return files.toSorted((a, b) => (nearness.get(b) ?? 0) - (nearness.get(a) ?? 0));
}

/** Of the programs that hold the file, the one that starts nearest to it. */
function programAround(project: Project, start: string): Program | undefined {
  const holders = project
    .get(programs)
    .filter(({ name, files, entry }) => entry.path === start || (!/[-_]cli$/i.test(name) && files.includes(start)));
  const closeness = ({ name, entry }: Program) =>
    (entry.path === start ? 1000 : sharedDepth(entry.path, start)) -
    (/(?:cli|ctl|cmd|server|daemon)$/i.test(name) ? 100 : 0);
  return holders.toSorted((a, b) => closeness(b) - closeness(a))[0];
}

/** Its package's name, or else its Xcode project's. A clone's folder can be called anything. */
function nameOfApp(project: Project, start: string): string {
  const owner = packageOf(project, start);
  const xcodeProject = project.paths.map((path) => XCODE_PROJECT.exec(path)?.[1]).find(Boolean);
  const declared = owner?.ecosystem === "npm" ? owner.name : (xcodeProject ?? owner?.name);
  return fileNameOf(declared || project.name);
}

function appAt(project: Project, toolkit: string, start: string, evidence: [Evidence, ...Evidence[]]): DesktopApp {
  const declared = programAround(project, start);
  const own = new Set(declared?.files);
  const others = new Set(declared ? project.get(programs).flatMap(({ files }) => files) : []);
  const isOfAnotherBuild = excludedBy(project, start);
  const isElsewhere = isOutOfReach(project, start);
  const files = nearestFirst(
    project
      .get(productSources)
      .filter((path) => (own.has(path) || !others.has(path)) && !isOfAnotherBuild(path) && !isElsewhere(path)),
    start,
  );
  const language = project.get(projectFiles).get(start)?.language ?? "";
  const program = declared ?? {
    kind: "gui",
    isReleased: true,
    name: nameOfApp(project, start),
    language,
    entry: { path: start },
    files,
    evidence: evidence[0],
  };
  return { toolkit, program, files, evidence };
}

function interfaceShare(project: Project, { interfaceWords }: Toolkit): number {
  const sources = project.get(productSources);
  return sources.filter((path) => project.mentions(path, interfaceWords)).length / sources.length;
}

/** A library of widgets is mostly interface too, but nothing in it runs. */
function runs(project: Project, start: string): boolean {
  if (programAround(project, start)) return true;
  const isPythonLibrary = project
    .get(packages)
    .some(({ ecosystem, entryPoints }) => ecosystem === "python" && entryPoints.length > 0);
  if (isPythonLibrary) return false;
  return (
    /\.(?:py|[cm]?[jt]s)$/.test(start) || ENTRY_NAME.test(fileNameOf(start)) || project.mentions(start, MAIN_FUNCTION)
  );
}

/** Beside the app there may be small tools with windows of their own. */
function prominence(project: Project, start: Node): number {
  const program = programAround(project, codeOf(start).path);
  if (!program) return 0;
  const folder = folderOf(program.entry.path);
  return isNamesake(project, program.name)
    ? Number.MAX_SAFE_INTEGER
    : program.files.filter((path) => isInside(path, folder)).length;
}

const triggers = new Map<string, string[]>();

const triggersFor = (language: string) =>
  memo(triggers, language, () =>
    TOOLKITS.filter(({ languages }) => languages.includes(language)).flatMap((toolkit) => toolkit.triggers),
  );

function startedWithToolkit(project: Project): DesktopApp | undefined {
  const isEntry = (path: string) => Number(ENTRY_NAME.test(fileNameOf(path)));
  const files = project.get(projectFiles);
  const candidates = project
    .get(productSources)
    .filter((path) => project.mentions(path, triggersFor(files.get(path)?.language ?? "")))
    .sort((a, b) => isEntry(b) - isEntry(a) || depthOf(a) - depthOf(b));
  if (candidates.length === 0) return undefined;
  const hasPackaging = searchDeclarations(project, APPLICATION_PACKAGING).state === "present";
  const found = TOOLKITS.filter(({ needsPackaging }) => hasPackaging || !needsPackaging).flatMap((toolkit) => {
    const own = candidates
      .filter((path) => toolkit.languages.includes(files.get(path)?.language ?? ""))
      .filter((path) => !toolkit.pattern || project.matches(path, toolkit.pattern));
    const { hits } = collectUses(project, { files: own, usages: [toolkit], limit: MOST_STARTS });
    const [use] = hits.sort((a, b) => prominence(project, b.node) - prominence(project, a.node));
    return use ? [{ toolkit, node: use.node, share: interfaceShare(project, toolkit) }] : [];
  });
  for (const { toolkit, node, share } of found.sort((a, b) => b.share - a.share)) {
    const start = codeOf(node).path;
    const isPackaged = hasPackaging && (share >= LEAST_PACKAGED_SHARE || toolkit.interfaceWords.length === 0);
    const isMostlyInterface = !toolkit.needsPackaging && share >= LEAST_INTERFACE_SHARE && runs(project, start);
    if (isPackaged || isMostlyInterface) return appAt(project, toolkit.label, start, [project.cite(node)]);
  }
  return undefined;
}

/** A framework for apps has helpers and trial apps of its own. */
function isFramework(project: Project): boolean {
  return filesIn(project, "").some((path) => path.endsWith(".podspec"));
}

/** An app in Objective-C, Vala, Dart or the like shows itself only by its manifest. */
function declaredByManifest(project: Project): DesktopApp | undefined {
  const sources = project.get(productSources);
  const unreadable = sources.filter((path) => !grammarFor(path));
  const [start] = unreadable;
  if (!start || unreadable.length * 3 < sources.length) return undefined;
  const manifest = searchDeclarations(project, APPLICATION_MANIFESTS);
  const [evidence] = manifest.evidence;
  return manifest.state === "present" && evidence
    ? appAt(project, manifest.detail ?? "", start, [evidence])
    : undefined;
}

/** An app that makes its toolkit's application object in a way of its own, such as through a template. */
function builtWithToolkit(project: Project): DesktopApp | undefined {
  const [evidence] = searchDeclarations(project, APPLICATION_MANIFESTS).evidence;
  const all = evidence ? project.get(programs) : [];
  const program = all.find(({ name }) => isNamesake(project, name)) ?? all[0];
  const toolkit =
    program &&
    TOOLKITS.find(
      (one) => (!one.needsPackaging || program.kind === "gui") && interfaceShare(project, one) >= LEAST_INTERFACE_SHARE,
    );
  return evidence && program && toolkit ? appAt(project, toolkit.label, program.entry.path, [evidence]) : undefined;
}

/** The desktop GUI application that the project is, if it is one. */
export const desktopApp: Model<DesktopApp | undefined> = (project) =>
  startedWithToolkit(project) ??
  (isFramework(project) ? undefined : (declaredByManifest(project) ?? builtWithToolkit(project)));
