import { logs, prints } from "../effects/index.ts";
import {
  type CallNode,
  type Code,
  collectCode,
  dotted,
  type Node,
  nameOf,
  type Project,
  wordsOf,
} from "../kit/index.ts";
import { shownParts } from "./flow.ts";
import { authorizationHeadersIn } from "./usage.ts";

const REQUEST_HEADERS = /\b(?:req|request) headers?$/;
const MENTIONED = /req(?:uest)?(?:\.|_|->)?headers?\b/i;
/** A file with one of these keeps some headers out of its logs. */
const HIDES = ["redact", "mask", "sanitiz", "sanitis", "obfuscat", "scrub", "censor", "sensitive"];
const LOG_HELPER = /^_?(?:log|debug)_?(?:request_?)?headers$/i;
const SHOWS_REQUEST_HEADERS = /^(?:print|log|dump|show) request headers$/;

function loggedHeadersIn(project: Project, code: Code): Node[] {
  if (project.mentions(code.path, HIDES)) return [];
  const valuesOf = (call: CallNode) =>
    LOG_HELPER.test(nameOf(call)) ? call.args : ((logs.of(project, call) ?? prints.of(project, call))?.values ?? []);
  const isHeaderSet = (part: Node) => REQUEST_HEADERS.test(wordsOf(dotted(part)));
  return code
    .all("call")
    .filter(
      (call) =>
        SHOWS_REQUEST_HEADERS.test(wordsOf(nameOf(call))) || valuesOf(call).flatMap(shownParts).some(isHeaderSet),
    );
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
