import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { logs } from "../../effects/index.ts";
import {
  type Code,
  collectCode,
  dotted,
  type Fact,
  type Node,
  nameOf,
  type Project,
  parentOf,
  unknown,
  wordsOf,
} from "../../kit/index.ts";
import { HIDING_WORDS, SECRET_WORDS } from "../names.ts";
import { secretIn, shownParts } from "./flow.ts";

const SECRET_PARAMETER = /[?&](?:api_?key|key|(?:access_|auth_?)?token|password|secret)=/i;

function secretUrlsIn(project: Project, code: Code): Node[] {
  return code.all("string").filter((text) => {
    const built = SECRET_PARAMETER.test(text.value) ? parentOf(text) : undefined;
    return built !== undefined && secretIn(project, built) !== undefined;
  });
}

const URL_NAME = /^(?:request_?)?ur[li]$/i;
const SENDS_REQUESTS = /\b(?:request|http|fetch|send)\b/;
const CLIENT_FILE = /(?:client|http|request|uploader|fetch|transport)\w{0,10}\.\w{1,6}$/i;
const LOGS_A_URL = /(?:log|debug)[^\n]{0,160}ur[li]\b/i;

function urlShownBy(project: Project, statement: Node): Node | undefined {
  return logs
    .of(project, statement)
    ?.values.flatMap(shownParts)
    .find((part) => URL_NAME.test(nameOf(part)));
}

/** The statements with which a function that sends any request logs the URL that it was given. */
function requestLogsIn(project: Project, code: Code): Node[] {
  if (project.mentions(code.path, HIDING_WORDS)) return [];
  return logs.in(project, code).flatMap(({ node }) => {
    const [given] = dotted(urlShownBy(project, node) ?? node).split(".");
    const sender = namedFunctionOf(node);
    const isGiven = sender?.parameters.some(({ name }) => name === given);
    return isGiven && SENDS_REQUESTS.test(wordsOf(sender?.name ?? "")) ? [node] : [];
  });
}

/** When some URL carries a credential: the shared request code that logs URLs, or a doubt over another statement that does. */
export function loggedUrls(
  project: Project,
  files: readonly string[],
  statements: Node[],
): { leaks: Node[]; doubt?: Fact } {
  const find = (code: Code) => secretUrlsIn(project, code);
  const [url] = collectCode(project, { files, triggers: SECRET_WORDS, pattern: SECRET_PARAMETER, limit: 1, find }).hits;
  if (!url) return { leaks: [] };
  const { hits: leaks } = collectCode(project, {
    files: files.filter((path) => CLIENT_FILE.test(path)),
    triggers: logs.triggers,
    pattern: LOGS_A_URL,
    find: (code) => requestLogsIn(project, code),
  });
  const logged = statements.find((statement) => urlShownBy(project, statement));
  const doubt =
    logged &&
    unknown(
      "a credential is put in a URL, and URLs are logged",
      "check that such a URL never reaches a log, or send the credential in a header",
      [project.cite(url), project.cite(logged)],
    );
  return { leaks, doubt };
}
