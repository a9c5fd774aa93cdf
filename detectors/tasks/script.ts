import type { Evidence, Project } from "../kit/index.ts";

/** A variable has several values where a matrix or a loop runs the same script more than once. */
export type Variables = ReadonlyMap<string, readonly string[]>;

/** Shell text, and where it is written. */
export interface Script {
  text: string;
  /** Empty for text that is written on the calling line itself. */
  path: string;
  /** The line that it starts on. Without one, each command is looked for in the file, from the landmark on. */
  line?: number;
  landmark?: string;
  /** Where it runs. */
  folder: string;
  /** The target or named script that it belongs to. */
  task?: string;
  variables?: Variables;
}

export interface Invocation {
  /** The program's name, without its folder, version or `.exe`, and with wrappers such as `sudo` and `npx` taken off. */
  program: string;
  /** The program as written. */
  executable: string;
  args: string[];
  /** The program and its arguments, joined by spaces. */
  text: string;
  folder: string;
  variables: Variables;
}

export interface RunCommand extends Invocation {
  /** The targets and named scripts that led here, outermost first. */
  tasks: string[];
  /** What it runs was found in the repository, and comes after it. */
  isFollowed: boolean;
  /** From the line that starts it all to the command's own. */
  readonly chain: Evidence[];
}

/** The scripts that a command runs, or nothing when the repository doesn't say. */
export type Follower = (project: Project, command: Invocation) => Script[] | undefined;

/** The value of an option, given as `-f x` or `--file=x`. */
export function optionOf(args: readonly string[], ...names: string[]): string | undefined {
  for (const [index, arg] of args.entries()) {
    if (names.includes(arg)) return args[index + 1];
    const name = names.find((candidate) => arg.startsWith(`${candidate}=`));
    if (name) return arg.slice(name.length + 1);
  }
  return undefined;
}

/** The arguments that are neither options nor the values of the `valued` ones. */
export function operandsOf(args: readonly string[], valued: readonly string[] = []): string[] {
  return args.filter((arg, index) => !arg.startsWith("-") && !valued.includes(args[index - 1] ?? ""));
}

export function quoted(words: readonly string[]): string {
  return words.map((word) => (/^[\w./:=@-]+$/.test(word) ? word : `"${word.replaceAll('"', "")}"`)).join(" ");
}

export interface Task {
  needs: string[];
  scripts: Script[];
}

/** The scripts of the named tasks and of those they need, each once. Nothing when none of them is defined. */
export function scriptsOfTasks(taskNamed: (name: string) => Task | undefined, names: string[]): Script[] | undefined {
  if (!names.some(taskNamed)) return undefined;
  const reached = new Set(names);
  const scripts: Script[] = [];
  for (const name of reached) {
    const task = taskNamed(name);
    for (const need of task?.needs ?? []) reached.add(need);
    scripts.push(...(task?.scripts ?? []));
  }
  return scripts;
}
