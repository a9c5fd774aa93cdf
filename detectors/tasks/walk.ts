import { type Evidence, joinPath, type Project } from "../kit/index.ts";
import { splitShell } from "../shell/split.ts";
import { citeCommand } from "./cite.ts";
import { followJust } from "./just.ts";
import { followMake } from "./make.ts";
import { followNamedScripts } from "./named-scripts.ts";
import { followPackageScripts } from "./package-scripts.ts";
import { followNox, followTox } from "./python.ts";
import { followRake } from "./rake.ts";
import type { Follower, Invocation, RunCommand, Script, Variables } from "./script.ts";
import { followScriptFile } from "./script-files.ts";
import { followTaskfile } from "./taskfile.ts";
import { expand } from "./variables.ts";
import { programOf, unwrap } from "./wrappers.ts";

const FOLLOWERS: Follower[] = [
  followMake,
  followPackageScripts,
  followJust,
  followTaskfile,
  followTox,
  followNox,
  followRake,
  followNamedScripts,
  followScriptFile,
];
const DEEPEST = 12;
const MOST_COMMANDS = 5_000;
const PRINTS = new Set(["echo", "printf", "Write-Host", "Write-Output", "rem", "REM", "[", "[[", "test", ":"]);

/** What led to a script. Evidence is made only for the few commands that a fact cites. */
export interface Trail {
  chain(): Evidence[];
  tasks: string[];
  depth: number;
}

export const START: Trail = { chain: () => [], tasks: [], depth: 0 };

/** Collects the commands that scripts run, through task runners and other scripts. A command is followed once. */
export class Walk {
  readonly commands: RunCommand[] = [];
  readonly #followed = new Map<string, boolean>();

  constructor(private readonly project: Project) {}

  run(script: Script, trail: Trail = START, inherited: Variables = new Map()): void {
    const variables = new Map([...inherited, ...(script.variables ?? [])]);
    const tasks = script.task && trail.tasks.at(-1) !== script.task ? [...trail.tasks, script.task] : trail.tasks;
    let { folder } = script;
    for (const { words, assigns, offset } of splitShell(script.text)) {
      if (this.commands.length >= MOST_COMMANDS) return;
      for (const [name, value] of assigns) {
        if (!value.includes("$(") && !value.includes("`")) variables.set(name, expand(value, variables));
      }
      if (words[0] === "for" && words[2] === "in") variables.set(words[1] ?? "", words.slice(3));
      else if (words[0] === "cd" || words[0] === "pushd") folder = this.#moved(folder, words[1] ?? "", variables);
      else if (words[0] === "popd") folder = script.folder;
      else if (words.length > 0 && !PRINTS.has(words[0] as string)) {
        const chain = () =>
          script.path ? withPlace(trail.chain(), citeCommand(this.project, script, offset)) : trail.chain();
        for (const reading of readingsOf(words, variables)) {
          const [executable = "", ...args] = unwrap(reading);
          const program = programOf(executable);
          const text = [program, ...args].join(" ");
          this.#add({ program, executable, args, text, folder, variables }, { chain, tasks, depth: trail.depth + 1 });
        }
      }
    }
  }

  #add(invocation: Invocation, trail: Trail): void {
    if (invocation.program === "" || PRINTS.has(invocation.executable)) return;
    const key = [invocation.folder, invocation.executable, ...invocation.args].join("\0");
    const isNew = !this.#followed.has(key) && trail.depth < DEEPEST;
    let scripts: Script[] | undefined;
    for (const follow of isNew ? FOLLOWERS : []) scripts ??= follow(this.project, invocation);
    if (isNew) this.#followed.set(key, scripts !== undefined);
    this.commands.push({
      ...invocation,
      tasks: trail.tasks,
      isFollowed: this.#followed.get(key) ?? true,
      get chain() {
        return trail.chain();
      },
    });
    for (const script of scripts ?? []) this.run(script, trail, invocation.variables);
  }

  #moved(folder: string, target: string, variables: Variables): string {
    const [path = ""] = expand(target, variables);
    const moved = joinPath(folder, path);
    return /^[-/~]|[$`]/.test(path) || moved.startsWith("..") ? folder : moved;
  }
}

function withPlace(chain: Evidence[], place: Evidence): Evidence[] {
  const last = chain.at(-1);
  return last?.path === place.path && last.line === place.line ? chain : [...chain, place];
}

/** A variable may hold several words, or whole commands. */
function readingsOf(words: string[], variables: Variables): string[][] {
  const line = words.join("\0");
  return expand(line, variables).flatMap((reading) => {
    if (reading === line) return [words];
    if (words.length === 1) return splitShell(reading).map((command) => command.words);
    const split = (word: string, index: number) =>
      words[index]?.includes(" ") && !words[index].includes("{{") ? [word] : word.split(/\s+/);
    return [
      reading
        .split("\0")
        .flatMap((word, index) => (word.includes("${{") ? [word] : split(word, index)))
        .filter(Boolean),
    ];
  });
}
