import type { SignalDetector } from "../clux/observation.ts";
import { callableName, namedFunctionOf } from "../commands/behaviour/callers.ts";
import type { Cli } from "../commands/inventory.ts";
import { secretIn } from "../credentials/leaks/flow.ts";
import { recordWithSecret } from "../credentials/leaks/records.ts";
import { SECRET_WORDS } from "../credentials/names.ts";
import { sourcesOf } from "../credentials/sources.ts";
import { collectEffect, type FileChange, fileChanges, type Site } from "../effects/index.ts";
import {
  citeEach,
  codeOf,
  counted,
  dotted,
  type Node,
  nameOf,
  type Project,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { problemAt, replacing } from "./problem.ts";

const SECRET_PLACE =
  /\b(?:credentials?|creds|tokens?|secrets?|passwords?|auth|netrc|private key|api key)(?: (?:file|path|json|ya?ml|toml|store|cache)){0,2}$/;
const STORES_SECRET =
  /^(?:save|write|store|persist) (?:\w{1,20} )?(?:credentials?|creds|token|secret|password|auth|api key|private key)\b/;
const SERIALISES = /^(?:Marshal(?:Indent)?|Encode|to_(?:string|writer|vec)(?:_pretty)?|stringify|asdict|Serialize)$/;
const OWNER_ONLY = [0o600, 0o400, 0o700, 0o077, 0o177];
const OWNER_ONLY_NAME = /^(?:S_IRUSR|S_IWUSR|S_IREAD|OWNER_READ|UserRead)$/;
const STORES_IN_KEYRING = /set|add|store|write|protect|encrypt/i;

function writesSecret(project: Project, { action, node, path }: Site<FileChange>): boolean {
  if (action !== "write" || node.kind !== "call") return false;
  const owner = namedFunctionOf(node);
  const places = path ? [dotted(path), textOf(project, path)] : [];
  if (places.some((place) => SECRET_PLACE.test(wordsOf(place)) && !/^tokens?\b/.test(wordsOf(place)))) return true;
  if (owner && STORES_SECRET.test(wordsOf(callableName(owner)))) return true;
  if (node.args.some((argument) => argument !== path && secretIn(project, argument))) return true;
  const serialised = within(owner?.body ?? [], "call").filter((call) => SERIALISES.test(nameOf(call)));
  return serialised.some(({ args }) => args.some((argument) => recordWithSecret(project, argument)));
}

/** The mode is often set apart from the write, or on the folder, so the whole file is looked at. */
function restrictsMode(write: Node): boolean {
  const code = codeOf(write);
  return (
    code.all("literal").some(({ value }) => typeof value === "number" && OWNER_ONLY.includes(value)) ||
    code.all("string").some(({ value }) => /^(?:0?o?[46]00|rw-------)$/.test(value)) ||
    [...code.all("name"), ...code.all("member")].some(({ name }) => OWNER_ONLY_NAME.test(name))
  );
}

function storesOf(project: Project, cli: Cli) {
  const { hits, gap } = collectEffect(project, fileChanges, {
    files: cli.program.files.filter((path) => project.mentions(path, SECRET_WORDS)),
    keep: (site) => writesSecret(project, site),
  });
  const keyring = sourcesOf(project, cli).hits.filter(
    ({ way, node }) => way === "keyring" && STORES_IN_KEYRING.test(nameOf(node)),
  );
  return { writes: hits, keyring, gap };
}

export const secretsStoredSafely: SignalDetector = {
  id: "SEC-3",
  observe(project, cli) {
    const { writes, keyring, gap } = storesOf(project, cli);
    const open = writes.filter(({ node, inner }) => !restrictsMode(node) && !(inner && restrictsMode(inner)));
    const ownerOnly = replacing(/\b0o?6[46][46]\b/, "0o600", "create the file with mode 0600 before writing to it");
    const count = writes.length + keyring.length;
    return {
      sound: citeEach(project, [...keyring, ...writes.filter((write) => !open.includes(write))]),
      problems: open.map(({ node }) => problemAt(project, "readable-by-others", node, ownerOnly)),
      detail:
        count > 0
          ? `${counted(count, "place")} where a secret is stored`
          : "no place was found where a secret is stored",
      gap,
    };
  },
};
