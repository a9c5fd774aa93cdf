import {
  type Code,
  codeOf,
  collectCode,
  dotted,
  folderOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
} from "../kit/index.ts";
import { secretKindOf, VARIABLE_NAME } from "./names.ts";
import type { Source } from "./source.ts";

export const WHOLE_ENVIRONMENT =
  /^(?:os\.Environ\(\)|os\.environ(?:\.items\(\))?|process\.env|(?:std\.)?env\.vars\(\)|System\.getenv\(\)|Environment\.GetEnvironmentVariables\(\)|ENV(?:\.to_h)?|getenv\(\))$/;
const TRIGGERS = ["environ", "process.env", "env::vars", "getenv()", "ENV"];
const KEY_ENDINGS = ["PASS", "_PWD", "TOKEN", "SECRET", "_KEY", "APIKEY", "JWT"];
const SETTINGS_FILE = /conf|settings|options|\benv/i;
const TAKES_SETTINGS = /^_?(?:parse|load|apply|read|decode|entries$)/i;

/** The environment is gone through or parsed, as opposed to handed to a child process. */
function wholeReadsIn(code: Code): Node[] {
  return [...code.all("call"), ...code.all("member"), ...code.all("name")].filter((node) => {
    const user = WHOLE_ENVIRONMENT.test(dotted(node)) ? parentOf(node) : undefined;
    return user?.kind === "loop" || (user?.kind === "call" && TAKES_SETTINGS.test(nameOf(user)));
  });
}

function secretKeysIn(code: Code): Source[] {
  const cases = code.all("case").flatMap(({ patterns }) => patterns.filter((pattern) => pattern.kind === "string"));
  return [...code.all("field"), ...cases].flatMap((node) => {
    const name = node.kind === "string" ? node.value : node.name;
    const kind = VARIABLE_NAME.test(name) ? secretKindOf(name) : undefined;
    return kind ? [{ way: "environment", name, kind, node }] : [];
  });
}

/** The credentials among the keys of a table or switch, where settings code matches the whole environment against it. */
export function tabledVariables(project: Project, files: readonly string[]): Source[] {
  const settings = files.filter((path) => SETTINGS_FILE.test(path));
  const keyed = settings.filter((path) => project.mentions(path, KEY_ENDINGS));
  if (keyed.length === 0) return [];
  const folders = new Set(
    collectCode(project, { files: settings, triggers: TRIGGERS, find: wholeReadsIn }).hits.map((read) =>
      folderOf(codeOf(read).path),
    ),
  );
  const beside = keyed.filter((path) => folders.has(folderOf(path)));
  return collectCode(project, { files: beside, triggers: KEY_ENDINGS, find: secretKeysIn }).hits;
}
