// Where the loggers of the JVM and .NET write, which their settings decide.
import type { Cli } from "../../commands/inventory.ts";
import type { Stream } from "../../effects/index.ts";
import { type Code, collectCode, dotted, type Evidence, isInside, nameOf, type Project } from "../../kit/index.ts";
import { settings } from "../../signs/settings.ts";

export interface LogConsole {
  stream: Stream;
  evidence: Evidence;
}

const CONSOLE_SETTING =
  /ConsoleAppender|<Console\b|type="(?:Colored)?Console"|^appender\.\w{1,30}\.type=Console|^Serilog\.WriteTo\.Name=Console/;
const ERROR_SETTING = /System[._]err|(?:stderr|error|errorStream)="true"|standardErrorFromLevel|LogToStandardError/i;

function inSettings(project: Project, { program }: Cli): LogConsole | undefined {
  const root = program.package?.root ?? "";
  const own = (pattern: RegExp) =>
    project
      .get(settings)
      .filter(({ text }) => pattern.test(text))
      .map(({ cite }) => cite())
      .find(({ path }) => isInside(path, root));
  const evidence = own(CONSOLE_SETTING);
  return evidence && { stream: own(ERROR_SETTING) ? "stderr" : "stdout", evidence };
}

/** Each of these logs to stdout until it is told otherwise. */
const STDOUT_CONSOLE =
  /^(?:(?:Colored)?ConsoleTarget|ConsoleAppender|Add(?:Simple|Json)?Console|WriteTo(?:Colored)?Console)$/;
const CONSOLE_WORDS = "ConsoleTarget ConsoleAppender AddConsole AddSimpleConsole AddJsonConsole WriteTo".split(" ");
const ERROR_WORDS = "StdErr ErrorStream standardErrorFromLevel LogToStandardError System.err SYSTEM_ERR".split(" ");

function inCode(project: Project, { program }: Cli): LogConsole | undefined {
  const find = (code: Code) => [
    ...code
      .all("call")
      .filter((call) => STDOUT_CONSOLE.test(nameOf(call)) || dotted(call.callee).endsWith("WriteTo.Console")),
    ...code.all("object").filter(({ type = "" }) => STDOUT_CONSOLE.test(type)),
  ];
  const [node] = collectCode(project, { files: program.files, triggers: CONSOLE_WORDS, limit: 1, find }).hits;
  const evidence = node && project.cite(node);
  return evidence && { stream: project.mentions(evidence.path, ERROR_WORDS) ? "stderr" : "stdout", evidence };
}

/** A .NET host and Spring Boot set up a console logger on stdout themselves. */
const DEFAULT_HOST =
  /^(?:(?:Web)?Host\.Create(?:Default|Application)Builder|WebApplication\.CreateBuilder|SpringApplication\.run)$/;
const HOST_WORDS = "CreateDefaultBuilder CreateApplicationBuilder WebApplication.Create SpringApplication.run".split(
  " ",
);

function byHost(project: Project, { program: { files, entry } }: Cli): LogConsole | undefined {
  const find = (code: Code) => code.all("call").filter((call) => DEFAULT_HOST.test(dotted(call.callee)));
  const [node] = collectCode(project, { files: [entry.path], triggers: HOST_WORDS, find }).hits;
  const isChanged = (path: string) =>
    project.mentions(path, ["ClearProviders", "LogToStandardError", "standardErrorFromLevel"]);
  return node && !files.some(isChanged) ? { stream: "stdout", evidence: project.cite(node) } : undefined;
}

/** The console that a JVM or .NET program gives its logger. */
export function logConsoleOf(project: Project, cli: Cli): LogConsole | undefined {
  if (!/^(?:java|kotlin|csharp)$/.test(cli.program.language)) return undefined;
  return inSettings(project, cli) ?? inCode(project, cli) ?? byHost(project, cli);
}
