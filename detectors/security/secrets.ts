import { findIssuedToken } from "../../src/safety/secrets.ts";
import type { SignalDetector } from "../clux/observation.ts";
import { commandLine } from "../commands/inventory.ts";
import { passedSecrets } from "../credentials/command-line.ts";
import { leaksIn } from "../credentials/leaks/index.ts";
import { isPlainlySecret } from "../credentials/names.ts";
import { sourcesOf } from "../credentials/sources.ts";
import { credentialUse } from "../credentials/usage.ts";
import {
  type Code,
  citeEach,
  collectCode,
  counted,
  dotted,
  familyOf,
  literally,
  type Node,
  nameOf,
  parentOf,
  type StringNode,
  wordsOf,
} from "../kit/index.ts";
import { problemAt, replacing } from "./problem.ts";

const variableFor = (name: string) => wordsOf(name).replaceAll(" ", "_").toUpperCase();

export const secretsOffCommandLine: SignalDetector = {
  id: "SEC-1",
  observe(project, cli) {
    const { hits, gap } = sourcesOf(project, cli);
    const passed = passedSecrets(project, cli);
    const problems = passed
      .filter(({ otherWay }) => !otherWay)
      .map(({ command, name, option, node }) => {
        const title = commandLine(cli, command);
        const variable = variableFor(`${cli.program.name} ${name}`);
        return {
          kind: "only-argument",
          at: project.cite(node),
          note: name,
          before: `${title} ${option ? `${name} VALUE` : name}`,
          after: `${variable}=… ${title}`,
        };
      });
    const ways = passed.length > 0 ? passed.flatMap(({ otherWay }) => otherWay ?? []) : hits;
    const detail =
      passed.length > 0
        ? `${counted(passed.length, "argument")} can take a secret`
        : hits.length > 0
          ? "no argument takes a secret"
          : "no way to give a credential was found";
    return { sound: citeEach(project, ways), problems, detail, gap };
  },
};

export const secretsOutOfLogs: SignalDetector = {
  id: "SEC-2",
  observe(project, { program }) {
    const { leaks, read, gap } = leaksIn(project, program.files);
    const problems = leaks.map(({ node, secret }) => {
      const written = dotted(secret).replace(/^this\./, "");
      const whole = new RegExp(
        String.raw`(?:(?:self|this)\.|\$|@)?\b${literally(written)}\b(?![\s\S]{0,200}\b${literally(nameOf(secret))}\b)`,
      );
      const rewrite = (line: string) =>
        replacing(whole, `mask(${whole.exec(line)?.[0]})`, `leave ${written} out, or mask it`)(line);
      return problemAt(project, "secret-shown", node, rewrite, written);
    });
    const sound = read.filter((node) => !leaks.some((leak) => leak.node === node));
    return {
      sound: citeEach(project, sound),
      problems,
      detail: `${counted(read.length, "print or log statement")} read`,
      gap,
    };
  },
};

const PLACEHOLDER = /example|sample|dummy|fake|test|your|xxxx|0000|1234|abcd|\*{3}/i;
/** Keys that their issuers mean to be shipped in a client. */
const PUBLIC_BY_DESIGN = /^AIza|^eyJ/;
const RANDOM_VALUE = /^(?=[^\d]{0,80}\d)(?=[^a-z]{0,80}[a-z])[\w+/=-]{20,200}$/;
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
  const holder = parentOf(literal);
  return holder?.kind === "call" ? "" : nameOf(holder?.kind === "assign" ? holder.target : holder);
}

function kindOfLiteral(literal: StringNode): string | undefined {
  const token = findIssuedToken(literal.value);
  if (token) return PLACEHOLDER.test(token.slice(0, 120)) || PUBLIC_BY_DESIGN.test(token) ? undefined : "issued-token";
  const name = holderName(literal);
  // An installed app's OAuth client secret is public, and the standard says so.
  const isSecret = isPlainlySecret(name) && !/client secret$/.test(wordsOf(name));
  return isSecret &&
    RANDOM_VALUE.test(literal.value) &&
    !PLACEHOLDER.test(literal.value) &&
    !/^[a-z]{1,30}[_-][a-z_-]{1,60}\d{0,3}$/i.test(literal.value)
    ? "secret-literal"
    : undefined;
}

export const noLiveCredential: SignalDetector = {
  id: "SEC-7",
  observe(project, cli) {
    const mayHoldOne = (text: string) => Number(ASSIGNS_SECRET.test(text) || findIssuedToken(text) !== undefined);
    const find = (code: Code) =>
      code.all("string").flatMap((literal) => {
        const kind = literal.value.length >= 20 ? kindOfLiteral(literal) : undefined;
        if (!kind) return [];
        const name = holderName(literal) || "token";
        const read = (READ_VARIABLE.get(familyOf(literal)) ?? 'getenv("NAME")').replace("NAME", variableFor(name));
        return [{ kind, at: project.cite(literal), before: `${name} = "…"`, after: `${name} = ${read}` }];
      });
    const { files } = cli.program;
    const { hits, gap } = collectCode(project, {
      files: files.filter((path) => project.answer(path, "may hold a secret", mayHoldOne) !== 0),
      triggers: ['"', "'", "`"],
      find,
    });
    const sources = citeEach(project, sourcesOf(project, cli).hits);
    const sound = sources.length > 0 ? sources : credentialUse(project, files, [cli]).evidence;
    return { sound, problems: hits, detail: `${counted(files.length, "file")} searched`, gap };
  },
};
