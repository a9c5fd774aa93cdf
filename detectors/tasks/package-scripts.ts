import { projectFiles } from "../files/roles.ts";
import {
  asText,
  entriesOf,
  fileNameOf,
  folderOf,
  isInside,
  joinPath,
  type Model,
  type Project,
  pick,
} from "../kit/index.ts";
import { type Follower, type Invocation, operandsOf, optionOf, quoted, type Script } from "./script.ts";

const MANAGERS = new Set(["npm", "pnpm", "yarn", "bun", "nr", "vp"]);
const MONOREPO_RUNNERS = new Set(["turbo", "nx", "lerna", "rush", "moon", "wsrun", "lage"]);
const SERIES_RUNNERS = new Set(["npm-run-all", "npm-run-all2", "run-s", "run-p"]);
const IN_FOLDER = ["--prefix", "-C", "--dir", "--cwd"];
const VALUED = [
  ...IN_FOLDER,
  "--filter",
  "-F",
  "--workspace",
  "--scope",
  "--concurrency",
  "--from",
  "--include",
  "--exclude",
];
const IN_WORKSPACES = /^(?:-r|--recursive|-ws|--workspaces?|--filter|-F|workspaces?|recursive)(?:=|$)/;
const BEFORE_THE_NAME = new Set(["run", "run-script", "run-many", "affected", "workspaces", "foreach", "recursive"]);
const ALIASES = new Map([
  ["t", "test"],
  ["cit", "test"],
  ["it", "test"],
  ["install-test", "test"],
  ["install-ci-test", "test"],
]);
const OWN_COMMANDS =
  /^(?:install|i|ci|add|remove|publish|pack|audit|config|link|version|cache|set|up|update|npm|store|dedupe|why|info|view)$/;
const MOST_PACKAGES = 40;

/** npm, pnpm, Yarn and Bun scripts, also across a workspace. */
export const followPackageScripts: Follower = (project, command) => {
  const { program, args, folder } = command;
  if (SERIES_RUNNERS.has(program)) return scriptsNamed(project, nearestManifest(project, folder), operandsOf(args));
  if (program === "concurrently") {
    const commands = operandsOf(args, ["-n", "--names", "-c", "-s", "--success", "-p"]);
    return inPlace(command, commands.map((text) => text.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ")).join("\n"));
  }
  if (program === "node" && args[0] === "--run")
    return scriptsNamed(project, nearestManifest(project, folder), args.slice(1, 2));
  if (!MANAGERS.has(program) && !MONOREPO_RUNNERS.has(program)) return undefined;

  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const operands = operandsOf(own, program === "npm" ? [...VALUED, "-w"] : VALUED);
  const member =
    operands[0] === "workspace" ? operands.splice(0, 2)[1] : optionOf(own, "--filter", "-F", "--workspace", "--scope");
  const saysRun = operands.some((word) => BEFORE_THE_NAME.has(word));
  const words = operands.filter((word) => !BEFORE_THE_NAME.has(word));
  const place = joinPath(folder, optionOf(own, ...IN_FOLDER) ?? "");
  if (MONOREPO_RUNNERS.has(program)) {
    const targets = [...words, ...(optionOf(own, "--target", "--targets", "-t")?.split(",") ?? [])];
    const names = targets.flatMap((name) => [name, name.split(/[#:]/).at(-1) ?? ""]);
    return scriptsNamed(project, members(project, place, member), names);
  }
  const [written = ""] = words;
  if (!saysRun && (OWN_COMMANDS.test(written) || (program === "bun" && written === "test"))) return undefined;
  const isRecursive = own.some((arg) => IN_WORKSPACES.test(arg) || (program === "npm" && arg === "-w"));
  const manifests = isRecursive ? members(project, place, member) : nearestManifest(project, place);
  const name = saysRun ? written : (ALIASES.get(written) ?? written);
  const rest = args.slice(args.indexOf(written) + 1).filter((arg) => arg !== "--");
  const scripts = scriptsNamed(project, manifests, [name], isRecursive ? [] : rest);
  if (scripts || program === "npm" || written === "" || /^test\b/.test(written)) return scripts;
  // The others run a dependency's command when no script has the name.
  return inPlace({ ...command, folder: place }, quoted(written === "exec" ? rest : [written, ...rest]));
};

function inPlace({ folder }: Invocation, text: string): Script[] {
  return [{ text, path: "", folder }];
}

export function packageScriptsOf(project: Project, path: string): Script[] {
  return entriesOf(pick(project.data(path), "scripts")).map(([task, value]) => {
    const text = asText(value) ?? "";
    const wired = text === "wireit" ? asText(pick(project.data(path), "wireit", task, "command")) : undefined;
    return { text: wired ?? text, path, landmark: `"${task}":`, folder: folderOf(path), task };
  });
}

function scriptsNamed(
  project: Project,
  manifests: string[],
  names: string[],
  args: string[] = [],
): Script[] | undefined {
  const matches = (task: string) =>
    names.some((name) => {
      const pattern = /^\/\^?([\w:-]{1,60})|^([^*]{0,60})\*/.exec(name);
      return pattern ? task.startsWith(pattern[1] ?? pattern[2] ?? "") : task === name;
    });
  const scripts = manifests.flatMap((path) => {
    const all = packageScriptsOf(project, path);
    const named = all.filter(({ task = "" }) => matches(task));
    const hooks = all.filter(({ task }) =>
      named.some((one) => task === `pre${one.task}` || task === `post${one.task}`),
    );
    return [...named.map((script) => ({ ...script, text: `${script.text} ${quoted(args)}`.trim() })), ...hooks];
  });
  return scripts.length > 0 ? scripts : undefined;
}

function nearestManifest(project: Project, folder: string): string[] {
  const path = joinPath(folder, "package.json");
  if (project.has(path)) return [path];
  return folder === "" ? [] : nearestManifest(project, folderOf(folder));
}

const workspaceManifests: Model<string[]> = (project) =>
  project.paths.filter((path) => {
    const role = fileNameOf(path) === "package.json" && project.get(projectFiles).get(path)?.role;
    return role && role !== "vendored" && role !== "example" && !/fixtures?|templates?/.test(path);
  });

/** The packages under a folder, or the one that a filter names. */
function members(project: Project, folder: string, filter: string | undefined): string[] {
  const all = project.get(workspaceManifests).filter((path) => folderOf(path) !== folder && isInside(path, folder));
  const isNamed = (path: string) =>
    folderOf(path) === joinPath(folder, filter ?? "") || project.text(path)?.includes(`"name": "${filter}"`);
  const named = filter ? all.filter(isNamed) : [];
  return (named.length > 0 ? named : all).slice(0, MOST_PACKAGES);
}
