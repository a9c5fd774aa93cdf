import { commandLine, type Option } from "../../commands/inventory.ts";
import { counted, groupBy, wordsOf } from "../../kit/index.ts";
import { commonest, inventoryGap, type OwnedOption, visibleOptions } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

/** Names that can hardly mean different things in one tool. */
const SYNONYMS = [
  "dry-run dryrun dry noop simulate pretend what-if",
  "yes assume-yes no-confirm noconfirm skip-confirm auto-approve",
  "quiet silent",
  "limit max-results max-count max-items",
  "config config-file config-path conf cfg",
  "output-file out-file outfile",
  "output-dir out-dir outdir output-directory",
  "output out",
  "format output-format fmt",
  "directory dir",
  "repository repo",
  "organization organisation org",
  "namespace ns",
  "hostname host",
  "environment env",
  "description desc",
  "message msg",
  "destination dest dst",
  "source src",
  "database db",
  "recursive recurse",
  "no-color no-colour nocolor",
  "non-interactive no-interactive no-input no-prompt",
];
const CONCEPTS = new Map(SYNONYMS.flatMap((row) => row.split(" ").map((name) => [name, row] as const)));

/** Styles of one name are the same name here: they are rated under LRN-6. */
const plainName = ({ long }: Option) => long && wordsOf(long).replaceAll(" ", "-");

interface Clash {
  kind: string;
  owned: OwnedOption;
  note: string;
  before: string;
  after: string;
}

export const optionConsistency: SignalDetector = {
  id: "LRN-4",
  observe(project, cli) {
    const options = visibleOptions(cli);
    const where = ({ command }: OwnedOption) => commandLine(cli, command);
    if (new Set(options.map(({ command }) => command)).size < 2) {
      return { sound: [], problems: [], detail: "fewer than two commands have options" };
    }
    const clashes = new Map<Option, Clash>();
    for (const clash of [...synonyms(options, where), ...reusedShorts(options, where)]) {
      if (!clashes.has(clash.owned.option)) clashes.set(clash.owned.option, clash);
    }
    // A helper may declare one option for many commands, and is fixed once.
    const sites = groupBy([...clashes.values()], ({ owned, before }) =>
      JSON.stringify([project.cite(owned.option.node), before]),
    );
    return {
      sound: options.filter(({ option }) => !clashes.has(option)).map(({ option }) => project.cite(option.node)),
      problems: [...sites.values()]
        .flatMap((same) => same.slice(0, 1))
        .map(({ owned, ...problem }) => ({ ...problem, at: project.cite(owned.option.node) })),
      detail: `${counted(options.length, "option")} compared across commands`,
      gap: inventoryGap(cli),
    };
  },
};

/** Those whose value differs from their group's commonest, each with an option that has the commonest. */
function outliers(
  options: OwnedOption[],
  groupOf: (option: Option) => string | undefined,
  habitOf: (option: Option) => string | undefined,
): [odd: OwnedOption, model: OwnedOption][] {
  return [...groupBy(options, ({ option }) => habitOf(option) && groupOf(option)).values()].flatMap((group) => {
    const house = commonest(group, ({ option }) => habitOf(option));
    const models = group.filter(({ option }) => habitOf(option) === house);
    const [model] = models;
    // A command that has both has two concepts.
    const odd = group.filter((owned) => !models.some(({ command }) => command === owned.command));
    return model ? odd.map((owned): [OwnedOption, OwnedOption] => [owned, model]) : [];
  });
}

function synonyms(options: OwnedOption[], where: (owned: OwnedOption) => string): Clash[] {
  return outliers(options, (option) => CONCEPTS.get(plainName(option) ?? ""), plainName)
    .filter(([{ command }, model]) => !command.options.some(({ long }) => long === model.option.long))
    .map(([owned, model]) => ({
      kind: "two-names",
      owned,
      note: `${where(owned)} has ${owned.option.long}, but ${where(model)} has ${model.option.long}`,
      before: owned.option.long ?? "",
      after: model.option.long ?? "",
    }));
}

function reusedShorts(options: OwnedOption[], where: (owned: OwnedOption) => string): Clash[] {
  const meaningOf = (option: Option) => CONCEPTS.get(plainName(option) ?? "") ?? plainName(option)?.replace(/s$/, "");
  return outliers(options, ({ short }) => short, meaningOf).map(([owned, model]) => ({
    kind: "short-reused",
    owned,
    note: `${owned.option.short} is ${owned.option.long} in ${where(owned)}, but ${model.option.long} in ${where(model)}`,
    before: `${owned.option.short}, ${owned.option.long}`,
    after: owned.option.long ?? "",
  }));
}
