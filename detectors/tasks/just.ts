import { folderOf, joinPath, memo, type Project } from "../kit/index.ts";
import { type Follower, operandsOf, optionOf, scriptsOfTasks, type Task } from "./script.ts";

const JUSTFILES = ["justfile", "Justfile", ".justfile"];
const JUST_VALUED = ["-f", "--justfile", "-d", "--working-directory"];
const JUST_VARIABLE = /^(?:export )?([\w-]{1,60}) *:= *(?:[\w-]{1,30}\([^,]{1,60}, *)?["']([^"']*)["']/;
const JUST_ALIAS = /^alias ([\w-]{1,60}) *:= *([\w-]{1,60})/;
const JUST_RECIPE = /^@?([\w-]{1,60})(?: (?:[^:"']|"[^"]{0,80}"|'[^']{0,80}'){0,200})?:(?!=)([^#]*)/;

export const followJust: Follower = (project, { program, args, folder }) => {
  if (program !== "just") return undefined;
  const file = optionOf(args, "-f", "--justfile");
  const places = file
    ? [joinPath(folder, file)]
    : [folder, ""].flatMap((place) => JUSTFILES.map((name) => joinPath(place, name)));
  const path = places.find((place) => project.has(place));
  if (!path) return undefined;
  const recipes = justRecipes(project, path);
  const names = operandsOf(args, JUST_VALUED).filter((word) => !word.includes("="));
  return scriptsOfTasks((name) => recipes.get(name), names.length > 0 ? names : [...recipes.keys()].slice(0, 1));
};

export function justRecipes(project: Project, path: string): Map<string, Task> {
  const lines = project.text(path)?.split("\n") ?? [];
  const variables = new Map(lines.map((line) => JUST_VARIABLE.exec(line)).map((match) => [match?.[1], match?.[2]]));
  const recipes = new Map<string, Task>();
  const aliases: [string, Task][] = [];
  for (const [index, line] of lines.entries()) {
    const [, alias, target = ""] = JUST_ALIAS.exec(line) ?? [];
    const [, task, needs = ""] = JUST_RECIPE.exec(line) ?? [];
    if (alias) aliases.push([alias, { needs: [target], scripts: [] }]);
    if (alias || !task) continue;
    let end = index + 1;
    while (end < lines.length && !/^\S/.test(lines[end] as string)) end++;
    const text = lines
      .slice(index + 1, end)
      .map((step) => step.replace(/^\s+[@-]{1,2}(?=[\w.{])/, ""))
      .join("\n")
      .replace(/\{\{ ?([\w()-]{1,60}) ?\}\}/g, (_, name) =>
        name.startsWith("just_exe") ? "just" : (variables.get(name) ?? `$${name}`),
      );
    const recipe = memo(recipes, task, (): Task => ({ needs: [], scripts: [] }));
    recipe.needs.push(...(needs.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? []));
    recipe.scripts.push({ text, path, line: index + 2, folder: folderOf(path), task });
  }
  return new Map([...recipes, ...aliases]);
}
