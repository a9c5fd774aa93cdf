// What a project says of itself, in its README and its manifest.

import { readme } from "../docs/files.ts";
import { repositoryName } from "../files/repository-name.ts";
import { literally, type Model, type Project } from "../kit/index.ts";

const SAYS_SERVER =
  /\b(?:(?<!built-in |dev |development |language |MCP |preview )server|repository manager|(?<!as a )daemon|self-?host\w{0,4}|back-?end|(?:micro|web ?)?service|web[ -]?(?:app|application|interface|ui)|broker|proxy|gateway|database|data ?store|key[/ -]value|caching system|(?<!built-in )load balancer|relay|message queue|object stor(?:e|age)|identity provider|prometheus exporter|web-based|content management system|CMS|wiki (?:engine|software)|pastebin|URL shortener|serves? [\w ]{1,30} over HTTP|REST(?:ful)? API|(?:search|analytics) engine|connection pooler|(?:work|job|task) queue server|messaging (?:platform|system)|(?:image|container|package|schema) registry|forum software|(?:blogging|publishing|e-?commerce|monitoring|discussion) platform)\b/i;
/** No later noun overrules "a self-hosted library manager" or "a server with plugin support". */
const SETTLES_PHRASE = /^(?:self-?hosted\b|(?:server|proxy|broker|gateway),? (?:with|that|which) )/i;
const SAYS_BUILDING_BLOCK =
  /\b(?:(?:micro-?)?framework(?!-\w)|library|middleware|toolkit|router|SDK|DSL|plugin|extension for|client for|(?:http|api) client)\b/i;
const SAYS_TOOL =
  /\b(?:command[ -]line|CLI|terminal|linter|formatter|bundler|compiler|tooling|site generator|(?:build|test(?:ing)?) (?:tool|runner))\b/i;
const SAYS_SERVING_COMMAND = /\b(?:command[ -]line|CLI) (?:(?:static|HTTP|file|web|mock) ){0,3}(?:server|proxy)\b/i;
const SAYS_PROGRAM = /\b(?:tool|utility|program|client(?![/ -]server))\b/i;
/** It runs other people's applications, and has no routes of its own. */
const SAYS_HOST = /\bserver for [\w/ ]{1,30} (?:apps|applications)\b|\b[AW]SGI (?:\w{1,9} )?server/i;
export const STANDARD_PROTOCOL =
  /\b(?:Redis|RESP|[Mm]emcached|MQTT|AMQP|STOMP|SMTP|IMAP|POP3|DNS|DHCP|LDAP|S?FTP|SSH|XMPP|IRC|NTP|SIP|RT[MS]P|SOCKS5?|NFS|SMB|TURN|STUN|RADIUS|Kerberos|NNTP|TFTP|CoAP|Gopher|syslog|(?:PostgreSQL|Postgres|MySQL|Kafka|MongoDB)(?=[ -](?:wire|protocol|compatible)))\b/;
/** "A DNS proxy" serves the protocol, and "an IRC client" only speaks it. */
export const SERVES_PROTOCOL = new RegExp(
  `${STANDARD_PROTOCOL.source}[\\w /-]{0,20}\\b(?:[sS]erver|[pP]roxy|[bB]roker|relay|daemon|resolver|forwarder|implementation)\\b`,
);
/** "Built with the X framework" says what it uses. */
const WHAT_IT_USES =
  /\b(?:(?:using|with|on|in|uses|by|your|media|music|photo|book) (?:[\w.-]{1,30} ){0,3}(?:framework|library)|(?:Spring|Laravel|Symfony|Django|REST|Entity|\.NET|Play|Gin|Echo) framework(?! is\b)|behind (?:[\w-]{1,20} ){0,2}(?:proxy|server|load balancer)|(?:on|to|from) (?:a (?:local|remote|different)|another) server|plugin (?:system|support|architecture|API))/gi;
const DESCRIBING_MANIFESTS = ["pyproject.toml", "Cargo.toml", "composer.json", "package.json"];
const DESCRIPTION = /^[ \t]{0,4}"?description"? ?[:=] ?"([^"\n]{1,300})/m;
const INTRODUCTION_LENGTH = 450;
const PHRASE_LENGTH = 30;
const OPENING_LENGTH = 1200;
const READ_FOR_OPENING = 12_000;
const CODE_BLOCK = /```[^`]{0,3000}```/g;
const LINK_OR_TAG = /!\[[^\]]{0,200}\]|\]\([^)]{0,500}\)|<[^>]{0,800}>|https?:\S{1,500}/g;
/** A directive or field of reStructuredText, or the target of a Markdown link. */
const DIRECTIVE = /^\s{0,20}(?:\.\. |:\w|\[[^\]]{0,80}\]:)/;

/** The repository's name, for use in a pattern. */
export const ownName = (project: Project) => literally(repositoryName(project));

export const readmeText = (project: Project) => project.text(project.get(readme) ?? "") ?? "";

export const readmeSays = (project: Project, pattern: RegExp) => project.matches(project.get(readme) ?? "", pattern);

const isProse = (line: string) => !DIRECTIVE.test(line) && (line.match(/[a-z]{2,30}/gi)?.length ?? 0) >= 3;

/** The start of the README, without its badges, links and markup. */
const opening: Model<string> = (project) =>
  readmeText(project)
    .slice(0, READ_FOR_OPENING)
    .replace(CODE_BLOCK, "")
    .replace(LINK_OR_TAG, " ")
    .split("\n")
    .filter(isProse)
    .join(" ")
    .replace(/\s+/g, " ")
    .slice(0, OPENING_LENGTH);

/** The first sentences of the README. */
export const introduction: Model<string> = (project) => project.get(opening).slice(0, INTRODUCTION_LENGTH);

const PITCHES = [undefined, "server", "building block", "tool"] as const;
type Pitch = (typeof PITCHES)[number];

function pitchIn(sentences: string): Pitch {
  const text = sentences.replace(WHAT_IT_USES, "");
  if (SAYS_HOST.test(text)) return "building block";
  if (SAYS_SERVING_COMMAND.test(text)) return "server";
  const at = (words: RegExp) => words.exec(text)?.index ?? Infinity;
  const [phraseStart, asBlock, asTool] = [at(SAYS_SERVER), at(SAYS_BUILDING_BLOCK), at(SAYS_TOOL)];
  // In "a web application framework" and "a database client" the last noun decides.
  const phrase = text.slice(phraseStart, phraseStart + PHRASE_LENGTH);
  const asServer = phraseStart + (SETTLES_PHRASE.test(phrase) ? 0 : (phrase.split(". ")[0] ?? "").length);
  const first = Math.min(asServer, asBlock, asTool);
  if (first === Infinity) return undefined;
  return first === asBlock ? "building block" : first === asTool ? "tool" : "server";
}

/** The sentence "NAME is a …", which outranks the praise and news that come before it. */
function definition(project: Project): string {
  const sentence = new RegExp(`\\b${ownName(project)}[\\]*_\`]{0,3} is (?:an?|the) ([^.!:]{1,90})`, "i");
  return sentence.exec(project.get(opening))?.[1] ?? "";
}

const pitch: Model<Pitch> = (project) => {
  const keptFor = (path: string | undefined, question: string, read: (text: string) => Pitch) =>
    PITCHES[project.answer(path ?? "", question, (text) => PITCHES.indexOf(read(text))) ?? 0];
  const inReadme = () => pitchIn(definition(project)) ?? pitchIn(project.get(introduction));
  const inManifest = (text: string) => pitchIn(DESCRIPTION.exec(text)?.[1] ?? "");
  const manifest = DESCRIBING_MANIFESTS.find((path) => project.has(path));
  return (
    keptFor(project.get(readme), `what the README calls ${ownName(project)}`, inReadme) ??
    keptFor(manifest, "what the manifest calls it", inManifest)
  );
};

/** What the project first calls itself. */
export const pitchOf = (project: Project) => project.get(pitch);

/** In "a tool that deploys to your server", the server may be someone else's. */
export function namesServerInPassing(project: Project): boolean {
  const text = project.get(introduction);
  const asProgram = text.search(SAYS_PROGRAM);
  return asProgram >= 0 && asProgram < text.search(SAYS_SERVER) + PHRASE_LENGTH;
}
