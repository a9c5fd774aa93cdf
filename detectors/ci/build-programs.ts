// Build tools whose targets are code, which the task walker doesn't follow.

import { type Evidence, fileNameOf, type Project } from "../kit/index.ts";
import { lineMatching } from "../shipping/sources.ts";
import type { RunCommand } from "../tasks/script.ts";
import { shortened } from "./commands.ts";

interface BuildProgram {
  /** The command that starts it. */
  start: RegExp;
  definition: RegExp;
  /** The line that makes another target depend on the tests. */
  dependency: RegExp;
}

const BUILD_PROGRAMS: BuildProgram[] = [
  {
    start: /^(?:dotnet[ -]cake|dotnet (?:tool run dotnet-cake|(?:run )?cake\.cs)|cake|build\.(?:ps1|sh)|build)(?: |$)/,
    definition: /\.cake$|^cake\.cs$/,
    dependency: /\.IsDependentOn\("[\w-]{0,40}tests?"\)/i,
  },
  {
    start: /^(?:nuke|dotnet nuke|build\.(?:ps1|sh)|build)(?: |$)/,
    definition: /^_?(?:nuke)?build\/[\w.]{0,40}Build[\w.]{0,40}\.cs$/,
    dependency: /\.DependsOn\([\w, ]{0,200}Tests?\b/,
  },
  // Bullseye, Cake Frosting, Nuke and FAKE builds are projects of their own.
  {
    start: /^dotnet run (?:\S{1,40} ){0,4}--project (?:\.\/)?(?:_?build|targets)\b/i,
    definition: /^(?:_?build|targets)\/[\w./]{1,80}\.[cf]s$/i,
    dependency:
      /DependsOn\([\w", .]{0,200}\bTests?\b|IsDependentOn\(typeof\(\w{0,40}Tests?(?:Task)?\)|(?:, |: |^ {1,12})\[(?:[\w".]{1,40}, ){0,8}[\w".]{0,20}\bTests?"?(?:, [\w".]{1,40}){0,8}\][,)]|==> "(?:Run)?Tests?"/i,
  },
  {
    start: /^Invoke-(?:psake|Build)\b/i,
    definition: /\.ps1$/,
    dependency: /^task \w{1,40} -depends [\w, ]{0,200}Tests?\b/i,
  },
  {
    start: /^mage(?: |$)/,
    definition: /^magefile\.go$|^magefiles\/[^/]{1,60}\.go$/,
    dependency: /\bmg\.\w{0,10}Deps\([\w, .]{0,200}Test/,
  },
  {
    start: /^ant(?: |$)/,
    definition: /^build\.xml$/,
    dependency: /<target [^>]{0,200}depends="[\w, .-]{0,200}\btests?\b/,
  },
  {
    start: /^grunt(?: |$)/,
    definition: /^Gruntfile\.js$/i,
    dependency: /registerTask\(["'](?:default|ci|all)["'].{0,300}["'](?:test|mocha|karma|qunit|jasmine)/,
  },
];
const WHOLE_BUILD = /^(?:default|ci|all|check|full|verify)$/i;

/** It is asked for its default target, or for one that does everything. */
function buildsEverything({ args: all }: RunCommand): boolean {
  const args = all.slice(all.indexOf("--") + 1);
  const chosen = args.flatMap((arg, index) => {
    const isTarget = /^--?t(?:arget|askList)?$/i.test(args[index - 1] ?? "");
    const isBare = /^[A-Za-z][\w:-]{0,40}$/.test(arg) && !args.slice(0, index).some((word) => word.startsWith("-"));
    const target = /^--?target=(.{1,40})/i.exec(arg)?.[1] ?? (isTarget || isBare ? arg : "");
    return /^(?:|cake|dotnet-cake|nuke|tool|run)$/.test(target) ? [] : target;
  });
  return chosen.length === 0 || chosen.some((target) => WHOLE_BUILD.test(target));
}

/** A command that runs a whole build, and the line where that build takes in the tests. */
export function testsInBuildProgram(project: Project, commands: RunCommand[]): Evidence[] | undefined {
  for (const { start, definition, dependency } of BUILD_PROGRAMS) {
    const command = commands.find((one) => start.test(one.text) && buildsEverything(one));
    for (const path of command ? project.paths.filter((file) => definition.test(file)) : []) {
      const line = /^psake\b/.test(fileNameOf(path)) ? undefined : lineMatching(project, path, dependency);
      if (command && line) return shortened([...command.chain, project.citeLine(path, line)]);
    }
  }
  return undefined;
}
