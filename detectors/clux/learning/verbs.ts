import { type Cli, type Command, commandLine } from "../../commands/inventory.ts";
import { counted, groupBy, wordsOf } from "../../kit/index.ts";
import { commonest, inventoryGap, leafCommands } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

/** Verbs for one action. `add`, `get` and `update` are left out: they often mean something of their own. */
const ACTIONS = [
  "delete remove rm del destroy",
  "list ls",
  "create new",
  "show view describe",
  "edit modify",
  "move mv",
];
const ACTION_OF = new Map(ACTIONS.flatMap((row) => row.split(" ").map((verb) => [verb, row] as const)));

export interface VerbUse {
  command: Command;
  verb: string;
  /** What the verb acts on: the rest of the command's words. */
  subject: string;
}

/** A command's verb is its last name, or a word of it as in `delete-user` and `user:delete`. */
export function verbUses(cli: Cli): VerbUse[] {
  return leafCommands(cli).flatMap((command) => {
    const words = wordsOf(command.path.at(-1) ?? "").split(" ");
    const verb = words.length === 1 ? words[0] : [words[0], words.at(-1)].find((word) => ACTION_OF.has(word ?? ""));
    const subject = [...command.path.slice(0, -1), ...words.filter((word) => word !== verb)].join(" ");
    return verb ? [{ command, verb, subject }] : [];
  });
}

export const verbConsistency: SignalDetector = {
  id: "LRN-5",
  observe(project, cli) {
    // A top-level `new` starts a project, which is not what a group's `create` does.
    const uses = verbUses(cli).filter(({ verb, subject }) => subject !== "" || verb !== "new");
    const has = (subject: string, verb: string) => uses.some((use) => use.subject === subject && use.verb === verb);
    const actions = [...groupBy(uses, ({ verb }) => ACTION_OF.get(verb)).values()].filter((same) => same.length > 1);
    const deviations = actions.flatMap((same) => {
      const house = commonest(same, ({ verb }) => verb);
      const model = same.find(({ verb }) => verb === house) as VerbUse;
      // `remove` undoes `install`, and undoes `add` where `delete` undoes `create`.
      const undoesOther = ({ verb, subject }: VerbUse) =>
        verb === "remove" && (has(subject, "install") || (has(subject, "add") && has(model.subject, "create")));
      return same
        .filter(
          (use) => !has(use.subject, model.verb) && !use.command.aliases.includes(model.verb) && !undoesOther(use),
        )
        .map((use) => ({ use, model }));
    });
    const compared = actions.length > 0 ? actions.flat() : uses;
    return {
      sound: compared
        .filter((use) => compared.length > 1 && !deviations.some((deviation) => deviation.use === use))
        .map(({ command }) => project.cite(command.node)),
      problems: deviations.map(({ use: { command, verb }, model }) => ({
        kind: "two-verbs",
        at: project.cite(command.node),
        note: `${verb} here, but ${commandLine(cli, model.command)}`,
        before: commandLine(cli, command),
        after: commandLine(cli, {
          ...command,
          path: [...command.path.slice(0, -1), (command.path.at(-1) ?? "").replace(verb, model.verb)],
        }),
      })),
      detail: `the verbs of ${counted(compared.length, "command")} compared`,
      gap: inventoryGap(cli),
    };
  },
};
