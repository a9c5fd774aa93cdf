import { searchDocs } from "../docs/search.ts";
import {
  absent,
  type Code,
  type Fact,
  firstOf,
  type Node,
  type Project,
  present,
  type Surface,
  searchCode,
  within,
} from "../kit/index.ts";
import { searchUses } from "../signs/usage.ts";
import { ownFilesNamed, searchDeclarations, withoutComments } from "./declarations.ts";
import { REGISTRATIONS, URL_SCHEMES } from "./launch.ts";

const URL_HANDLER =
  /^(?:application|(?:handle|parse|process|route)\w{0,20}(?:url|uri|deeplink|protocol)\w{0,12}|(?:on_?)?open_?url|\w{0,20}deep_?link\w{0,12})$/i;
const URL_PART = /^(?:host|hostname|pathname)$/i;
const NOT_A_COMMAND = /auth|callback|login|sign|licen[cs]e|activate|^https?$|^file$|[^\w/-]|^$/i;
const SCHEME_NAME =
  /<key>CFBundleURLSchemes<\/key>\s{0,80}<array>\s{0,80}<string>([\w.+-]{2,40})<|x-scheme-handler\/([\w.+-]{2,40})|schemes["']?:[\s[\-"']{1,60}([\w.+-]{2,40})|Protocol Name="([\w.+-]{2,40})"/g;
const STANDARD_SCHEME =
  /^(?:https?|s?ftps?|file|mailto|magnet|ircs?|rt[sm]p|mms|ssh|tel|xmpp|smb|feed|webcal|otpauth)$/;

function documentedUrlCommands(project: Project): Fact {
  const schemes = URL_SCHEMES.flatMap(({ file }) => ownFilesNamed(project, file))
    .flatMap((path) => [...withoutComments(project, path).matchAll(SCHEME_NAME)])
    .flatMap((match) => match.slice(1).filter((scheme) => scheme && !STANDARD_SCHEME.test(scheme)));
  const triggers = schemes.map((scheme) => `${scheme}://`);
  const isCommand = (line: string) =>
    triggers.some((start) => !NOT_A_COMMAND.test(/^\/?[\w-]{0,40}/.exec(line.split(start)[1] ?? "")?.[0] ?? ""));
  return searchDocs(project, {
    triggers,
    find: ({ lines }) => lines.flatMap((line, index) => (isCommand(line) ? index + 1 : [])),
  });
}

/** A handler of URLs that tells two or more commands apart. */
function urlDispatchers(code: Code): Node[] {
  return code.all("function").filter((handler) => {
    if (!URL_HANDLER.test(handler.name ?? "")) return false;
    if (!within(handler.body, "member").some(({ name }) => URL_PART.test(name))) return false;
    const compared = [
      ...within(handler.body, "case").flatMap(({ patterns }) => patterns),
      ...within(handler.body, "operation").flatMap(({ operator, operands }) => (operator === "==" ? operands : [])),
    ];
    return compared.filter((node) => node.kind === "string" && !NOT_A_COMMAND.test(node.value)).length >= 2;
  });
}

export function urlCommands(project: Project, { files }: Surface): Fact {
  const scheme = firstOf(
    () => searchDeclarations(project, URL_SCHEMES),
    () => searchUses(project, { files, usages: REGISTRATIONS }),
  );
  if (scheme.state !== "present") return absent();
  const found = firstOf(
    () =>
      searchCode(project, {
        files,
        triggers: [".host", ".pathname"],
        pattern: /open:? ?urls?|deep_?link|(?:handle|parse|process|route)\w{0,20}(?:url|uri|protocol)/i,
        find: urlDispatchers,
        limit: 1,
      }),
    () => documentedUrlCommands(project),
  );
  return found.state === "present" ? present(found.evidence, "URL commands") : found;
}
