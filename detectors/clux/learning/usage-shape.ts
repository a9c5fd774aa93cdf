import type { Cli } from "../../commands/inventory.ts";
import { citeEach, counted, stemOf } from "../../kit/index.ts";
import { programs } from "../../packages/programs.ts";
import { commonest } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";
import { habitsOf } from "../parsers.ts";
import { alternativesOf } from "./synopsis.ts";
import { type UsageLine, usageLines } from "./usage-lines.ts";

/** What stands for the program's name until the line is printed: `{}`, `%s`, `%(prog)s`, `$0`. */
const NAME_SLOT = /^(?:\{[^,|]{0,40}\}|%|\$|<%)/;
const LAUNCHER = /^(?:npx|node|python3?|java|php|ruby|dotnet|cargo|git|kubectl|docker|sudo)$/;

interface Shape {
  prefix: string;
  isNamed: boolean;
}

export function textOfUsage({ prefix, synopses }: Pick<UsageLine, "prefix" | "synopses">): string {
  return `${prefix} ${synopses.join(" | ")}`.trim();
}

export const usageShape: SignalDetector = {
  id: "LRN-7",
  observe(project, cli) {
    const { hits, gap } = usageLines(project, cli);
    const others = project.get(programs).flatMap(({ name }) => (name === cli.program.name ? [] : name));
    const naming = new Naming(cli, hits);
    const lines = hits.filter((line) => !others.includes(firstWord(line)) || naming.isCommand(firstWord(line)));
    const { usagePrefix } = habitsOf(cli);
    const house: Shape = usagePrefix ? { prefix: usagePrefix, isNamed: true } : commonestShape(lines, naming);
    const compared = lines.map((line) => ({ line, before: textOfUsage(line), after: naming.reshaped(line, house) }));
    const deviates = ({ before, after }: { before: string; after: string }) => before.replace(/\s+/g, " ") !== after;
    const shape = [house.prefix, house.isNamed && cli.program.name, "…"].filter(Boolean).join(" ");
    const source = usagePrefix ? `${cli.parser}'s own` : "the commonest";
    return {
      sound: [
        ...compared.filter((pair) => !deviates(pair)).map(({ line }) => line.at),
        ...(usagePrefix ? citeEach(project, cli.commands, 1) : []),
      ],
      problems: compared.filter(deviates).map(({ line, ...texts }) => ({ kind: "other-shape", at: line.at, ...texts })),
      detail:
        usagePrefix || lines.length > 0
          ? `${counted(lines.length, "hand-written usage line")} compared with "${shape}", ${source}`
          : "no usage line was found",
      gap,
    };
  },
};

const firstWord = ({ synopses }: UsageLine) => synopses[0]?.split(/\s/, 1)[0] ?? "";

function commonestShape(lines: UsageLine[], naming: Naming): Shape {
  const shapeOf = (line: UsageLine) => ({ prefix: line.prefix, isNamed: naming.isProgram(firstWord(line)) });
  // In a tie the fuller shape wins.
  const fullness = ({ prefix, isNamed }: Shape) => Number(prefix !== "") + Number(isNamed);
  const shapes = lines.map(shapeOf).sort((a, b) => fullness(b) - fullness(a));
  const house = commonest(shapes, (shape) => JSON.stringify(shape));
  return shapes.find((shape) => JSON.stringify(shape) === house) ?? { prefix: "", isNamed: false };
}

/** Tells the program's name from a command's in a usage line. */
class Naming {
  readonly #program: string;
  readonly #commands: Set<string>;
  readonly #topCommands: Set<string>;
  /** Without a line that spells the name as we know it, an unknown first word may be the name that users know. */
  readonly #isNameCertain: boolean;

  constructor({ program, commands }: Cli, lines: UsageLine[]) {
    this.#program = program.name;
    this.#commands = new Set(commands.flatMap(({ path, aliases }) => [...path, ...aliases]));
    this.#topCommands = new Set(commands.flatMap(({ path }) => path.slice(0, 1)));
    this.#isNameCertain = lines.some((line) => firstWord(line) === program.name);
  }

  isCommand(word: string): boolean {
    return this.#commands.has(word);
  }

  isProgram(word: string): boolean {
    if (stemOf(word).toLowerCase() === this.#program.toLowerCase()) return true;
    if (this.isCommand(word)) return false;
    return NAME_SLOT.test(word) || LAUNCHER.test(word) || (!this.#isNameCertain && /^[\w.][\w./-]*$/.test(word));
  }

  /** The line as it reads in a shape, with the shape in each of its alternatives. */
  reshaped(line: UsageLine, { prefix, isNamed }: Shape): string {
    const opening = firstWord(line);
    const synopses = line.synopses.map((synopsis, row) =>
      alternativesOf(synopsis)
        .flatMap(({ separator, words }, index, all) => {
          const [word = "", ...rest] = words;
          const isOpening = row === 0 && index === 0;
          // `start | stop` offers two words for one place, while `start <id> | stop` offers two calls.
          const isCall = rest.length > 0 || /[\]>]$/.test(all[index - 1]?.words.at(-1) ?? "");
          const hasName = isOpening ? this.isProgram(word) : this.isProgram(opening) && word === opening;
          const startsCall =
            isOpening ||
            hasName ||
            word === this.#program ||
            (isCall && (word === opening || this.#topCommands.has(word)));
          if (!startsCall || (hasName || word === this.#program) === isNamed) return [separator, ...words];
          return [separator, ...(isNamed ? [this.#program, ...words] : rest)];
        })
        .filter(Boolean)
        .join(" "),
    );
    return textOfUsage({ prefix, synopses }).replace(/\s+/g, " ");
  }
}
