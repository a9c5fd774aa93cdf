import type { Cli } from "../commands/inventory.ts";

/** What a parser does unless it is told otherwise. */
export interface ParserHabits {
  /** How the usage lines that it writes begin. The program's name follows. */
  usagePrefix?: string;
  /** The status with which it ends a wrong call, when the parser itself ends the process. */
  misuseStatus?: number;
}

const HABITS: [parsers: RegExp, habits: ParserHabits][] = [
  [/swift|^argument-?parser$/, { usagePrefix: "USAGE:", misuseStatus: 64 }],
  [/^argparse$/, { usagePrefix: "usage:", misuseStatus: 2 }],
  [/^(?:clap|click|typer|picocli)\b/, { usagePrefix: "Usage:", misuseStatus: 2 }],
  [/^(?:commander|argh|clikt|system\.commandline|symfony)\b/, { usagePrefix: "Usage:", misuseStatus: 1 }],
  [/^(?:cobra|kong|cac|thor|optparse|optionparser|cli11|cxxopts|jcommander)\b/, { usagePrefix: "Usage:" }],
  [/^(?:urfave|spectre|structopt)/, { usagePrefix: "USAGE:" }],
  [/^(?:kingpin|commons-cli)\b/, { usagePrefix: "usage:" }],
  [/^(?:p?flag|oclif|fire)$/, { misuseStatus: 2 }],
  [/^(?:yargs|docopt)$/, { misuseStatus: 1 }],
];

/** Before version 4, clap wrote its heading in capitals; before 3 it exited 1. */
const OLD_CLAP = new Map<string, ParserHabits>([
  ["2", { usagePrefix: "USAGE:", misuseStatus: 1 }],
  ["3", { usagePrefix: "USAGE:", misuseStatus: 2 }],
]);

export function habitsOf({ parser, program }: Cli): ParserHabits {
  const name = parser.toLowerCase();
  const clap = name.startsWith("clap") ? program.package?.dependencies.find((used) => used.name === "clap") : undefined;
  const old = OLD_CLAP.get(/\d+/.exec(clap?.version ?? "")?.[0] ?? "");
  return old ?? HABITS.find(([parsers]) => parsers.test(name))?.[1] ?? {};
}
