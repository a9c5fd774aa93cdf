import { logs, prints } from "../effects/index.ts";
import {
  type CallNode,
  type Code,
  collectCode,
  dotted,
  type Node,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../kit/index.ts";
import { shownParts } from "./flow.ts";
import { HIDING_WORDS } from "./names.ts";
import { authorizationHeadersIn } from "./usage.ts";

const REQUEST_HEADERS = /\b(?:req|request) headers?$/;
const MENTIONED =
  /(?:log|debug|print|trace|dump|show|puts|console|\bfor\b)[^;{}]{0,160}req(?:uest)?(?:\.|_|->)?headers?\b|(?:log|debug|print|trace)[^\n]{0,160}req(?:uest)?(?:\.|_|->)?headers?\b/i;
const LOG_HELPER = /^_?(?:log|debug)_?(?:request_?)?headers$/i;
const SHOWS_REQUEST_HEADERS = /^(?:print|log|dump|show) request headers$/;

function loggedHeadersIn(project: Project, code: Code): Node[] {
  if (project.mentions(code.path, HIDING_WORDS)) return [];
  const valuesOf = (call: CallNode) =>
    LOG_HELPER.test(nameOf(call)) ? call.args : ((logs.of(project, call) ?? prints.of(project, call))?.values ?? []);
  const isHeaderSet = (part: Node) => REQUEST_HEADERS.test(wordsOf(dotted(part)));
  const oneByOne = code
    .all("loop")
    .filter(({ over }) => over && /\b(?:req|request) headers?\b/.test(wordsOf(dotted(over))))
    // A loop that names the header treats it apart.
    .filter(({ body }) => !within(body, "string").some(({ value }) => /^authorization$/i.test(value)))
    .flatMap(({ body }) => within(body, "call"))
    .filter((call) =>
      valuesOf(call)
        .flatMap(shownParts)
        .some((part) => /^(?:v|val|values?)$/.test(nameOf(part))),
    );
  const whole = code
    .all("call")
    .filter(
      (call) =>
        SHOWS_REQUEST_HEADERS.test(wordsOf(nameOf(call))) || valuesOf(call).flatMap(shownParts).some(isHeaderSet),
    );
  return [...whole, ...oneByOne];
}

/** The statements that log or print all of a request's headers, in a product that sets `Authorization`. */
export function loggedHeaders(project: Project, files: readonly string[]): Node[] {
  const find = (code: Code) => loggedHeadersIn(project, code);
  const { hits } = collectCode(project, { files, triggers: ["header"], pattern: MENTIONED, find });
  if (hits.length === 0) return [];
  const setting = { files, triggers: ["authorization"], limit: 1 };
  const isSet = collectCode(project, { ...setting, find: (code) => authorizationHeadersIn(project, code) }).hits;
  return isSet.length > 0 ? hits : [];
}
