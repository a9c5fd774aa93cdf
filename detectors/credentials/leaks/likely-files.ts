import type { Project } from "../../kit/index.ts";
import { secretOffsets } from "../mentions.ts";
import { SECRET_WORDS } from "../names.ts";
import { STATEMENT } from "./statements.ts";

const EACH_STATEMENT = new RegExp(STATEMENT, "gi");
/** A table or record can get its credential far from where it is shown. */
const SHOWS_A_TABLE =
  /[({,+ .](?:\w{0,20}(?:conf|config|cfg|settings|opts|options|params|creds|credentials|auth|account|session|headers|conn|connection)) ?[)},:]/i;
const CARRIER_WORDS = [
  ...["connstr", "conn_str", "connectionstring", "connection_string", "_url", "database.ur", "dsn", "dbstring"],
  ...["credential", "header", "cookie", "pass", "pwd"],
];
/** A statement with a connection string, a sign-in header or cookie, or a user's name and password. */
const SHOWS_A_CARRIER =
  /(?:print|log|debug|info|notice|warn|error|anyhow|bail)\w{0,8}!?[.(][^\n]{0,160}(?:credential: |conn(?:ection)?_?str|dbstring|(?:database|postgres|mysql|mongo|mongodb|redis|amqp)[_.]?(?:ur[li]|dsn)|(?:auth|authorization|cookie)_?header|(?:session|auth)_?cookie|user\w{0,5}\W{1,6}(?:pass|pwd)\b)/i;
/** A file can dump the settings without naming anything in them. */
const WHOLE_FORMATS = ["%+v", "%#v", ":?}", ":#?}"];
const SHOWS_SETTINGS =
  /(?:%[+#]v|\{:#?\?\})[^\n]{0,40}", [&*]?(?:\w{1,20}\.)?(?:conf|config|cfg|settings|opts|options)\)|\{(?:config|cfg|settings):#?\?\}/;
/** In characters, how far a value is taken to travel through local variables. */
const REACH = 1200;
const STATEMENT_LENGTH = 200;

function printsNearSecret(project: Project, path: string, text: string): boolean {
  if (project.mentions(path, WHOLE_FORMATS) && SHOWS_SETTINGS.test(text)) return true;
  if (project.mentions(path, CARRIER_WORDS) && SHOWS_A_CARRIER.test(text)) return true;
  const offsets = secretOffsets(project, path);
  if (offsets.length === 0) return false;
  let next = 0;
  for (const { index } of text.matchAll(EACH_STATEMENT)) {
    while ((offsets[next] ?? Infinity) < index - REACH) next++;
    if ((offsets[next] ?? Infinity) < index + 2 * STATEMENT_LENGTH) return true;
    if (SHOWS_A_TABLE.test(text.slice(index, index + STATEMENT_LENGTH).split("\n", 1)[0] ?? "")) return true;
  }
  return false;
}

/** Whether a file seems to print or log near a credential's name. One without text may. */
export const mayLeak = (project: Project, path: string) =>
  project.answer(path, "prints near a credential", (text) => Number(printsNearSecret(project, path, text))) !== 0;

export const LEAK_TRIGGERS = [...SECRET_WORDS, ...CARRIER_WORDS, ...WHOLE_FORMATS];
