// Credentials that are written in the source.
import { findIssuedToken } from "../../src/safety/secrets.ts";
import type { Problem, SignalDetector } from "../clux/observation.ts";
import { isPlainlySecret } from "../credentials/names.ts";
import { sourcesOf } from "../credentials/sources.ts";
import { credentialUse } from "../credentials/usage.ts";
import {
  type Code,
  citeEach,
  collectCode,
  counted,
  familyOf,
  fileTest,
  holderNameOf,
  type Node,
  type Project,
  parentOf,
  type StringNode,
  wordsOf,
} from "../kit/index.ts";
import { variableFor } from "./problem.ts";

const PLACEHOLDER = /example|sample|dummy|fake|test|your|xxxx|0000|1234|abcd|\*{3}/i;
/** Keys that their issuers mean to be shipped in a client. */
const PUBLIC_BY_DESIGN = /^AIza|^eyJ/;
const RANDOM_VALUE = /^(?=[^\d]{0,80}\d)(?=[^a-z]{0,80}[a-z])[\w+/=-]{20,200}$/;
const JOINED_WORDS = /^[a-z]{1,30}[_-][a-z_-]{1,60}\d{0,3}$/i;
const SHORTEST_SECRET = 20;
const ASSIGNS_SECRET =
  /(?:password|secret|token|key)\w{0,10}["']? ?(?:: ?&?\w{1,10} ?)?(?::=|=>|[:=]) ?["'][\w+/=-]{20}/i;

const READ_VARIABLE = new Map([
  ["go", 'os.Getenv("NAME")'],
  ["python", 'os.environ["NAME"]'],
  ["javascript", "process.env.NAME"],
  ["rust", 'std::env::var("NAME")?'],
  ["java", 'System.getenv("NAME")'],
  ["csharp", 'Environment.GetEnvironmentVariable("NAME")'],
  ["ruby", 'ENV.fetch("NAME")'],
  ["swift", 'ProcessInfo.processInfo.environment["NAME"]'],
]);

function holderName(literal: Node): string {
  return parentOf(literal)?.kind === "call" ? "" : holderNameOf(literal);
}

function kindOfLiteral(literal: StringNode): string | undefined {
  const token = findIssuedToken(literal.value);
  if (token) return PLACEHOLDER.test(token.slice(0, 120)) || PUBLIC_BY_DESIGN.test(token) ? undefined : "issued-token";
  const name = holderName(literal);
  // An installed app's OAuth client secret is public, and the standard says so.
  const isSecret = isPlainlySecret(name) && !/client secret$/.test(wordsOf(name));
  const { value } = literal;
  const isRandom = RANDOM_VALUE.test(value) && !PLACEHOLDER.test(value) && !JOINED_WORDS.test(value);
  return isSecret && isRandom ? "secret-literal" : undefined;
}

function secretsIn(project: Project, code: Code): Problem[] {
  return code.all("string").flatMap((literal) => {
    const kind = literal.value.length >= SHORTEST_SECRET ? kindOfLiteral(literal) : undefined;
    if (!kind) return [];
    const name = holderName(literal) || "token";
    const read = (READ_VARIABLE.get(familyOf(literal)) ?? 'getenv("NAME")').replace("NAME", variableFor(name));
    return [{ kind, at: project.cite(literal), before: `${name} = "…"`, after: `${name} = ${read}` }];
  });
}

const mayHoldSecret = fileTest(
  "may hold a secret",
  (text) => ASSIGNS_SECRET.test(text) || findIssuedToken(text) !== undefined,
);

export const noLiveCredential: SignalDetector = {
  id: "SEC-7",
  observe(project, cli) {
    const { files } = cli.program;
    const { hits, gap } = collectCode(project, {
      // A file that went unread stays in, to be named as a gap.
      files: files.filter((path) => mayHoldSecret(project, path) || !project.isReadable(path)),
      triggers: ['"', "'", "`"],
      find: (code) => secretsIn(project, code),
    });
    const sources = citeEach(project, sourcesOf(project, cli).hits);
    const sound = sources.length > 0 ? sources : credentialUse(project, files, [cli]).evidence;
    return { sound, problems: hits, detail: `${counted(files.length, "file")} searched`, gap };
  },
};
