import { asList, asText, asTexts, entriesOf, folderOf, isRecord, joinPath, type Project, pick } from "../kit/index.ts";
import { type Follower, operandsOf, optionOf, type Script, scriptsOfTasks, type Task } from "./script.ts";

const TASKFILES = [
  "Taskfile.yml",
  "Taskfile.yaml",
  "taskfile.yml",
  "taskfile.yaml",
  "Taskfile.dist.yml",
  "Taskfile.dist.yaml",
];
const VALUED = ["-t", "--taskfile", "-d", "--dir"];

export const followTaskfile: Follower = (project, { program, args, folder }) => {
  if (program !== "task" && program !== "go-task") return undefined;
  const path = taskfileAt(project, joinPath(folder, optionOf(args, ...VALUED) ?? ""));
  const names = operandsOf(args, VALUED).filter((word) => !word.includes("="));
  return path
    ? scriptsOfTasks((name) => taskfileTask(project, path, name), names.length > 0 ? names : ["default"])
    : undefined;
};

export function taskfileScriptsOf(project: Project, path: string): Script[] {
  return entriesOf(pick(project.data(path), "tasks")).flatMap(
    ([name]) => taskfileTask(project, path, name)?.scripts ?? [],
  );
}

function taskfileAt(project: Project, place: string): string | undefined {
  return [place, ...TASKFILES.map((name) => joinPath(place, name))].find((path) => project.has(path));
}

function taskfileTask(project: Project, path: string, name: string): Task | undefined {
  const file = project.data(path, "yaml");
  const isAliased = ([, task]: [string, unknown]) => asTexts(pick(task, "aliases")).includes(name);
  const task = pick(file, "tasks", name) ?? entriesOf(pick(file, "tasks")).find(isAliased)?.[1];
  if (task === undefined) {
    const [namespace = "", ...rest] = name.split(":");
    const entry = pick(file, "includes", namespace);
    const place = asText(entry) ?? asText(pick(entry, "taskfile"));
    const included = place && rest.length > 0 && taskfileAt(project, joinPath(folderOf(path), place));
    const inner = included ? taskfileTask(project, included, rest.join(":")) : undefined;
    return inner && { ...inner, needs: inner.needs.map((need) => `${namespace}:${need}`) };
  }
  const steps = isRecord(task) ? [...asList(task.cmds), ...asList(task.cmd)] : asList(task);
  const variable = (key: string) => asText(pick(task, "vars", key) ?? pick(file, "vars", key)) ?? `$${key}`;
  const folder = joinPath(folderOf(path), asText(pick(task, "dir"))?.replace(/^.*\}\}/, ".") ?? "");
  return {
    needs: [
      ...asList(pick(task, "deps")).map((dep) => pick(dep, "task") ?? dep),
      ...steps.map((step) => pick(step, "task")),
    ].flatMap(asTexts),
    scripts: steps
      .flatMap((step) => asTexts(pick(step, "cmd") ?? step))
      .map((text) => text.replace(/\{\{ ?\.(\w{1,60})[^{}]{0,80}\}\}/g, (_, key) => variable(key)))
      .map((text) => ({ text, path, landmark: ` ${name}:`, folder, task: name })),
  };
}
