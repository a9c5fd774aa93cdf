import { searchDocs } from "../docs/search.ts";
import { type Fact, firstOf, type Project, presentIf, wordsOf } from "../kit/index.ts";
import { keysInDocs, type ShownKey } from "./settings-in-docs.ts";

/** Lists of what a program signs in to. Its `users` and `services` are something else. */
const TARGETS =
  /(?:^| )(?:hosts|servers|accounts|profiles?|registries|remotes|repos|repositories|providers|apis|connections|targets|sites|endpoints|instances|replicas|clusters|destinations|sources|backends|contexts|environments|feeds|brokers|upstreams)$/;

/** A server's `clients` have secrets that it checks, while a command's have the keys that it sends. */
const isOneOfSeveral = ({ name, parents }: ShownKey) =>
  parents.some((parent) => TARGETS.test(wordsOf(parent)) || (parent === "clients" && /api.?key/i.test(name)));

const CREDENTIAL = "(?:credentials?|passwords?|passphrases?|tokens?|(?:api|private|ssh|encryption) keys?|logins?)";
const TARGET = "(?:host|server|registry|repository|repo|remote|profile|account|domain|site|provider|connection)";
const SAYS_SEVERAL = new RegExp(
  [
    `\\b${CREDENTIAL} (?:\\w{1,12} ){0,3}(?:per|for each|for different|for multiple)[ -](?:\\w{1,12} )?(?:${TARGET}|registries|repositories)s?\\b`,
    `\\b(?:per-${TARGET}|${TARGET}-specific) (?:\\w{1,14} )?${CREDENTIAL}\\b`,
    `\\beach (?:\\w{1,12} )?${TARGET} (?:\\w{1,12} ){1,3}own (?:\\w{1,12} ){0,2}${CREDENTIAL}\\b`,
  ].join("|"),
  "i",
);
const DENIES = /\b(?:not|no|never|cannot|can't|planned|todo|limit|rate)\b/i;

/** The docs show a credential in each entry of a list of targets, or say that each target has its own. */
export function severalInDocs(project: Project, files: readonly string[]): Fact {
  const said = () =>
    searchDocs(project, {
      triggers: ["credential", "password", "passphrase", "token", " key"],
      pattern: SAYS_SEVERAL,
      find: (doc) => doc.linesMatching(SAYS_SEVERAL).filter((line) => !DENIES.test(doc.lines[line - 1] ?? "")),
      limit: 1,
    });
  const listed = keysInDocs(project, files).filter(isOneOfSeveral);
  return firstOf(
    () =>
      presentIf(
        listed.slice(0, 2).map(({ evidence }) => evidence),
        "one for each configured entry",
      ),
    said,
  );
}
