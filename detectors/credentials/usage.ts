import { citeAll } from "../cli/fact.ts";
import { secretArgumentsOf } from "../commands/behaviour/secret-arguments.ts";
import type { Cli } from "../commands/inventory.ts";
import {
  absent,
  codeOf,
  collectCode,
  type Fact,
  fileNameOf,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  wordsOf,
} from "../kit/index.ts";
import { CREDENTIAL_FILE, handlingIn, PURPOSE_WORDS } from "./handling.ts";
import { mayHoldSecret } from "./mentions.ts";
import { SECRET_WORDS } from "./names.ts";
import { connectionPasswords, otherProofs, signInsOf } from "./sign-ins.ts";
import { optionSourcesOf, sourcesIn } from "./sources.ts";

const PLAIN_MENTION =
  /passw|passphrase|secret|api_?key|(?:access|auth|refresh|bearer|api|session|jwt)_?token|(?:private|access|encryption)_?key|Authorization/i;
const ONLY_TYPES = /\.(?:d\.[cm]?ts|pyi)$/;
const INSTALLER = /(?:^|\/)install\.(?:sh|ps1)$/;
const ABOUT_ACCESS = /auth|credential|login|account|secur|session|token|client/i;
const FOR_SIGNING_IN = /\b(?:(?:auth|bearer|oauth) token|(?:auth|admin|db|smtp|proxy) password|api key|client secret)$/;
const CHARACTERS_PER_MENTION = 20_000;
const MOST_MENTIONS = 4;
const ENOUGH_SITES = 3;
/** With at most this share of the files unread, the others would show some trace of a credential. */
const NEGLIGIBLE_SHARE = 0.1;

/** A field such as `authToken` that its file, or another, goes on to read. */
function isInUse(project: Project, files: readonly string[], field: Node): boolean {
  const code = codeOf(field);
  if (!FOR_SIGNING_IN.test(wordsOf(nameOf(field)))) return false;
  return (
    code.all("member").filter(({ name }) => name === nameOf(field)).length > 1 ||
    (parentOf(field)?.kind === "class" &&
      files.some((path) => path !== code.path && project.mentions(path, [`.${nameOf(field)}`])))
  );
}

const mentionsNeededIn = (text: string) => Math.min(MOST_MENTIONS, Math.ceil(text.length / CHARACTERS_PER_MENTION));

/** Parsing a long file is dear, and one that handles a credential names it more than in passing. */
function isWorthParsing(project: Project, path: string): boolean {
  if (!mayHoldSecret(project, path)) return false;
  const needed = project.answer(path, "mentions for its length", mentionsNeededIn);
  return mayHoldSecret(project, path, needed || 1);
}

/** Code that went unread matters only when it is much of the product, or seems to be about credentials. */
function doubtOver(project: Project, files: readonly string[]): Fact | undefined {
  const readable = project.fact("product.readable");
  if (readable.state === "unknown") return readable;
  const unread = files.filter((path) => !project.isReadable(path));
  const isMuch = unread.length > files.length * NEGLIGIBLE_SHARE;
  const isSuspect = (path: string) =>
    !project.isReadable(path)
      ? isMuch || CREDENTIAL_FILE.test(fileNameOf(path))
      : !INSTALLER.test(path) && mayHoldSecret(project, path, ENOUGH_SITES) && project.mentions(path, PURPOSE_WORDS);
  const suspects = { files: files.filter(isSuspect), triggers: SECRET_WORDS, pattern: PLAIN_MENTION };
  return collectCode(project, { ...suspects, find: () => [] }).gap;
}

/** Whether some files take, store or issue credentials. */
export function credentialUse(project: Project, files: readonly string[], clis: Cli[]): Fact {
  const commands = clis.flatMap((cli) => cli.commands);
  const running = files.filter((path) => !ONLY_TYPES.test(path));
  const likeliestFirst = [...new Set([...running.filter((path) => ABOUT_ACCESS.test(path)), ...running])];
  const cited = (places: Parameters<typeof citeAll>[1]) => presentIf(citeAll(project, places));
  return firstOf(
    () => cited([...commands.flatMap(secretArgumentsOf), ...commands.flatMap(optionSourcesOf)]),
    () => {
      const { hits } = collectCode(project, {
        files: likeliestFirst.filter((path) => isWorthParsing(project, path)),
        triggers: SECRET_WORDS,
        pattern: PLAIN_MENTION,
        find: (code) => handlingIn(project, code),
        limit: ENOUGH_SITES,
      });
      // One variable with such a name is as often a coincidence.
      return cited(hits.filter((hit) => hits.length > 1 || hit.kind !== "binding" || isInUse(project, files, hit)));
    },
    () => cited(signInsOf(project, files).hits),
    () => cited(sourcesIn(project, files).hits),
    () => cited(connectionPasswords(project, likeliestFirst)),
    () => cited(otherProofs(project, likeliestFirst)),
    () => doubtOver(project, likeliestFirst) ?? absent(),
  );
}
