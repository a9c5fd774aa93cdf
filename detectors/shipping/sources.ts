// The three places where shipping is declared: configuration files, CI, and build scripts that are run by hand.
import { findInCi, shortened, unreadCi } from "../ci/commands.ts";
import type { CiAction } from "../ci/pipeline.ts";
import { projectFiles } from "../files/roles.ts";
import {
  absent,
  depthOf,
  type Fact,
  fileNameOf,
  folderOf,
  type Model,
  type Project,
  present,
  presentIf,
} from "../kit/index.ts";
import { justRecipes } from "../tasks/just.ts";
import { recipesOf } from "../tasks/make.ts";
import { packageScriptsOf } from "../tasks/package-scripts.ts";
import type { RunCommand, Script } from "../tasks/script.ts";
import { isShellFile, scriptsInCode } from "../tasks/script-files.ts";
import { taskfileScriptsOf } from "../tasks/taskfile.ts";
import { Walk } from "../tasks/walk.ts";

/** A kind of file, and the line that it must have. */
export type Declaration = [path: RegExp, line?: RegExp];

const COMMENT = /^\s*(?:#|\/\/|<!--|;|\*)/;
const RELEASE_FILES = [/release|publish|deploy/i, /\bcd\b|packag|dist|build/i];
const REHEARSAL =
  /--dry-?run|--snapshot|--skip[-= ]publish|--publish[= ]never|-p never|--help|--version$|testpypi|test\.pypi/;
const MAY_RUN_COMMANDS =
  /(?:^|\/)(?:(?:GNU)?[Mm]akefile|\.?[Jj]ustfile|package\.json|Taskfile\.ya?ml)$|\.(?:mk|sh|bash|zsh|ps1|bat|cmd)$/;

/** The files that are the project's own and about its product, those nearest the root first. */
export const ownFiles: Model<string[]> = (project) =>
  [...project.get(projectFiles).values()]
    .filter(({ role }) => role !== "test" && role !== "vendored" && role !== "example" && role !== "docs")
    .map(({ path }) => ({ path, depth: depthOf(path) }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ path }) => path);

export function lineMatching(project: Project, path: string, pattern: RegExp): number | undefined {
  const text = project.text(path) ?? "";
  const index = text.split("\n").findIndex((line) => pattern.test(line) && !COMMENT.test(line));
  return index === -1 ? undefined : index + 1;
}

export function declared(project: Project, declarations: Declaration[]): Fact {
  for (const [name, wanted = /\w/] of declarations) {
    for (const path of project.get(ownFiles)) {
      const line = name.test(path) ? lineMatching(project, path, wanted) : undefined;
      if (line) return present([project.citeLine(path, line)]);
    }
  }
  return absent();
}

interface CiSteps {
  command?(command: RunCommand): boolean;
  action?(action: CiAction): boolean;
}

/** A step of CI that really does something, not a rehearsal of it. */
export function doneInCi(project: Project, steps: CiSteps): Fact {
  const step = findInCi(
    project,
    RELEASE_FILES,
    ({ commands, actions }) =>
      commands.find((command) => steps.command?.(command) && !REHEARSAL.test(command.text)) ??
      actions.find(
        (action) => steps.action?.(action) && ![...action.inputs.values()].some((value) => REHEARSAL.test(value)),
      ),
  );
  return step ? present(shortened(step.chain)) : (unreadCi(project) ?? absent());
}

const ownScripts: Model<string[]> = (project) =>
  project.get(ownFiles).filter((path) => {
    const file = project.get(projectFiles).get(path);
    return MAY_RUN_COMMANDS.test(path) || (file?.role === "script" && file.language);
  });

/** A command in a makefile, a task runner or a maintenance script, whether or not CI calls it. */
export function scripted(project: Project, triggers: string[], command: RegExp): Fact {
  for (const path of project.get(ownScripts)) {
    if (!project.mentions(path, triggers)) continue;
    const walk = new Walk(project);
    for (const script of scriptsOf(project, path)) walk.run(script);
    const found = walk.commands.find(({ text }) => command.test(text));
    if (found) return presentIf(found.chain.slice(-1));
  }
  return absent();
}

function scriptsOf(project: Project, path: string): Script[] {
  const name = fileNameOf(path);
  const text = project.text(path) ?? "";
  if (/makefile$|\.mk$/i.test(name)) return recipesOf(project, path);
  if (/justfile$/i.test(name)) return [...justRecipes(project, path).values()].flatMap(({ scripts }) => scripts);
  if (name === "package.json") return packageScriptsOf(project, path);
  if (name.startsWith("Taskfile")) return taskfileScriptsOf(project, path);
  if (isShellFile(path, text)) return [{ text, path, line: 1, folder: folderOf(path) }];
  return scriptsInCode(project.code(path)?.all("call") ?? [], "");
}
