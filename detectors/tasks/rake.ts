import { folderOf, joinPath, memo, type Project } from "../kit/index.ts";
import { type Follower, operandsOf, type Script, scriptsOfTasks, type Task } from "./script.ts";

const RAKE_TASK = /^(\s*)(?:multi)?task[ (] ?[:"']?([\w:]{0,60}\w)["']?(.*)/;
const RAKE_NAMESPACE = /^(\s*)namespace[ (][:"'](\w{1,60})/;
const RAKE_TEST_TASK =
  /^\s*(Rake::TestTask|Minitest::TestTask|RSpec::Core::RakeTask|Cucumber::Rake::Task)\.(?:new|create)[ (]?(?:[:"'](\w{1,60}))?/;
const RAKE_SHELL = /^\s*(?:sh|system|exec|(ruby))[ (]["']([^"']+)/;
/** Rails makes its tests the default task. */
const RAILS_TASKS = /[aA]pplication\.load_tasks/;
const RAKE_INVOKE = /Rake::Task\[[:"']([\w:]{1,60})/;
const TEST_TASKS = new Map([
  ["RSpec::Core::RakeTask", ["spec", "rspec"]],
  ["Cucumber::Rake::Task", ["cucumber", "cucumber"]],
]);

export const followRake: Follower = (project, { program, args, folder }) => {
  const path = joinPath(folder, "Rakefile");
  if (program !== "rake" || !project.has(path)) return undefined;
  const tasks = rakeTasks(project, path);
  const names = operandsOf(args).filter((word) => !word.includes("="));
  // A task that a gem defines can't be followed, so it is left as a command of its own.
  const external = (name: string): Task => ({
    needs: [],
    scripts: [{ text: `rake ${name}`, path: "", folder: joinPath(folder, "-") }],
  });
  const wanted = names.length > 0 ? names : ["default"];
  if (!wanted.some((name) => tasks.has(name))) return undefined;
  return scriptsOfTasks((name) => tasks.get(name) ?? external(name), wanted);
};

function rakeTasks(project: Project, path: string): Map<string, Task> {
  const tasks = new Map<string, Task>();
  const named = (name: string) => memo(tasks, name, (): Task => ({ needs: [], scripts: [] }));
  const script = (text: string, line: number, task: string): Script => ({
    text,
    path,
    line,
    folder: folderOf(path),
    task,
  });
  let namespaces: { name: string; indent: number }[] = [];
  let current = "";
  for (const [index, line] of (project.text(path)?.split("\n") ?? []).entries()) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    namespaces = namespaces.filter(({ indent }) => indent < line.search(/\S/));
    const qualified = (name: string) => [...namespaces.map((namespace) => namespace.name), name].join(":");
    const [namespace, task, tests, shell] = [RAKE_NAMESPACE, RAKE_TASK, RAKE_TEST_TASK, RAKE_SHELL].map((form) =>
      form.exec(line),
    );
    if (namespace) namespaces.push({ name: namespace[2] as string, indent: line.search(/\S/) });
    else if (task) {
      current = qualified(task[2] as string);
      const needs = (task[3] ?? "").replace(/ do\b.*|[{#].*/, "").match(/\w[\w:]*/g) ?? [];
      named(current).needs.push(...needs.map((need) => (tasks.has(qualified(need)) ? qualified(need) : need)));
    } else if (tests) {
      const [usual = "test", runner = "minitest"] = TEST_TASKS.get(tests[1] as string) ?? [];
      const name = qualified(tests[2] ?? usual);
      named(name).scripts.push(script(runner, index + 1, name));
    } else if (shell) named(current).scripts.push(script(`${shell[1] ?? ""} ${shell[2]}`, index + 1, current));
    else if (RAILS_TASKS.test(line)) named("default").scripts.push(script("rails test", index + 1, "default"));
    else named(current).needs.push(...(RAKE_INVOKE.exec(line)?.slice(1) ?? []));
  }
  return tasks;
}
