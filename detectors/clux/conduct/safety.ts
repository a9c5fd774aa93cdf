import { isDryRun, optionsOf, workingCommands } from "../../cli/options.ts";
import { behaviourOf } from "../../commands/behaviour/index.ts";
import { intentOf } from "../../commands/behaviour/verbs.ts";
import { type Command, commandLine } from "../../commands/inventory.ts";
import { unknown } from "../../kit/index.ts";
import { expectOfEach } from "../each-command.ts";
import type { SignalDetector } from "../observation.ts";

/** A command that only shows its plan until one of these is given has a dry run by default. */
const APPLIES = /^--(?:apply|execute|write|commit|no-dry-run|fix)$/;
/** What these commands remove can be made again. */
const HOUSEKEEPING = /\b(?:clean|cleanup|gc|caches?|uninstall)\b/;

export const confirmsDestruction: SignalDetector = {
  id: "SAF-2",
  observe(project, cli) {
    const behaviour = (command: Command) => behaviourOf(project, cli, command);
    const destructive = workingCommands(cli).filter((command) => behaviour(command).destructive.length > 0);
    // Code that was not found may ask.
    const unfollowed = destructive.filter(
      (command) => !behaviour(command).confirmation && !behaviour(command).isFollowed,
    );
    const observation = expectOfEach(project, cli, {
      commands: destructive.filter((command) => !unfollowed.includes(command)),
      noun: "destructive command",
      kindOf: ({ path }) => (HOUSEKEEPING.test(path.join(" ")) ? "unconfirmed-cleanup" : "no-confirmation"),
      find: (command) => behaviour(command).confirmation,
    });
    const gap = unfollowed[0] && unknown(`the code of ${commandLine(cli, unfollowed[0])} was not found`, "read it");
    return { ...observation, gap: gap ?? observation.gap };
  },
};

export const dryRuns: SignalDetector = {
  id: "SAF-4",
  observe(project, cli) {
    const changes = (command: Command) => behaviourOf(project, cli, command).mutates;
    const isChanging = (command: Command) => ["changes", "destroys"].includes(intentOf(command) ?? "");
    // A write may only save the command's output, and a help text's verb may be a figure of speech: it takes both, or the name.
    const surelyChanges = (command: Command) =>
      isChanging({ ...command, help: "" }) || (isChanging(command) && changes(command)[0] !== command.node);
    const dryRunOf = (command: Command) =>
      optionsOf(cli, command).find((option) => isDryRun(option) || APPLIES.test(option.long ?? ""))?.node;
    return expectOfEach(project, cli, {
      commands: workingCommands(cli).filter(
        (command) => changes(command).length > 0 && (surelyChanges(command) || dryRunOf(command)),
      ),
      noun: "changing command",
      kindOf: () => "no-dry-run",
      find: dryRunOf,
    });
  },
};
