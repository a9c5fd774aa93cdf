import { folderOf, joinPath, type Model, memo, type Project } from "../kit/index.ts";
import { type Follower, operandsOf, optionOf, type Script, scriptsOfTasks, type Task } from "./script.ts";

interface Rule {
  needs: string[];
  recipe: { text: string; path: string; line: number }[];
}

interface Makefile {
  rules: Map<string, Rule>;
  variables: Map<string, string>;
}

const NAMES = ["GNUmakefile", "makefile", "Makefile"];
const VALUED = ["-C", "--directory", "-f", "--file", "-I", "-o"];
const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.-]{1,80})[ \t]*([:?+!]{0,2})=(.*)$/s;
const DIRECTIVE = /^\s*(?:ifn?eq|ifn?def|else|endif)\b/;
const REFERENCE = /\$\$|\$\((?:call )?([\w.-]{1,80})(?:,([^()]{0,400}))?\)|\$\{([\w.-]{1,80})\}/g;
const LONGEST_EXPANSION = 8_000;
const DEEPEST_EXPANSION = 5;
const MOST_REFERENCES = 500;

export const followMake: Follower = (project, { program, args, folder: from }) => {
  if (program !== "make") return undefined;
  const folder = joinPath(from, optionOf(args, "-C", "--directory") ?? "");
  const file = optionOf(args, "-f", "--file");
  const path = (file ? [file] : NAMES).map((name) => joinPath(folder, name)).find((name) => project.has(name));
  if (!path) return undefined;
  const { rules, variables: own } = makefileOf(project, path);
  const operands = operandsOf(args, VALUED).filter((word) => !/^\d+$|^\$\(/.test(word));
  const variables = new Map(own);
  for (const [name = "", ...value] of operands.map((word) => word.split("="))) {
    if (value.length > 0) variables.set(name, value.join("="));
  }
  const goals = operands.filter((word) => !word.includes("="));
  const first = variables.get(".DEFAULT_GOAL") ?? [...rules.keys()].find((name) => !/^\.|%/.test(name)) ?? "";
  const taskNamed = (name: string) => taskOf({ rules, variables }, name, folder);
  return scriptsOfTasks(taskNamed, goals.length > 0 ? goals : [first]);
};

/** Every recipe of a makefile, whether or not anything calls it. */
export function recipesOf(project: Project, path: string): Script[] {
  const makefile = makefileOf(project, path);
  return [...makefile.rules.keys()].flatMap((name) => taskOf(makefile, name, folderOf(path))?.scripts ?? []);
}

function taskOf({ rules, variables }: Makefile, name: string, folder: string): Task | undefined {
  const pattern = rules.has(name) ? name : [...rules.keys()].find((target) => stemOf(target, name) !== undefined);
  const rule = rules.get(pattern ?? "");
  // `%: common-%` hands any goal on to a plain rule.
  const handedOn = rules
    .get("%")
    ?.needs.map((need) => need.replace("%", name))
    .filter((need) => rules.has(need));
  if (handedOn?.length && !rule?.recipe.length && !rule?.needs.length) return { needs: handedOn, scripts: [] };
  if (!rule) return undefined;
  const stem = stemOf(pattern ?? "", name) ?? "";
  const scripts = rule.recipe.map(({ text, path, line }) => {
    const expanded = expandMake(text.replaceAll("$@", name).replaceAll("$*", stem), variables);
    return { text: expanded.replace(/^[ \t@+-]+/gm, "").replaceAll("$$", "$"), path, line, folder, task: name };
  });
  // A pattern's prerequisites could match it again without end, so only plain rules are taken from them.
  const needs = rule.needs.flatMap((need) =>
    need.includes("%") ? [need.replace("%", stem)].filter((one) => rules.has(one)) : need,
  );
  return { needs, scripts };
}

function stemOf(pattern: string, name: string): string | undefined {
  const [before = "", after] = pattern.split("%");
  const fits = after !== undefined && pattern !== "%" && name.startsWith(before) && name.endsWith(after);
  return fits ? name.slice(before.length, name.length - after.length) : undefined;
}

function expandMake(text: string, variables: Map<string, string>): string {
  let references = 0;
  const expand = (part: string, depth: number): string =>
    part.replace(REFERENCE, (whole, called?: string, args?: string, braced?: string) => {
      const name = called ?? braced ?? "";
      const value = name === "MAKE" ? "make" : variables.get(name);
      if (value === undefined || depth === DEEPEST_EXPANSION || ++references > MOST_REFERENCES) return whole;
      if (value.length > LONGEST_EXPANSION || value.startsWith("$(shell")) return whole;
      const given = args?.split(",") ?? [];
      return expand(
        value.replace(/\$\((\d)\)|\$(\d)/g, (_, a, b) => given[Number(a ?? b) - 1] ?? ""),
        depth + 1,
      );
    });
  return expand(text, 0);
}

const makefiles: Model<Map<string, Makefile>> = () => new Map();

/** With what it includes, and every arm of its conditionals. */
function makefileOf(project: Project, path: string): Makefile {
  return memo(project.get(makefiles), path, () => {
    const makefile: Makefile = { rules: new Map(), variables: new Map() };
    const read = new Set<string>();
    const include = (file: string): void => {
      if (read.has(file) || !project.has(file)) return;
      read.add(file);
      readInto(makefile, file, project.text(file) ?? "", (name) => include(joinPath(folderOf(path), name)));
    };
    include(path);
    return makefile;
  });
}

function readInto({ rules, variables }: Makefile, path: string, source: string, include: (name: string) => void): void {
  const lines = source.split("\n");
  const wordsIn = (text: string) =>
    expandMake(text, variables)
      .split(/[\s|]+/)
      .filter(Boolean);
  let current: Rule[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    while (lines[index]?.endsWith("\\")) index++;
    const whole = lines.slice(line - 1, index + 1).join("\n");
    if (whole.startsWith("\t") && current.length > 0) {
      for (const rule of current) rule.recipe.push({ text: whole, path, line });
      continue;
    }
    const text = (whole.replaceAll("\\\n", " ").split("#")[0] ?? "").trim();
    if (text === "" || DIRECTIVE.test(text)) continue;
    current = [];
    const [, name, operator, value = ""] = ASSIGNMENT.exec(text) ?? [];
    if (name) {
      const earlier = variables.get(name);
      if (operator === "+") variables.set(name, `${earlier ?? ""} ${value.trim()}`.trim());
      else if (operator !== "!" && !(operator === "?" && earlier !== undefined)) variables.set(name, value.trim());
    } else if (text.startsWith("define ")) {
      while (index < lines.length && !lines[index]?.trim().startsWith("endef")) index++;
      variables.set(text.split(/\s+/)[1] ?? "", lines.slice(line, index).join("\n"));
    } else if (/^[-s]?include /.test(text)) wordsIn(text).slice(1).forEach(include);
    else if (text.includes(":")) {
      const [head = "", ...inline] = text.split(";");
      const parts = head.split(/::?/);
      const needs = head.includes("=") ? [] : wordsIn(parts.at(-1) ?? "");
      current = wordsIn(parts[0] ?? "").map((target) => memo(rules, target, () => ({ needs: [], recipe: [] })));
      for (const rule of current) {
        rule.needs.push(...needs);
        if (inline.length > 0) rule.recipe.push({ text: inline.join(";"), path, line });
      }
    }
  }
}
