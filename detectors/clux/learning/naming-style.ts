import type { Cli } from "../../commands/inventory.ts";
import { citeEach, counted, type Node, wordsOf } from "../../kit/index.ts";
import { commonest, declaredOptions, inventoryGap, visibleCommands } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

/** Tried in this order, so a name that mixes styles has the rarer one. Digits join nothing: `x86_64` is one word. */
const STYLES = [
  { name: "snake_case", mark: /[a-z]_[a-z]/i, join: (words: string[]) => words.join("_") },
  {
    name: "camelCase",
    mark: /[a-z]{2}[A-Z][a-z]/,
    join: (words: string[]) => words.map(capitalisedAfterFirst).join(""),
  },
  { name: "kebab-case", mark: /[a-z\d]-[a-z]/i, join: (words: string[]) => words.join("-") },
];

function capitalisedAfterFirst(word: string, index: number): string {
  return index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1);
}

/** Nothing for a name of one word. A parser may put `no-` before a name of any style. */
export function styleOf(name: string): string | undefined {
  return STYLES.find(({ mark }) => mark.test(name.replace(/^-{1,2}(?:no-)?/, "")))?.name;
}

export function restyled(name: string, style: string): string {
  const join = STYLES.find((candidate) => candidate.name === style)?.join;
  return join ? name.replace(/[A-Za-z\d][\w-]*/g, (part) => join(wordsOf(part).split(" "))) : name;
}

export function namesOf(cli: Cli): { name: string; node: Node }[] {
  return [
    ...visibleCommands(cli).flatMap(({ path, node }) => path.slice(-1).map((name) => ({ name, node }))),
    ...declaredOptions(cli).flatMap(({ option: { long, node } }) => (long ? [{ name: long, node }] : [])),
  ];
}

export const namingStyle: SignalDetector = {
  id: "LRN-6",
  observe(project, cli) {
    const names = namesOf(cli);
    const styled = names.filter(({ name }) => styleOf(name));
    const house = commonest(styled, ({ name }) => styleOf(name));
    const sound = house ? styled.filter(({ name }) => styleOf(name) === house) : names;
    return {
      sound: names.length > 1 ? citeEach(project, sound) : [],
      problems: styled
        .filter(({ name }) => styleOf(name) !== house)
        .map(({ name, node }) => ({
          kind: "other-style",
          at: project.cite(node),
          note: `${styleOf(name)} among ${house}`,
          before: name,
          after: restyled(name, house ?? ""),
        })),
      detail: `${counted(names.length, "name")} compared${house ? `; the house style is ${house}` : ""}`,
      gap: inventoryGap(cli),
    };
  },
};
