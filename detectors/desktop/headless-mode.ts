import type { Option } from "../commands/inventory.ts";
import { readme } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { codeOf, type Evidence, type Model, type Project, type Surface, searchCode } from "../kit/index.ts";
import { type DesktopApp, desktopApp } from "./app.ts";
import { isOutOfReach } from "./left-out.ts";
import { optionsNamed } from "./options.ts";

/** How the app's functions run without its GUI: a command of its own, or a mode of the app's executable. */
type Headless = { evidence: Evidence[]; detail: string } & ({ companion: Surface } | { files: string[] });

const HEADLESS_OPTION =
  /^(?:headless|batch(?:-mode)?|no-?(?:gui|ui)|without-gui|cli|console-mode|convert(?:-to)?|export-(?:filename|pdf|png|svg|html|to|type)|(?:create|print-to|to)-pdf|no-?interface|(?:transcribe|render|process)-file)$/;
const WORKS_WITHOUT_GUI =
  /\bheadless|\bbatch mode|\bwithout (?:\w{1,12} ){0,2}(?:GUI|UI|window|user interface)\b|\bno GUI\b|^(?:export|convert|render)s? (?!.{0,20}(?:settings|config)).{1,60} and (?:exit|quit)/i;
const SKIPS_THE_WINDOW =
  /^(?:save|export|convert|print|render|upload)s? .{0,80}\bwithout (?:open|show|launch|start|display)ing (?:\w{1,12} ){0,3}(?:editor|GUI|UI|window|interface)\b/i;
const OPENS_THE_GUI = /^(?:launch|start|open|run|use|show)\b/i;
const CONVERTS = /^(?:export|render|compile|encode|extract)$/;
const OPTION_TABLES = ["GOptionEntry", "QCommandLineOption", "wxCmdLineEntryDesc"];
const ABOUT_THE_APP = /^(?:help|version|.{0,30}(?:minimi[sz]|hidden|tray|silent|background|startup).{0,30})$/;
const BUILD_WITHOUT_GUI =
  /-D(?:ENABLE_|WITH_|BUILD_)?GUI=(?:OFF|false)|-D(?:BUILD_)?HEADLESS=(?:ON|true)|--(?:disable|without)-gui\b/i;
const HEADLESS_SERVER = /\bheadless (?:server|daemon)\b/i;
const OPENS_AN_APP = ["NSWorkspace", "launchPath", "executableURL", "/usr/bin/open", "osascript"];
/** A command follows the sentence that describes it within this many lines. */
const NEAR = 4;
const COMMAND_FILE =
  /(?:^|[/_.-])(?:cli|cmd|headless|batch|command_?line)|[a-z](?:C[Ll][Ii]|CommandLine|Headless|Batch)/;

/** A command of one file that starts another process is the app's launcher. */
function onlyOpensTheApp(project: Project, { files }: Surface): boolean {
  return files.length === 1 && files.every((path) => project.mentions(path, OPENS_AN_APP));
}

/** Beside an app, only a command that the docs offer makes a `cli` surface. */
function companionOf(project: Project): Headless | undefined {
  const companion = project.surface("cli");
  if (!companion || onlyOpensTheApp(project, companion)) return undefined;
  // The command of a server that the app only connects to does none of the app's work.
  const isElsewhere = isOutOfReach(project, project.get(desktopApp)?.program.entry.path ?? "");
  if (companion.files.slice(0, 1).some(isElsewhere) && project.surface("service")) return undefined;
  return { companion, evidence: companion.evidence, detail: companion.name };
}

/** An option that asks for the window, or one that converts files into a named output, implies runs without one. */
function impliedMode(project: Project): Option | undefined {
  const shown = (name: RegExp) => optionsNamed(project, name).filter(({ hidden }) => !hidden);
  const asksForWindow = shown(/^gui$/).find(({ type, help = "" }) => type === "boolean" && OPENS_THE_GUI.test(help));
  return asksForWindow ?? (shown(/^out(?:put)?(?:-(?:file|dir|path))?$/).length > 0 ? shown(CONVERTS)[0] : undefined);
}

function modeOf(project: Project, app: DesktopApp): Headless | undefined {
  const described = () =>
    optionsNamed(project, /./).find(
      ({ long = "", help = "" }) =>
        (WORKS_WITHOUT_GUI.test(help) || SKIPS_THE_WINDOW.test(help)) && !ABOUT_THE_APP.test(long.slice(2)),
    );
  const option = optionsNamed(project, HEADLESS_OPTION)[0] ?? described() ?? impliedMode(project);
  if (!option) return undefined;
  const spellings = [option.long ?? "", ...(option.variable ? [`.${option.variable}`] : [])];
  const users = app.files.filter((path) => COMMAND_FILE.test(path) || project.mentions(path, spellings));
  const files = [...new Set([...users, codeOf(option.node).path])];
  return { files, evidence: [project.cite(option.node)], detail: option.long ?? "" };
}

/** An option of a table or a helper that the inventory can't follow still leaves its name or help among the strings. */
function spelledModeOf(project: Project, app: DesktopApp): Headless | undefined {
  const isMode = (text: string) => (text.includes("-") && HEADLESS_OPTION.test(text)) || SKIPS_THE_WINDOW.test(text);
  const { evidence, state } = searchCode(project, {
    files: app.files,
    triggers: OPTION_TABLES,
    find: (code) => code.all("string").filter(({ value }) => isMode(value)),
    limit: 1,
  });
  const files = evidence.map(({ path }) => path);
  return state === "present" ? { files, evidence, detail: "an option" } : undefined;
}

/** The docs say that something works without the GUI, and show the app's command for it. */
function documentedModeOf(project: Project, app: DesktopApp): Headless | undefined {
  const name = app.program.name.toLowerCase();
  const { evidence, state } = searchDocs(project, {
    triggers: ["headless", "batch mode", "without", "no GUI"],
    pattern: WORKS_WITHOUT_GUI,
    find(doc) {
      const claims = doc.linesMatching(WORKS_WITHOUT_GUI);
      return doc.commands
        .filter(
          ({ words: [program = "", mode] }) => program.toLowerCase() === name && mode && !ABOUT_THE_APP.test(mode),
        )
        .map(({ line }) => line)
        .filter((line) => claims.some((claim) => line >= claim && line - claim <= NEAR));
    },
  });
  const files = app.files.filter((path) => path === app.program.entry.path || COMMAND_FILE.test(path));
  return state === "present" ? { files, evidence, detail: "a documented command" } : undefined;
}

/** The docs show how to build the same program without its GUI. */
function headlessBuildOf(project: Project, app: DesktopApp): Headless | undefined {
  const { evidence, state } = searchDocs(project, {
    triggers: ["gui", "headless"],
    pattern: BUILD_WITHOUT_GUI,
    limit: 1,
  });
  return state === "present"
    ? { files: [app.program.entry.path], evidence, detail: "a build without the GUI" }
    : undefined;
}

/** The README offers the same product as a server that needs no desktop. */
function headlessServerOf(project: Project): Headless | undefined {
  const page = project.get(readme);
  const service = page && project.matches(page, HEADLESS_SERVER) ? project.surface("service") : undefined;
  if (!page || !service) return undefined;
  const files = [...new Set(service.evidence.map(({ path }) => path))];
  return { files, evidence: [project.citeLine(page, HEADLESS_SERVER), ...service.evidence], detail: "a server" };
}

function modeOfApp(project: Project): Headless | undefined {
  const app = project.get(desktopApp);
  if (!app) return undefined;
  return (
    modeOf(project, app) ??
    spelledModeOf(project, app) ??
    documentedModeOf(project, app) ??
    headlessBuildOf(project, app)
  );
}

export const headlessMode: Model<Headless | undefined> = (project) =>
  companionOf(project) ?? modeOfApp(project) ?? headlessServerOf(project);
