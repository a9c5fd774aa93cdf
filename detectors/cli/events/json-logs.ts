import type { Cli } from "../../commands/inventory.ts";
import { userDocs } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import { callList } from "../../effects/index.ts";
import {
  absent,
  type Code,
  collectCode,
  conditionsOf,
  type Fact,
  firstImportOf,
  firstOf,
  nameOf,
  type Project,
  searchCode,
} from "../../kit/index.ts";
import { offers, programFact } from "../fact.ts";
import { borrowedLogFlags, logSetting } from "../log-settings.ts";
import { nameOfOption, type OptionText } from "../options.ts";
import { unreadOption } from "../spelled-options.ts";

const LOG_FORMAT =
  /^(?:log(?:ger|ging)?-(?:format|fmt|encoding|formatter|output|type)|log-json|json-log(?:s|ging)?|structured-log(?:s|ging)?)$/;
const LOGGING_FILE = /(?:^|[/_])log(?:ger|ging|s)?[/._]/i;
const JSON_FORMATTER = /^json(?:log)?(?:formatter|layout|handler|logger)?$/i;
const SAYS_JSON_LOGS =
  /\bjson[- ](?:formatted )?log(?:s|ging| format| output| lines)\b|\blog(?:s|ging| output| messages) (?:\w{1,12} ){0,3}(?:in|as) (?:lines of )?json\b/i;

const jsonLoggers = callList({
  go: "zap.{NewProduction,NewProductionConfig} zapcore.NewJSONEncoder slog.NewJSONHandler zerolog.New log.NewJSONLogger",
  python: "structlog.JSONRenderer *.JsonFormatter ecs_logging.StdlibFormatter",
  javascript: "pino pino.pino bunyan.createLogger winston.format.{json,logstash}",
  rust: "tracing_subscriber.json json_env_logger.init slog_json.Json.{new,default}",
  csharp: "*.AddJsonConsole CompactJsonFormatter RenderedCompactJsonFormatter",
  ruby: "Ougai.Logger.new",
});
const LOGGER_WORDS =
  `NewProduction JSONEncoder JSONRenderer jsonformatter pino bunyan winston tracing_subscriber NewJSONHandler
  NewJSONLogger zerolog.New json_env_logger slog_json ecs_logging AddJsonConsole Ougai`.split(/\s+/);

/** An option that makes the log JSON, by its own words, the docs or what the logging code knows. */
export function isJsonLogOption(project: Project, { program }: Cli, option: OptionText): boolean {
  if (nameOfOption(option) === "json") return SAYS_JSON_LOGS.test(option.help ?? "");
  if (!LOG_FORMAT.test(nameOfOption(option))) return false;
  const { help, choices = [] } = option;
  if (/json|structured/i.test([nameOfOption(option), help, option.default, ...choices].join(" "))) return true;
  const knowsJson = (path: string) => /\blog/.test(path) && project.mentions(path, ['"json"', "JSONFormat"]);
  const inDocs = () =>
    searchDocs(project, { files: project.get(userDocs), triggers: ["json"], pattern: SAYS_JSON_LOGS, limit: 1 });
  return choices.length === 0 && (program.files.some(knowsJson) || inDocs().state === "present");
}

/** zerolog's shared logger writes JSON until it is given a console writer, which often only a setting does. */
function defaultZerolog(project: Project, { program: { files } }: Cli): Fact {
  const writersIn = (code: Code) => [
    ...code.all("call").filter((call) => nameOf(call) === "NewConsoleWriter"),
    ...code.all("object").filter(({ type }) => type?.endsWith("ConsoleWriter")),
  ];
  const writers = collectCode(project, { files, triggers: ["ConsoleWriter"], find: writersIn }).hits;
  if (writers.length > 0 && writers.every((writer) => conditionsOf(writer).length === 0)) return absent();
  const find = (code: Code) => firstImportOf(code, "github.com/rs/zerolog/log");
  return searchCode(project, { files, triggers: ["rs/zerolog/log"], limit: 1, find });
}

/** The code sets up a logger that writes JSON. */
export function jsonLogger(project: Project, cli: Cli): Fact {
  const find = (code: Code) => [
    ...code.all("call").filter((call) => jsonLoggers(project, call)),
    ...code.all("object").filter(({ type }) => type === "logrus.JSONFormatter" || type === "log.JSONFormatter"),
  ];
  return firstOf(
    () => searchCode(project, { files: cli.program.files, triggers: LOGGER_WORDS, find }),
    () => (cli.program.language === "go" ? defaultZerolog(project, cli) : absent()),
    () => borrowedLogFlags(project, cli),
  );
}

/** A server's log is its account of events, and a setting or a formatter can make that JSON. */
export function jsonLogSetting(project: Project, { program }: Cli): Fact {
  const logging = program.files.filter((path) => LOGGING_FILE.test(path) && project.mentions(path, ["json"]));
  const find = (code: Code) => code.all("class").filter(({ name }) => JSON_FORMATTER.test(name));
  return firstOf(
    () => logSetting(project, "format", /\bjson\b/i),
    () => searchCode(project, { files: logging, triggers: ["json"], find }),
  );
}

export const jsonLogs = programFact("cli.json-logs", (project, cli) => {
  const test = (option: OptionText) => isJsonLogOption(project, cli, option);
  return firstOf(
    () => offers(project, cli, test),
    () => jsonLogger(project, cli),
    () => unreadOption(project, cli, { words: ["log"], test }),
  );
});
