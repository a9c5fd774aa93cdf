import { ScanError } from "../../errors.ts";
import { countTokens } from "../../tokens/count.ts";
import { type BundledCommand, type EvidenceBundle, HELP_SEPARATOR } from "./bundle.ts";

/** One kind of content that can be left out. `keep` gives the bundle with only the first so many. */
interface Cut {
  what: string;
  count(bundle: EvidenceBundle): number;
  keep(bundle: EvidenceBundle, count: number): Partial<EvidenceBundle>;
}

/** A cut of the strings that commands list, where `shorten` says what is left of one that is not kept. */
function cutInCommands(what: string, key: "options" | "examples", shorten: (item: string) => string[] = () => []): Cut {
  const canCut = (item: string) => shorten(item)[0] !== item;
  return {
    what,
    count: ({ commands }) => commands.flatMap((command) => command[key] ?? []).filter(canCut).length,
    keep({ commands }, count) {
      let left = count;
      const trim = (items: string[] = []) =>
        items.flatMap((item) => (!canCut(item) || left-- > 0 ? item : shorten(item)));
      return { commands: commands.map((command) => ({ ...command, [key]: trim(command[key]) })) };
    },
  };
}

function cutList(what: string, key: "runs" | "credentialFlows"): Cut {
  return {
    what,
    count: (bundle) => bundle[key].length,
    keep: (bundle, count) => ({ [key]: bundle[key].slice(0, count) }),
  };
}

function cutTable(what: string, key: keyof EvidenceBundle["tables"]): Cut {
  return {
    what,
    count: ({ tables }) => tables[key].length,
    keep: ({ tables }, count) => ({ tables: { ...tables, [key]: tables[key].slice(0, count) } }),
  };
}

/** The number of its words before any argument. */
const depthOf = ({ command }: BundledCommand) => command.split(/ [<[]/, 1)[0]?.split(" ").length ?? 0;

/** What a reviewer misses least goes first. */
const CUTS: Cut[] = [
  cutInCommands("examples", "examples"),
  cutInCommands("options' help texts", "options", (option) => option.split(HELP_SEPARATOR, 1)),
  cutTable("rows of the options table", "options"),
  {
    what: "commands' places",
    count: ({ commands }) => commands.length,
    keep: ({ commands }, count) => ({
      commands: commands.map((command, index) => (index < count ? command : { ...command, at: undefined })),
    }),
  },
  cutInCommands("options", "options"),
  cutTable("rows of the short flags table", "shortFlags"),
  cutTable("rows of the verbs table", "verbs"),
  {
    what: "ratings' sites",
    count: ({ ratings }) => ratings.length,
    keep: ({ ratings }, count) => ({
      ratings: ratings.map((rating, index) => (index < count ? rating : { ...rating, sites: [] })),
    }),
  },
  cutList("transcript runs", "runs"),
  cutList("credential flows", "credentialFlows"),
  {
    what: "commands",
    count: ({ commands }) => commands.length,
    keep({ commands }, count) {
      const kept = new Set(commands.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, count));
      return { commands: commands.filter((command) => kept.has(command)) };
    },
  },
];

/** Leaves out as little as it must for the printed bundle to fit its budget, and says what. */
export function fitBundle(whole: EvidenceBundle, print: (bundle: EvidenceBundle) => string): EvidenceBundle {
  const fits = (bundle: EvidenceBundle) => countTokens(print(bundle)) <= whole.budget;
  if (fits(whole)) return whole;
  let bundle = whole;
  for (const cut of CUTS) {
    const before = bundle;
    const total = cut.count(before);
    if (total === 0) continue;
    const keeping = (count: number) => ({
      ...before,
      ...cut.keep(before, count),
      omitted: [...before.omitted, `${total - count} of ${total} ${cut.what}`],
    });
    bundle = keeping(0);
    if (fits(bundle)) return keeping(mostThatFit(total - 1, (count) => fits(keeping(count))));
  }
  // The budget is itself printed, so a little is added.
  const least = countTokens(print(bundle)) + 5;
  throw new ScanError("misuse", `a budget of ${whole.budget} tokens is too small; this bundle takes at least ${least}`);
}

/** Bisects between 0, which fits, and the limit. */
function mostThatFit(limit: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
