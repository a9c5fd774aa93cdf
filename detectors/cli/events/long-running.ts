import type { Cli } from "../../commands/inventory.ts";
import { userDocs } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import {
  absent,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  type Project,
  present,
  presentIf,
  searchCode,
  wordsOf,
} from "../../kit/index.ts";
import { citeAll } from "../fact.ts";
import { isMachineOutput, nameOfOption, type OptionText, spellingOf } from "../options.ts";
import { schemasOf } from "../output-schema.ts";
import { isPrinted, SERIALISER_WORDS, serialisationsIn } from "../serialising.ts";
import { unreadOption } from "../spelled-options.ts";
import type { Mode } from "./declared-modes.ts";
import { isJsonLogOption, jsonLogger, jsonLogSetting } from "./json-logs.ts";
import { firstLongRunning, isServing, modeFact, modesOf, optionsOfModes } from "./modes.ts";
import { codeOfModes, repeats } from "./news.ts";

const MOST_MODES = 5;

export const longRunning: FactDetector = {
  id: "trait.longRunning",
  detect(project) {
    const cli = project.surface("cli") && firstLongRunning(project);
    const modes = cli ? modesOf(project, cli).slice(0, MOST_MODES) : [];
    return presentIf(modes.map(({ evidence }) => evidence));
  },
};

const STREAM =
  /ndjson|jsonl\b|json[- ]lines|(?:newline|line)[- ]delimited|json (?:stream|events?|logs?)|\b(?:logs|events) (?:in|as) json|one json/i;

/** The manual's page on a mode that follows events says that they come as JSON lines. */
function documentedStream(project: Project, modes: Mode[]): Fact {
  const names = modes.filter((mode) => !isServing(mode)).map(({ name }) => name);
  const files = project.get(userDocs).filter((path) =>
    wordsOf(fileNameOf(path))
      .split(" ")
      .some((word) => names.includes(word)),
  );
  return searchDocs(project, { files, triggers: ["json"], pattern: STREAM });
}

const STREAMING_REPORTER = /(?:report|format|output)\w{0,4}[/_-](?:json[_-]?(?:stream|lines)|ndjson|jsonl)\.\w{1,5}$/i;

/** A reporter that the user can choose, which writes a line of JSON for each event. */
function streamingReporter(project: Project, { program }: Cli): Fact {
  const files = program.files.filter((path) => STREAMING_REPORTER.test(path));
  return searchCode(project, { files, triggers: SERIALISER_WORDS, find: (code) => serialisationsIn(project, code) });
}

/** JSON that a mode prints again and again. */
function printedEvents(project: Project, cli: Cli): Fact {
  const calls = serialisationsIn(project, codeOfModes(project, cli));
  const printed = calls.filter((call) => repeats(call) && isPrinted(project, call));
  return presentIf(citeAll(project, printed));
}

export const eventStream = modeFact("cli.event-stream", (project, cli) => {
  const modes = modesOf(project, cli);
  const isStreaming = (option: OptionText) =>
    isJsonLogOption(project, cli, option) ||
    (isMachineOutput(option) &&
      STREAM.test([nameOfOption(option), option.help, option.default, ...(option.choices ?? [])].join(" ")));
  // Outside the tree, an option may belong to any command.
  const isOfEvents = (option: OptionText) =>
    isStreaming(option) && /\b(?:log|event|stream)/i.test(`${option.long} ${option.help}`);
  // A command that does nothing but follow events can only stream its JSON.
  const following = modes.filter(
    (mode) => !isServing(mode) && (mode.name === "follow" || mode.command?.path.at(-1) === mode.name),
  );
  const streaming = [
    ...optionsOfModes(cli, modes).filter(isStreaming),
    ...following.flatMap(({ command }) => command?.options.filter(isMachineOutput) ?? []),
  ];
  if (streaming[0]) return present(citeAll(project, streaming), spellingOf(streaming[0]));
  return firstOf(
    () => printedEvents(project, cli),
    () => jsonLogger(project, cli),
    () => streamingReporter(project, cli),
    () => documentedStream(project, modes),
    () => unreadOption(project, cli, { words: ["log", "json"], test: isOfEvents }),
    () => (modes.some(isServing) ? jsonLogSetting(project, cli) : absent()),
  );
});

/** These describe what requests return. */
const OF_HTTP_API = /swagger|openapi/i;

export const eventSchema = modeFact("cli.event-schema", (project, cli) => {
  const service = modesOf(project, cli).some(isServing) ? project.surface("service") : undefined;
  return firstOf(
    () => presentIf(schemasOf(project, (words, path) => /\bevent(?!ual)/.test(words) && !OF_HTTP_API.test(path))),
    () => (service ? project.fact("events.contract", service) : absent()),
  );
});
