// What a project says of itself, in its README and its container files.
import { readme } from "../docs/files.ts";
import { projectFiles } from "../files/roles.ts";
import { fileNameOf, type Model, type Project } from "../kit/index.ts";

const DEPLOYMENT_FILE = /^(?:Dockerfile|Containerfile)|\.dockerfile$|^(?:docker-)?compose[\w.-]{0,30}\.ya?ml$/i;
const OPENS_PORT = /^[ \t]{0,20}(?:EXPOSE \S|ports:)/m;
const SAYS_SERVER =
  /\b(?:(?<!dev |development |language |MCP |preview )server|repository manager|daemon|self-?host\w{0,4}|back-?end|(?:micro|web ?)?service|web[ -]?(?:app|application|interface|ui)|broker|proxy|gateway|database|data ?store|key[/ -]value|caching system|serves? [\w ]{1,30} over HTTP|REST(?:ful)? API)\b/i;
const SAYS_BUILDING_BLOCK =
  /\b(?:(?:micro-?)?framework|library|middleware|toolkit|router|SDK|DSL|plugin|extension for|client for|(?:http|api) client)\b/i;
const SAYS_TOOL =
  /\b(?:command[ -]line|CLI|terminal|linter|formatter|bundler|compiler|tooling|site generator|(?:build|test(?:ing)?) (?:tool|runner))\b/i;
/** It runs other people's applications, and has no routes of its own. */
const SAYS_HOST = /\bserver for [\w/ ]{1,30} (?:apps|applications)\b|\b[AW]SGI (?:\w{1,9} )?server/i;
export const STANDARD_PROTOCOL =
  /\b(?:Redis|RESP|[Mm]emcached|MQTT|AMQP|STOMP|SMTP|IMAP|POP3|DNS|DHCP|LDAP|S?FTP|SSH|XMPP|IRC|NTP|SIP|RT[MS]P|SOCKS5?|NFS|SMB|TURN|syslog|(?:PostgreSQL|Postgres|MySQL|Kafka|MongoDB)(?=[ -](?:wire|protocol|compatible)))\b/;
const INTRODUCTION_LENGTH = 450;

export const isOurs = (project: Project, path: string) =>
  ["product", "script"].includes(project.get(projectFiles).get(path)?.role ?? "");

/** Container files of the product, outside its tests, examples and docs. */
export const containerFiles: Model<string[]> = (project) =>
  project.paths.filter(
    (path) => DEPLOYMENT_FILE.test(fileNameOf(path)) && isOurs(project, path) && !path.includes(".devcontainer"),
  );

export function deploymentOf(project: Project): string | undefined {
  // A Compose file that builds nothing runs the databases that development needs.
  const runsProduct = (path: string) => !/\.ya?ml$/.test(path) || project.mentions(path, ["build:"]);
  return project.get(containerFiles).find((path) => OPENS_PORT.test(project.text(path) ?? "") && runsProduct(path));
}

/** The first sentences of the README, without its badges, links and markup. */
export const introduction: Model<string> = (project) => {
  const text = project.text(project.get(readme) ?? "")?.slice(0, 12_000) ?? "";
  const prose = text
    .replace(/```[^`]{0,3000}```/g, "")
    .replace(/!\[[^\]]{0,200}\]|\]\([^)]{0,500}\)|<[^>]{0,800}>|https?:\S{1,500}/g, " ")
    .split("\n")
    .filter(
      (line) =>
        !/^\s{0,20}(?:\.\. |:\w|\[[^\]]{0,80}\]:)/.test(line) && (line.match(/[a-z]{2,30}/gi)?.length ?? 0) >= 3,
    );
  return prose.join(" ").replace(/\s+/g, " ").slice(0, INTRODUCTION_LENGTH);
};

/** What the project first calls itself. */
export function pitchOf(project: Project): "server" | "building block" | "tool" | undefined {
  // "Built with the X framework" says what it uses.
  const text = project
    .get(introduction)
    .replace(
      /\b(?:using|with|on|in|uses|your|media|music|photo|book) (?:[\w.-]{1,30} ){0,3}(?:framework|library)/gi,
      "",
    );
  if (SAYS_HOST.test(text)) return "building block";
  const at = (words: RegExp) => (words.test(text) ? text.search(words) : Infinity);
  // In "a web application framework" and "a database client" the last noun decides.
  const [asServer, asBlock, asTool] = [at(SAYS_SERVER) + 30, at(SAYS_BUILDING_BLOCK), at(SAYS_TOOL)];
  const first = Math.min(asServer, asBlock, asTool);
  if (first === Infinity) return undefined;
  return first === asBlock ? "building block" : first === asTool ? "tool" : "server";
}

/** It calls itself a server, or says nothing else and opens a port in its container. */
export function presentsAsServer(project: Project): boolean {
  const pitch = pitchOf(project);
  return pitch === "server" || (pitch === undefined && deploymentOf(project) !== undefined);
}
