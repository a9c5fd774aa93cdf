import { asTexts, folderOf, isRecord, joinPath, pick } from "../kit/index.ts";
import { type Follower, operandsOf, quoted, scriptsOfTasks, type Task } from "./script.ts";

/** Runners whose tasks are a table in a data file: the command's start, then each file with the keys of its table. */
const RUNNERS: [command: RegExp, tables: string[]][] = [
  [/^composer(?: run(?:-script)?)? /, ["composer.json scripts"]],
  [/^deno task /, ["deno.json tasks", "deno.jsonc tasks"]],
  [/^pdm(?: run)? /, ["pyproject.toml tool pdm scripts"]],
  [/^poe /, ["pyproject.toml tool poe tasks"]],
  [/^rye(?: run)? /, ["pyproject.toml tool rye scripts"]],
  [/^task /, ["pyproject.toml tool taskipy tasks"]],
  [/^pixi run /, ["pixi.toml tasks", "pyproject.toml tool pixi tasks"]],
  [/^mise(?: run| r)? /, ["mise.toml tasks", ".mise.toml tasks", ".config/mise.toml tasks"]],
  [/^(?:cargo make|makers) /, ["Makefile.toml tasks"]],
  [/^hatch run /, ["pyproject.toml tool hatch envs ENV scripts", "hatch.toml envs ENV scripts"]],
];
const RUNS_ANY_COMMAND = /^(?:pdm|rye|pixi|hatch) run /;
const COMMAND_KEYS = ["cmd", "run", "shell", "script", "command", "composite", "sequence", "chain", "ref", "task"];
const DEEPEST_STEP = 3;
const NEED_KEYS = ["depends", "dependencies", "depends-on", "deps"];

export const followNamedScripts: Follower = (project, { text, folder }) => {
  for (const [start, tables] of RUNNERS) {
    if (!start.test(text)) continue;
    const words = text.replace(start, "").split(" ");
    const [written = ""] = operandsOf(words, ["-e", "--environment"]).filter((word) => !word.startsWith("+"));
    const [name = "", environment = "default"] = text.startsWith("hatch") ? written.split(":").reverse() : [written];
    for (const [file = "", ...keys] of tables.map((table) => table.replace("ENV", environment).split(" "))) {
      const path = joinPath(folder, file);
      const table = project.has(path) ? pick(project.data(path), ...keys) : undefined;
      const scripts = scriptsOfTasks((task) => tableTask(table, task, path), [name]);
      if (scripts) return scripts;
    }
    const rest = words.slice(words.indexOf(written) + 1);
    if (RUNS_ANY_COMMAND.test(text) && !/^test\b/.test(name))
      return [{ text: quoted([name, ...rest]), path: "", folder }];
  }
  return undefined;
};

/** A task is a command, a list of tasks, or a table that holds either. */
function stepsOf(entry: unknown, depth = 0): string[] {
  if (depth > DEEPEST_STEP || !(isRecord(entry) || Array.isArray(entry))) return asTexts(entry);
  const parts = isRecord(entry) ? COMMAND_KEYS.map((key) => pick(entry, key)) : entry;
  return parts.flatMap((part) => stepsOf(part, depth + 1));
}

function tableTask(table: unknown, task: string, path: string): Task | undefined {
  const entry = pick(table, task);
  if (entry === undefined) return undefined;
  const args = asTexts(pick(entry, "args"));
  const steps = stepsOf(entry).map((step) => [step.replace(/^@(?:php )?/, ""), ...args].join(" "));
  // A step may be another task's name.
  const callee = (step: string) =>
    [step.split(" ")[0] ?? ""].filter((word) => word !== task && pick(table, word) !== undefined);
  return {
    needs: [...NEED_KEYS.flatMap((key) => asTexts(pick(entry, key))), ...steps.flatMap(callee)],
    scripts: steps
      .filter((step) => callee(step).length === 0)
      .map((text) => ({ text, path, folder: folderOf(path), task })),
  };
}
