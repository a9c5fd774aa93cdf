import { readme } from "../../docs/files.ts";
import { networkCalls, searchEffect } from "../../effects/index.ts";
import {
  absent,
  type Code,
  codeOf,
  type Fact,
  type FactDetector,
  familyOf,
  filesOfImport,
  firstImportOf,
  firstOf,
  type Node,
  nameOf,
  type Project,
  type Surface,
  searchCode,
  unknown,
  within,
} from "../../kit/index.ts";
import { withLocalDependencies } from "../../packages/packages.ts";
import { libraries } from "../libraries.ts";
import { likeliestFirst, withFilesRead } from "../search.ts";
import { clientModulesFor } from "./client-modules.ts";

/** Helpers for the users' own tests talk to a server that they started. */
const FOR_TESTING = /(?:^|\/)(?:runner|testing|test_?(?:client|server))\.\w+$/i;

const TRANSPORT_FILE = /(?:client|transport|connect\w{0,3}|socket|http|adapter)s?\.\w+$/i;

/** Everyday words elsewhere, and the names of clients only in JavaScript. */
const SCRIPT_CLIENTS = new Set(["fetch", "got", "ky", "request"]);
const REQUEST_CLIENTS = [
  ...["requests", "URLRequest", "WebRequest", "NetworkRequest", "SendRequest", "AF.", "wp_remote", "hyper", "Octokit"],
  ...["RestTemplate", "RestClient", "Retrofit", "io.ktor.client", "niquests", "Typhoeus", "isahc", "surf::", "cpr::"],
  ...["dataTask", "downloadTask", "uploadTask", "AsJsonAsync", "FromJsonAsync", "httplib", "aiohttp", "URI.open"],
];

const networkWords = ({ files }: Surface) =>
  files.some((path) => /\.[cm]?[jt]sx?$/.test(path))
    ? networkCalls.triggers
    : [...networkCalls.triggers.filter((word) => !SCRIPT_CLIENTS.has(word)), ...REQUEST_CLIENTS];

const CLIENT_DESCRIPTION =
  /\b(?:http|https|rest|api|grpc|websocket|mqtt|smtp|redis|database)(?:\(s\))? (?:\w{1,20} )?(?:client|driver|sdk)\b|\bclient (?:library )?for\b|\bofficial\b.{0,60}\bSDK\b/i;
const INTRODUCTION_LINES = 30;

/** A client can reach the network in ways that no table lists, such as through a `fetch` that it was handed. */
function describedAsClient(project: Project): Fact {
  const manifest = project.get(libraries)[0]?.package.manifest;
  for (const path of [manifest, project.get(readme)].filter((one) => one !== undefined)) {
    const index = (project.text(path) ?? "")
      .split("\n", INTRODUCTION_LINES)
      .findIndex((line) => CLIENT_DESCRIPTION.test(line));
    if (index < 0) continue;
    return unknown("it calls itself a client, but no network call was recognised", "check how it reaches the network", [
      project.citeLine(path, index + 1),
    ]);
  }
  return absent();
}

/** A client that no table lists shows itself by its name: `AsyncHttpClient`, `acme-request`, `make-fetch-happen`. */
const NAMED_AS_CLIENT =
  /(?:Http|HTTP|Rest)Client$|^(?:@[\w-]{1,40}\/)?(?:\w{1,20}-(?:request|fetch|https?-client)|\w{1,20}-fetch-\w{1,20})$/;
const MAY_NAME_CLIENT =
  /^[^\n]{0,80}\b(?:import|use|require|from)\b[^\n]{0,120}(?:(?:Http|HTTP|Rest)Client\b|-(?:request|fetch|client)\b)|\{ (?:request|fetch) \}/m;

function clientImports(project: Project, code: Code): Node[] {
  // A `request` function that another package lends to the file which is named for HTTP.
  const isTransport = familyOf(code.language) === "javascript" && TRANSPORT_FILE.test(code.path);
  const isClient = (name: string) => NAMED_AS_CLIENT.test(name) || (isTransport && /^(?:request|fetch)$/.test(name));
  return code
    .all("import")
    .filter((node) => !node.typeOnly && [node.module, ...(node.names ?? []).map(({ name }) => name)].some(isClient))
    .filter((node) => filesOfImport(project, node).length === 0);
}

/** Modules that serve as well as connect, with the calls by which a file that imports one connects. */
const TRANSPORTS: [modules: string[], call: RegExp][] = [
  [["http", "https", "node:http", "node:https"], /^request$/],
  [["net", "tls", "node:net", "node:tls"], /^(?:connect|createConnection)$/],
  [["http.client", "httplib"], /^HTTPS?Connection$/],
  [["System.Net.Sockets"], /^(?:Begin)?Connect(?:Async)?$/],
  [["System.Net.Http"], /^(?:Send|Get|Post|GetString|GetStream)Async$/],
  [["NIO", "NIOPosix"], /^ClientBootstrap$/],
];
const TRANSPORT_WORDS = [
  ...[").request", "https.request", "port.request(", "ocol.request(", "lib.request(", "ient.request(", ").connect"],
  ...["HTTPConnection", "HTTPSConnection", "System.Net.Sockets", "System.Net.Http;", "ClientBootstrap"],
];

/** The function is often kept under a name of its own, to be called later. */
const picksModule = (holder: Node) => within(holder, "name").some(({ name }) => /^(?:https?|net|tls)$/.test(name));

/** `(isSecure ? https : http).request(…)`, whose receiver has no one origin. */
function transportCalls(code: Code): Node[] {
  const imported = code.all("import").filter(({ typeOnly }) => !typeOnly);
  return TRANSPORTS.filter(([modules]) => imported.some(({ module }) => modules.includes(module))).flatMap(
    ([, name]) => [
      ...code.all("call").filter((call) => name.test(nameOf(call)) && call.args.length > 0),
      ...code.all("member").filter((member) => name.test(member.name) && picksModule(member.object)),
    ],
  );
}

const REMOTE_WORDS = ['"clone"', "'clone'", "git clone", "ls-remote", '"curl"', '"wget"', "'curl'"];
const RUNS_A_CLIENT = /["'`](?:git|curl|wget)["' ]/;
const REMOTE_COMMAND = /^(?:git (?:clone|fetch|ls-remote)|curl|wget)(?: |$)/;
const STARTS_PROCESS =
  /^(?:exec\w{0,12}|spawn\w{0,4}|run|system|Popen|check_\w{4,6}|Command(?:Context)?|ProcessBuilder|args?)$/;

/** Running `git clone` or `curl` reaches the network as surely as a client does. */
function clientCommands(code: Code): Node[] {
  const runsGit = code.all("string").some(({ value }) => value === "git");
  return code.all("call").filter((call) => {
    const words = STARTS_PROCESS.test(nameOf(call)) ? within(call.args, "string").map(({ value }) => value) : [];
    const line = words.join(" ");
    return REMOTE_COMMAND.test(line) || (runsGit && REMOTE_COMMAND.test(`git ${line}`));
  });
}

const OPENS_URL = /^(?:open(?:Connection|Stream)|read(?:Text|Bytes))$/;
const OF_HTTP = ["HttpURLConnection", "HttpsURLConnection", "RequestProperty", "Timeout", '"http', "download"];

/** The JVM opens its own resources as URLs too. */
function opensResource(project: Project, node: Node): boolean {
  if (familyOf(node) !== "java" || !OPENS_URL.test(nameOf(node))) return false;
  const { path } = codeOf(node);
  const isOnResources = /Resources?\w{0,20}\.\w+$/.test(path) || project.mentions(path, ["getResource", "JarURL"]);
  return isOnResources && !project.mentions(path, OF_HTTP);
}

/** The files of the main library and of the packages that it brings along. Its companions are installed by choice. */
function mainFiles(project: Project, { files }: Surface): string[] {
  const all = project.get(libraries);
  const needed = withLocalDependencies(
    project,
    all.slice(0, 1).map((one) => one.package),
  );
  const apart = new Set(all.flatMap((one) => (needed.includes(one.package) ? [] : one.files)));
  for (const path of all[0]?.files ?? []) apart.delete(path);
  return files.filter((path) => !apart.has(path));
}

export const makesNetworkCalls: FactDetector = {
  id: "library.network-calls",
  detect(project, surface) {
    const files = mainFiles(project, surface).filter((path) => !FOR_TESTING.test(path));
    const { modules, triggers } = clientModulesFor(surface.language);
    const find = (code: Code) => firstImportOf(code, ...modules).filter(({ typeOnly }) => !typeOnly);
    const found = firstOf(
      () =>
        searchEffect(project, networkCalls, {
          files: likeliestFirst(files, TRANSPORT_FILE),
          triggers: networkWords(surface),
          keep: ({ node }) => !opensResource(project, node),
          limit: 1,
        }),
      () => searchCode(project, { files, triggers, find, limit: 1 }),
      () =>
        searchCode(project, {
          files,
          triggers: ["client", "-request", "-fetch", "{ request }", "{ fetch }"],
          pattern: MAY_NAME_CLIENT,
          find: (code) => clientImports(project, code),
          limit: 1,
        }),
      () => searchCode(project, { files, triggers: TRANSPORT_WORDS, find: transportCalls, limit: 1 }),
      () =>
        searchCode(project, { files, triggers: REMOTE_WORDS, pattern: RUNS_A_CLIENT, find: clientCommands, limit: 1 }),
      () => describedAsClient(project),
    );
    return withFilesRead(project, files, found);
  },
};
