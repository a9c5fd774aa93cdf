import { searchDocs } from "../docs/search.ts";
import { collectEffect, environmentReads } from "../effects/index.ts";
import {
  absent,
  ancestorsOf,
  type CallNode,
  type Code,
  conditionsOf,
  dotted,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  literally,
  type Node,
  nameOf,
  type Project,
  present,
  type Surface,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { gapIn } from "./logging.ts";
import { optionsNamed } from "./options.ts";

const VERBOSITY_OPTION =
  /^(?:verbos(?:e|ity)|debug(?:-?(?:log\w{0,5}|level|mode|output))?|log(?:ging)?[-_]?level|trace|enable-logging)$/i;
const VERBOSITY_VARIABLE = /(?:^|_)(?:LOG_?LEVEL|VERBOSE|VERBOSITY|DEBUG|LOG)$/;
const LOGGERS_VARIABLE = /\b(?:RUST_LOG|QT_LOGGING_RULES|G_MESSAGES_DEBUG|SPDLOG_LEVEL)\b/;
const SETS_LEVEL = /^(?:set (?:max |min(?:imum)? |root )?(?:log(?:ging)? )?level|set filter rules|set verbosity)$/;
const HOLDS_LEVEL = /^(?:(?:min(?:imum)? )?log(?:ging)? level|min(?:imum)? level|level)$/;
const USERS_CHOICE = /\b(?:settings?|config\w{0,7}|pref\w{0,8}|options?|defaults|verbose|args)\b/;

const USERS_SETTINGS = /\b(?:settings?|pref\w{0,8}|defaults)\b/;
const LEVEL_KEY = /^log_?level$/i;

const MAY_SET_LEVEL = /log(?:ging)?_?level|log[^\n]{0,60}set_?(?:max_)?level|MinimumLevel|\.level =|setFilterRules/i;

const DEBUG_SETTING =
  /\b(?:debug|verbose) (?:log(?:s|ging)?|msgs|messages|mode|enabled|output)\b|\blog (?:debug|verbose)\b|^(?:is )?(?:debug|verbose)$/;
const SETTINGS_HOLDER = /\b(?:settings?|pref(?:erence)?s?|(?<!build )config|defaults?)\b/;
const MAY_READ_SETTING =
  /(?:settings?|pref\w{0,7}|config|defaults?)(?:\(\))?(?:\??\.|->|::)[\w.]{0,60}(?:debug|verbose)/i;
const LOGGING = /\b(?:log(?:s|ger|ging)?|msgs)\b/;

function documentedOption(project: Project, { files }: Surface): Fact {
  for (const { long = "", help, hasUnreadHelp, hidden, node } of optionsNamed(project, VERBOSITY_OPTION)) {
    const isInHelp = !hidden && (help !== undefined || hasUnreadHelp);
    const documented =
      isInHelp ||
      searchDocs(project, { triggers: [long], pattern: new RegExp(long), helpIn: files }).state === "present";
    if (documented) return present([project.cite(node)], long);
  }
  return absent();
}

function documentedVariable(project: Project, { files }: Surface): Fact {
  const { hits, gap } = collectEffect(project, environmentReads, {
    files,
    triggers: ["_LOG", "LOG_LEVEL", "LOGLEVEL", "VERBOS", "_DEBUG"],
    pattern: /env/i,
    keep: ({ name }) => VERBOSITY_VARIABLE.test(name ?? ""),
  });
  for (const { name = "", node } of hits) {
    const docs = searchDocs(project, { triggers: [name], pattern: new RegExp(`\\b${literally(name)}\\b`), limit: 1 });
    if (docs.state === "present") return present([project.cite(node), ...docs.evidence], name);
  }
  return firstOf(
    () =>
      searchDocs(project, { triggers: ["RUST_LOG", "QT_LOGGING", "G_MESSAGES", "SPDLOG"], pattern: LOGGERS_VARIABLE }),
    () => gap ?? absent(),
  );
}

function followsChoice(change: Node, values: Node[]): boolean {
  const deciding = [...values, ...conditionsOf(change)];
  const names = [
    ...within(deciding, "name"),
    ...within(deciding, "member"),
    ...ancestorsOf(change).filter(({ kind }) => kind === "class"),
  ];
  return names.some((node) => USERS_CHOICE.test(wordsOf(nameOf(node))));
}

/** Where the log level is set from a setting, or under a condition on one. */
function levelChanges(code: Code): Node[] {
  const isAboutLogs = (node: Node) => /log|transports|FilterRules|MinimumLevel/i.test(dotted(node));
  const readsSetting = (call: CallNode) =>
    USERS_SETTINGS.test(wordsOf(dotted(call.callee))) &&
    within(call.args, "member").some(({ name }) => LEVEL_KEY.test(name));
  return [
    ...code.all("call").filter((call) => readsSetting(call) && /log/i.test(fileNameOf(code.path))),
    ...code
      .all("call")
      .filter((call) => SETS_LEVEL.test(wordsOf(nameOf(call))) && isAboutLogs(call) && followsChoice(call, call.args)),
    ...code
      .all("assign")
      .filter(
        (assign) =>
          HOLDS_LEVEL.test(wordsOf(nameOf(assign.target))) &&
          isAboutLogs(assign.target) &&
          followsChoice(assign, [assign.value]),
      ),
  ];
}

/** Where a setting such as `debugLogging` is read, or one such as `debugMode` in a condition around a logger. */
function debugSettings(code: Code): Node[] {
  const isAboutLogs = (node: Node) => LOGGING.test(wordsOf(nameOf(node)));
  const guardsLogging = (read: Node) =>
    ancestorsOf(read).some(
      (outer) =>
        outer.kind === "if" &&
        within(outer.condition, "member").some((one) => one === read) &&
        [
          ...ancestorsOf(outer).filter(({ kind }) => kind === "function"),
          ...within(outer, "name"),
          ...within(outer, "member"),
          ...within(outer, "call"),
        ].some(isAboutLogs),
    );
  return code.all("member").filter((read) => {
    const name = wordsOf(read.name);
    if (!DEBUG_SETTING.test(name) || !SETTINGS_HOLDER.test(wordsOf(dotted(read.object)))) return false;
    return LOGGING.test(name) || guardsLogging(read);
  });
}

export const verbosity: FactDetector = {
  id: "desktop.verbosity",
  detect(project, surface) {
    const found = firstOf(
      () => documentedOption(project, surface),
      () => documentedVariable(project, surface),
      () =>
        searchCode(project, {
          files: surface.files,
          triggers: ["level", "setFilterRules"],
          pattern: MAY_SET_LEVEL,
          find: levelChanges,
        }),
      () =>
        searchCode(project, {
          files: surface.files,
          triggers: ["debug", "verbose"],
          pattern: MAY_READ_SETTING,
          find: debugSettings,
          limit: 1,
        }),
    );
    return found.state === "unknown" ? (gapIn(project, surface.language, found) ?? absent()) : found;
  },
};
