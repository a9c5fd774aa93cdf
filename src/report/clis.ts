import { clis } from "../../detectors/commands/clis.ts";
import type { Command, Option } from "../../detectors/commands/inventory.ts";
import type { Project } from "../project/api.ts";
import { excerptOf } from "../safety/text.ts";
import type { Report, ReportedCommand } from "./schema.ts";

const HELP_LENGTH = 400;

const quoted = (text: string | undefined) => (text ? excerptOf(text, HELP_LENGTH) : undefined);
const allQuoted = (texts: string[] | undefined) =>
  texts?.length ? texts.map((text) => excerptOf(text, HELP_LENGTH)) : undefined;

/** The command inventory as plain, masked data. */
export function reportClis(project: Project): Report["clis"] {
  return project.get(clis).map(({ program, parser, commands }) => ({
    program: excerptOf(program.name),
    parser,
    commands: commands.map((command) => reportCommand(project, command)),
  }));
}

function reportCommand(project: Project, command: Command): ReportedCommand {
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
    default: quoted(option.default),
    env: quoted(option.env),
    aliasOf: quoted(option.aliasOf),
    inherited: option.inherited || undefined,
    at: project.cite(option.node),
  };
}
