import { clis } from "../../detectors/commands/clis.ts";
import type { Cli } from "../../detectors/commands/inventory.ts";
import { programs } from "../../detectors/packages/programs.ts";
import { ScanError } from "../errors.ts";
import type { Project } from "../project/api.ts";
import type { NamedText } from "./options.ts";
import { wordsOfCommand } from "./transcript/classify.ts";
import { splitRuns } from "./transcript/runs.ts";

/** The named program; or all of them, led by one that a transcript runs. Never none. */
export function chooseClis(project: Project, named: string | undefined, transcripts: NamedText[] = []): Cli[] {
  const all = project.get(clis);
  if (all.length === 0) {
    throw new ScanError("misuse", "found no command-line program to review; scan shows the surfaces that it has");
  }
  if (named === undefined) {
    const started = new Set(transcripts.flatMap(splitRuns).map(({ command }) => wordsOfCommand(command)[0]));
    const isRun = (cli: Cli) => namesOf(project, cli).some((name) => started.has(name));
    return all.toSorted((a, b) => Number(isRun(b)) - Number(isRun(a)));
  }
  const exact = all.filter(({ program }) => program.name === named);
  const matching = exact.length > 0 ? exact : all.filter((cli) => namesOf(project, cli).includes(named));
  if (matching.length > 0) return matching;
  const names = all.map(({ program }) => program.name).join(", ");
  throw new ScanError("misuse", `no program is named "${named}"; choose from ${names}`);
}

/** One program may be installed under several names. */
function namesOf(project: Project, { program }: Cli): string[] {
  const entry = JSON.stringify(program.entry);
  const twins = project.get(programs).filter((other) => JSON.stringify(other.entry) === entry);
  return [program, ...twins].map(({ name }) => name);
}
