import { isDryRun, optionsOf, workingCommands } from "../../cli/options.ts";
import { behaviourOf } from "../../commands/behaviour/index.ts";
import type { Command } from "../../commands/inventory.ts";
import { unknown } from "../../kit/index.ts";
import { expectOfEach } from "../each-command.ts";
import { commandLine } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

/** A command that only shows its plan until one of these is given has a dry run by default. */
const APPLIES = /^--(?:apply|execute|write|commit|no-dry-run|fix)$/;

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
      kind: "no-confirmation",
      find: (command) => behaviour(command).confirmation,
    });
    const gap = unfollowed[0] && unknown(`the code of ${commandLine(cli, unfollowed[0])} was not found`, "read it");
    return { ...observation, gap: gap ?? observation.gap };
  },
};

export const dryRuns: SignalDetector = {
  id: "SAF-4",
  observe: (project, cli) =>
    expectOfEach(project, cli, {
      commands: workingCommands(cli).filter((command) => behaviourOf(project, cli, command).mutates.length > 0),
      noun: "changing command",
      kind: "no-dry-run",
      find: (command) =>
        optionsOf(cli, command).find((option) => isDryRun(option) || APPLIES.test(option.long ?? ""))?.node,
    }),
};
