import { behaviourOf, isLastingChange } from "../commands/behaviour/index.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import { writtenOptions } from "../commands/written-help.ts";
import { fileChanges, networkCalls, searchEffect } from "../effects/index.ts";
import {
  absent,
  counted,
  type Fact,
  firstOf,
  measured,
  type Node,
  type Project,
  present,
  unknown,
} from "../kit/index.ts";
import { citeAll, citeStart, missingFrom, noCommandTree, offers, programFact } from "./fact.ts";
import {
  isDryRun,
  isLimit,
  optionsOf,
  spellingOf,
  visibleCommands,
  visibleOptions,
  workingCommands,
} from "./options.ts";
import { isPartlyRead, unreadOption } from "./spelled-options.ts";

const needsHelp = (option: Option) => !option.aliasOf && !/^--?h(?:elp)?$|-$/.test(spellingOf(option));

function coverage<Item extends { node: Node }>(
  project: Project,
  items: Item[],
  hasHelp: (item: Item) => boolean,
): Fact {
  const bare = items.filter((item) => !hasHelp(item));
  const detail = `${items.length - bare.length} of ${items.length} have it`;
  const cited = citeAll(project, items.filter(hasHelp));
  return measured(1 - bare.length / items.length, detail, cited, citeAll(project, bare));
}

export const helpCoverage = programFact("cli.help-coverage", (project, cli) => {
  const subcommands = visibleCommands(cli).filter(({ path }) => path.length > 0);
  const items = [...subcommands, ...visibleOptions(cli).filter(needsHelp)];
  if (items.length > 0)
    return coverage(project, items, ({ help, hasUnreadHelp }) => Boolean(help?.trim() || hasUnreadHelp));
  const written = writtenOptions(project, cli.program);
  if (written.length > 0) return coverage(project, written, ({ hasHelp }) => hasHelp);
  const [root] = cli.commands;
  if (!root) return noCommandTree();
  const described = measured(
    root.help || root.hasUnreadHelp ? 1 : 0,
    "it has no subcommands or options",
    citeStart(project, cli),
  );
  return missingFrom(project, cli, cli.commands, described);
});

const LIMITS = { words: ["timeout", "limit", "max-", "deadline"], test: isLimit };
const DRY_RUNS = { words: ["dry", "noop", "no-act", "pretend", "simulate"], test: isDryRun };

export const limitOption = programFact("cli.limit-option", (project, cli) =>
  firstOf(
    () => offers(project, cli, isLimit),
    () => unreadOption(project, cli, LIMITS),
  ),
);

/** No command was seen to change anything, which may only mean that none could be followed. */
function withoutChangingCommand(project: Project, cli: Cli): Fact {
  const spelled = unreadOption(project, cli, DRY_RUNS);
  if (spelled.state === "present") return spelled;
  const { files } = cli.program;
  const change = firstOf(
    () => searchEffect(project, fileChanges, { files, keep: (site) => isLastingChange(site) }),
    () => searchEffect(project, networkCalls, { files, keep: ({ method = "GET" }) => !/GET|HEAD/.test(method) }),
  );
  if (change.state === "unknown") return change;
  if (change.state === "present" && isPartlyRead(cli)) return absent(undefined, change.evidence);
  if (change.state === "present")
    return unknown(
      "its code changes things, but no command could be followed there",
      "check whether a command changes anything",
      change.evidence,
    );
  return present(citeStart(project, cli), "no command changes anything");
}

export const dryRun = programFact("cli.dry-run", (project, cli) => {
  const commands = workingCommands(cli);
  const changing = commands.filter((command) => behaviourOf(project, cli, command).mutates.length > 0);
  const dryRunOf = (command: Command) => {
    const offered = optionsOf(cli, command).filter(isDryRun);
    return offered.find(({ long }) => long?.includes("dry")) ?? offered[0];
  };
  const lacking = changing.filter((command) => !dryRunOf(command));
  const options = (changing.length > 0 ? changing : commands).flatMap((command) => dryRunOf(command) ?? []);
  const share = `${changing.length - lacking.length} of ${counted(changing.length, "command")}`;
  if (options.length > 0 && lacking.length * 2 <= changing.length)
    return present(citeAll(project, options), changing.length > 1 ? share : options[0]?.long);

  if (changing.length === 0) return withoutChangingCommand(project, cli);
  const sites = lacking.flatMap((command) => behaviourOf(project, cli, command).mutates.slice(0, 1));
  const detail = options.length > 0 ? `only ${share}` : undefined;
  const surelyLacking = lacking.filter(({ complete }) => complete);
  const isSure = surelyLacking.length * 2 > changing.length || surelyLacking.length === lacking.length;
  return isSure || unreadOption(project, cli, DRY_RUNS).state === "absent"
    ? absent(detail, citeAll(project, sites))
    : missingFrom(project, cli, lacking);
});
