import { behaviourOf } from "../../detectors/commands/behaviour/index.ts";
import { clis } from "../../detectors/commands/clis.ts";
import type { Cli, Command, Option } from "../../detectors/commands/inventory.ts";
import type { Project } from "../project/api.ts";
import { shownDefault } from "../safety/secrets.ts";
import { excerptOf } from "../safety/text.ts";
import type { Node } from "../syntax/shape.ts";
import type { Report, ReportedCommand } from "./schema.ts";

const HELP_LENGTH = 400;

const quoted = (text: string | undefined) => (text ? excerptOf(text, HELP_LENGTH) : undefined);
const allQuoted = (texts: string[] | undefined) =>
  texts?.length ? texts.map((text) => excerptOf(text, HELP_LENGTH)) : undefined;

/** The command inventory as plain, masked data. */
export function reportClis(project: Project): Report["clis"] {
  return project.get(clis).map((cli) => ({
    program: excerptOf(cli.program.name),
    parser: cli.parser,
    commands: cli.commands.map((command) => reportCommand(project, cli, command)),
  }));
}

function reportCommand(project: Project, cli: Cli, command: Command): ReportedCommand {
  return {
    path: allQuoted(command.path) ?? [],
    aliases: allQuoted(command.aliases),
    hidden: command.hidden,
    deprecated: command.deprecated || undefined,
    complete: command.complete,
    help: quoted(command.help),
    examples: allQuoted(command.examples),
    at: project.cite(command.node),
    options: command.options.map((option) => reportOption(project, option)),
    behaviour: reportBehaviour(project, cli, command),
  };
}

function reportBehaviour(project: Project, cli: Cli, command: Command): ReportedCommand["behaviour"] {
  const { prompts, mutates, destructive, printsData, takesSecret } = behaviourOf(project, cli, command);
  const cited = (nodes: Node[]) =>
    nodes.length > 0 ? [...new Set(nodes)].map((node) => project.cite(node)) : undefined;
  return {
    prompts: cited(prompts.map(({ node }) => node)),
    promptGuards: cited(prompts.flatMap(({ guard }) => guard?.node ?? [])),
    mutates: cited(mutates),
    destructive: cited(destructive),
    printsData: cited(printsData),
    takesSecret: cited(takesSecret),
  };
}

function reportOption(project: Project, option: Option): ReportedCommand["options"][number] {
  return {
    long: quoted(option.long) ?? null,
    short: quoted(option.short) ?? null,
    hidden: option.hidden,
    deprecated: option.deprecated || undefined,
    help: quoted(option.help),
    type: quoted(option.type),
    choices: allQuoted(option.choices),
    default: quoted(shownDefault(option)),
    env: quoted(option.env),
    aliasOf: quoted(option.aliasOf),
    inherited: option.inherited || undefined,
    at: project.cite(option.node),
  };
}
