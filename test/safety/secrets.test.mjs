import { expect, test } from "vitest";
import { maskSecrets } from "../../src/safety/secrets.ts";
import { excerptOf } from "../../src/safety/text.ts";
import { startScan } from "../support/processes.mjs";
import { makeRepository, scratchFolder } from "../support/repository.mjs";
import { textUnder } from "./support.mjs";

// Made up, and put together here so that no scanner of secrets stops at this file.
const RANDOM = ["q7Lm", "92xZ", "pw4R"].join("");
const WORDS = "correcthorse";
const ISSUED = ["ghp", RANDOM.repeat(3)].join("_");
const KEY_LINE = `${RANDOM.repeat(5)}MIIE`;
const keyOf = (kind, between) => [`-----BEGIN ${kind}-----`, KEY_LINE, KEY_LINE, "-----END"].join(between);

test.each([
  `send("${ISSUED}")`,
  keyOf("RSA PRIVATE KEY", "\n"),
  keyOf("PRIVATE KEY", "\\r\\n"),
  keyOf("PGP PRIVATE KEY BLOCK", "\nVersion: 2\n"),
  keyOf("EC PRIVATE KEY", '\\n" +\n  "'),
  `DB_PASSWORD=${WORDS}`,
  `export SMTP_PASS=${WORDS}.now`,
  `SECRET_KEY_BASE=${RANDOM}`,
  `  POSTGRES_PASSWORD: ${WORDS}`,
  `- API_TOKEN=\${API_TOKEN:-${WORDS}}`,
  `ENV API_KEY ${RANDOM}`,
  `password: ${RANDOM}`,
  `passphrase = "${WORDS} battery staple"`,
  `"client_secret": "${WORDS}",`,
  `const API_KEY: &str = "${WORDS}";`,
  `var password string = "${WORDS}"`,
  `os.environ["API_TOKEN"] = "${WORDS}"`,
  `os.getenv("API_TOKEN", "${RANDOM}")`,
  `process.env.API_TOKEN ?? "${WORDS}"`,
  `flag.String("password", "${RANDOM}", "The password")`,
  `.option("--token <value>", "Who you are", "${RANDOM}")`,
  `parser.add_argument(\n    "--password",\n    default="${WORDS}",\n)`,
  `os.getenv("API_TOKEN", "${WORDS}")`,
  `flag.String("password", "${WORDS}", "Who you are")`,
  `.option("--token <value>", "Who you are", "${WORDS}")`,
  `dock login --password ${RANDOM}`,
  `curl -u admin:${WORDS} localhost`,
  `postgres://admin:p@${WORDS}@localhost/db`,
  `"Server=db;Password=${RANDOM};Pooling=true"`,
  `<password>${RANDOM}</password>`,
  `Authorization: Bearer ${RANDOM}${RANDOM}`,
])("masks %j", (text) => {
  const masked = maskSecrets(text);
  expect(masked).not.toMatch(new RegExp(`${RANDOM}|${WORDS}`));
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "token = lexer.next()",
  "token := base64Token",
  "if (token === other1) return;",
  "password: string;",
  "secret: Uint8Array",
  "TOKEN = read_token(path)",
  'API_TOKEN=os.environ["API_TOKEN"]',
  "GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
  "id-token: write",
  'for (const field of ["password", "username"]) check(field);',
  'password = ask("Password: ", "hidden")',
  'click.prompt("Password:",hide_input=True,type="text")',
  'password: "Choose one that is long"',
  'const tokenVariable = "DOCK_TOKEN"',
  'ENV_TOKEN = "S3_TOKEN"',
  'createHmac("secret", "sha256")',
  'add_argument("--token-file", default="token.txt")',
  'add_argument("--token")\n    add_argument("--format", default="table")',
  "dock login --token <token> --port 8080",
  "DOCK_TOKEN=… dock list",
  "postgres://user:${PASSWORD}@localhost:5432/db",
  "uses: actions/checkout@8f4b7f84864484a7bf31766abe9204da3cbe65b3",
])("leaves %j", (text) => expect(maskSecrets(text)).toBe(text));

test("an excerpt that is cut inside a secret shows none of it", () => {
  expect(excerptOf(`${"x ".repeat(72)}${ISSUED}`)).not.toContain(RANDOM.slice(0, 4));
});

test("a credential is in no report, review, bundle or cache file", async () => {
  const source = `import argparse, os, requests

KEY = """${keyOf("RSA PRIVATE KEY", "\n")}"""
API_TOKEN = "${ISSUED}"

def main():
    parser = argparse.ArgumentParser(description="Use it as: dock --token ${ISSUED}")
    parser.add_argument("--password", default="${WORDS}", help="Who you are")
    parser.add_argument("--database", default="postgres://admin:${RANDOM}@localhost/db")
    parser.add_argument("--old-secret", default="${RANDOM}")
    args = parser.parse_args()
    print("signing in", args.password, "${ISSUED}")
    requests.get("https://admin:${RANDOM}@localhost", verify=False, auth=os.getenv("API_KEY", "${RANDOM}"))
`;
  const files = {
    "pyproject.toml": '[project]\nname = "dock"\n[project.scripts]\ndock = "dock.cli:main"\n',
    "README.md": `# dock\n\n\`\`\`sh\nDOCK_PASSWORD=${WORDS} dock --password ${RANDOM}\n\`\`\`\n`,
    "dock/__init__.py": "",
    "dock/cli.py": source,
  };
  const folder = makeRepository(files, { "v1.0.0": {}, "v1.1.0": { "dock/cli.py": source.replace(/.*old-.*\n/, "") } });
  const env = { XDG_CACHE_HOME: scratchFolder() };
  const commands = [
    ["--json"],
    ["--verbose", "--format", "html"],
    ["review", "--json"],
    ["review", "--evidence"],
    ["diff", "v1.0.0", ".", "--json"],
  ];
  const secret = new RegExp(`.{0,80}(?:${RANDOM}|${WORDS})`);
  for (const args of commands) {
    const { status, stdout, stderr } = await startScan(args, env, folder).ended;
    expect([status, stderr.match(/error.*/)]).toEqual([0, null]);
    expect(stdout.match(secret)?.[0]).toBeUndefined();
    if (args[0] !== "diff") expect(stdout).toContain("****");
  }
  expect(textUnder(env.XDG_CACHE_HOME).match(secret)?.[0]).toBeUndefined();
});
