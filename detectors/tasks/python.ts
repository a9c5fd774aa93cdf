import { asList, asText, asTexts, fieldOf, joinPath, nameOf, type Project, pick, within } from "../kit/index.ts";
import { type Follower, optionOf, type Script } from "./script.ts";
import { scriptsInCode } from "./script-files.ts";

const FACTOR_CONDITION = /^[\w!{},.-]{1,80}: +/;
const BORROWED_COMMANDS = /\{\[testenv:?([\w.-]*)\]commands\}/g;
const SUBSTITUTION =
  /\{(envpython|env_python|envbindir|env_bin_dir|toxinidir|tox_root)\}\/?|\{posargs(?::([^{}]{0,200}))?\}/g;

export const followTox: Follower = (project, { program, args, folder, variables }) => {
  if (program !== "tox" || args.includes("--notest")) return undefined;
  const chosen =
    (optionOf(args, "-e") ?? args.find((arg) => /^-e\w/.test(arg))?.slice(2) ?? variables.get("TOXENV")?.join(",")) ||
    "py";
  const at = (name: string) => [joinPath(folder, name)].filter((path) => project.has(path));
  const commandsOf = (environment: string) =>
    [...at("tox.ini"), ...at("tox.toml"), ...at("pyproject.toml"), ...at("setup.cfg")]
      .map((path) => toxCommands(project, path, environment))
      .find((scripts) => scripts.length > 0) ?? [];
  const scripts = chosen.split(",").flatMap(commandsOf);
  const substitute = (_: string, name?: string, fallback?: string) =>
    name?.includes("python") ? "python" : (fallback ?? "");
  return scripts.length === 0
    ? undefined
    : scripts.map((script) => ({ ...script, text: script.text.replace(SUBSTITUTION, substitute), folder }));
};

function toxCommands(project: Project, path: string, task: string): Omit<Script, "folder">[] {
  const text = project.text(path) ?? "";
  if (text.includes("[testenv")) {
    const own = iniCommands(text, task) ?? iniCommands(text, "");
    const borrowed = [...(own?.text.matchAll(BORROWED_COMMANDS) ?? [])].map(([, name = ""]) => iniCommands(text, name));
    return [...borrowed, own].flatMap((found) => (found ? { ...found, path, task } : []));
  }
  if (!path.endsWith(".toml")) return [];
  const tox = path.endsWith("tox.toml") ? project.data(path) : pick(project.data(path), "tool", "tox");
  const own = pick(tox, "env", task, "commands");
  return asList(own ?? pick(tox, "env_run_base", "commands")).map((command) => {
    const words = asTexts(command);
    const { line } = project.citeLine(path, own ? `env.${task}` : "env_run_base", /^commands\b/, `"${words[0]}"`);
    return { text: asText(command) ?? words.join(" "), path, line, task };
  });
}

/** Whether a section's name stands for an environment: `py{39,310}-lint` does for `py39-lint`, and not for `py`. */
function covers(names: string, environment: string): boolean {
  if (!names.includes("{")) return names.split(/, ?/).includes(environment);
  let rests = [environment];
  for (const [index, part] of names.split(/[{}]/).entries()) {
    const choices = index % 2 === 1 ? part.split(/, ?/) : [part];
    const after = (rest: string) =>
      choices.flatMap((start) => (rest.startsWith(start) ? rest.slice(start.length) : []));
    rests = [...new Set(rests.flatMap(after))];
  }
  return rests.includes("");
}

/** The commands of one environment's own section, or of `[testenv]` for an empty name. */
function iniCommands(text: string, environment: string): { text: string; line: number } | undefined {
  const lines = text.split("\n").map((line) => line.trimEnd());
  let isWanted = false;
  for (const [index, line] of lines.entries()) {
    if (line.trimStart().startsWith("[")) {
      const [kind, names = ""] = line.trim().slice(1, -1).split(":");
      isWanted = kind === "testenv" && (names === environment || (environment !== "" && covers(names, environment)));
    }
    if (!isWanted || !/^\s*commands *=/.test(line)) continue;
    let end = index + 1;
    while (end < lines.length && (lines[end] === "" || (lines[end] as string).search(/[^\s#]/) > line.search(/\S/)))
      end++;
    const steps = [line.slice(line.indexOf("=") + 1), ...lines.slice(index + 1, end)];
    return {
      text: steps.map((step) => step.trim().replace(FACTOR_CONDITION, "").replace(/^- /, "")).join("\n"),
      line: index + 1,
    };
  }
  return undefined;
}

export const followNox: Follower = (project, { program, args, folder }) => {
  const code =
    program === "nox" ? project.code(joinPath(folder, optionOf(args, "-f", "--noxfile") ?? "noxfile.py")) : undefined;
  if (!code) return undefined;
  const start = args.findIndex((arg) => /^(?:-s|-e|--sessions?)(?:=|$)/.test(arg));
  const chosen =
    start === -1 ? [] : args.slice(start).map((arg) => arg.replace(/^--\w{1,10}=/, "").replace(/-[\d$].*|\(.*/, ""));
  const functions = code.all("function");
  const sessions = functions.filter(({ name = "", annotations = [] }) =>
    annotations.some((annotation) => {
      const given = fieldOf(annotation, "name");
      return (
        nameOf(annotation) === "session" &&
        (start === -1 || chosen.includes(given?.kind === "string" ? given.value : name))
      );
    }),
  );
  const scripts = sessions.flatMap((session) => {
    const called = new Set(within(session.body, "call").map(nameOf));
    const helpers = functions.filter(({ name }) => name && called.has(name));
    return scriptsInCode(within([session, ...helpers], "call"), folder).map((script) => ({
      ...script,
      task: session.name,
    }));
  });
  return sessions.length > 0 ? scripts : undefined;
};
