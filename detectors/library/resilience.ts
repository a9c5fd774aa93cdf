import { readme } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { networkCalls, searchEffect } from "../effects/index.ts";
import {
  absent,
  type Code,
  codeOf,
  counted,
  dotted,
  type Fact,
  type FactDetector,
  familyOf,
  filesOfImport,
  firstOf,
  importsAny,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  type Surface,
  searchCode,
  unknown,
  within,
  wordsOf,
} from "../kit/index.ts";
import { withLocalDependencies } from "../packages/packages.ts";
import { builtFields, type Declaration, likeliestFirst, publicDeclarations } from "./declarations.ts";
import { libraries } from "./libraries.ts";

/** Modules that are imported only to reach other machines. */
const CLIENT_MODULES =
  `aiohappyeyeballs aiosmtplib aiomysql pymysql aiokafka confluent_kafka elasticsearch ldap3 kafkajs amqplib mqtt socket.io-client gaxios
  github.com/jackc/pgx github.com/nats-io/nats.go go.mongodb.org/mongo-driver/mongo go.mongodb.org/mongo-driver/v2/mongo
  tokio_postgres lettre tonic::transport::Channel
  io.netty.bootstrap.Bootstrap java.nio.channels.SocketChannel retrofit2 RestSharp Flurl.Http Grpc.Net.Client StackExchange.Redis
  Alamofire AsyncHTTPClient net/ftp net/ssh redis-client httparty excon Symfony.Contracts.HttpClient
  urllib3 http.client httpcore botocore redis pymongo psycopg psycopg2 asyncpg pika kafka undici ioredis pg mysql2 mongodb
  @grpc/grpc-js node-fetch cross-fetch net/smtp github.com/redis/go-redis github.com/aws/aws-sdk-go-v2 reqwest ureq hyper::client
  java.net.http okhttp3 org.apache.http.client org.apache.hc.client5 javax.net.SocketFactory GuzzleHttp Psr.Http.Client faraday curl/curl.h`.split(
    /\s+/,
  );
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
  /^[^\n]{0,80}\b(?:import|use|require|from)\b[^\n]{0,120}(?:(?:Http|HTTP|Rest)Client\b|-(?:request|fetch|client)\b)/m;

function clientImports(project: Project, code: Code): Node[] {
  return code
    .all("import")
    .filter(
      (node) =>
        !node.typeOnly &&
        [node.module, ...(node.names ?? []).map(({ name }) => name)].some((name) => NAMED_AS_CLIENT.test(name)),
    )
    .filter((node) => filesOfImport(project, node).length === 0);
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
  return files.filter((path) => !apart.has(path) || all[0]?.files.includes(path));
}

export const makesNetworkCalls: FactDetector = {
  id: "library.network-calls",
  detect(project, surface) {
    const files = mainFiles(project, surface).filter((path) => !FOR_TESTING.test(path));
    const triggers = CLIENT_MODULES.filter((module) => module.length > 3).map((module) =>
      module.replace(/^(?:Psr|Symfony).*/, "ClientInterface"),
    );
    const find = (code: Code) => [importsAny(code, ...CLIENT_MODULES) ?? []].flat().filter(({ typeOnly }) => !typeOnly);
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
          triggers: ["client", "-request", "-fetch"],
          pattern: MAY_NAME_CLIENT,
          find: (code) => clientImports(project, code),
          limit: 1,
        }),
      () => describedAsClient(project),
    );
    return found.state === "absent"
      ? absent(
          `${counted(files.length, "file")} read`,
          files.slice(0, 1).map((path) => project.citeLine(path)),
        )
      : found;
  },
};

const CONSTANT = /^[A-Z\d_]+$|^(?:default|Default|DEFAULT|k[A-Z])/;
const OPTIONS = /^(?:this\.)?_?(?:options?|opts|config|configuration|settings|params|kwargs|datum)$/i;
/** The limits of a health check or a restart policy are for another program to keep. */
const ABOUT_SUPERVISION = /(?:^|\/)(?:health_?checks?|probes?|restart_?policy)(?:\.\w{1,5})?$/i;
const COUNTER = /^(?:current )?retry(?: (?:count|attempt|number|num))?$/;
const REPORTS_STATE =
  /^(?:is|has|was|should|can|get|on|did|handle|do|run|test)\b|\b(?:error|exception|after|header|result)$/;

/** A function that calls itself again counts its own tries in a parameter, which limits nothing. */
function isOwnCounter(parameter: Node): boolean {
  const owner = parentOf(parameter);
  if (parameter.kind !== "binding" || owner?.kind !== "function" || !COUNTER.test(wordsOf(parameter.name)))
    return false;
  const countsUp = within(owner, "operation").some(
    ({ operator, operands }) => operator === "+" && nameOf(operands[0]) === parameter.name,
  );
  return countsUp && within(owner, "call").some((call) => nameOf(call) === owner.name);
}

/** What a caller can set: parameters, fields and setters of the public API, and keys read from an options object. */
function settingsIn(code: Code): { node: Node; holder?: Declaration }[] {
  const declared = publicDeclarations(code).flatMap((one): { node: Node; holder?: Declaration }[] => {
    const parent = parentOf(one);
    const holder = parent?.kind === "class" ? parent : one;
    if (parent?.kind === "class" && parent.flavor === "enum" && one.kind === "binding") return [];
    if (one.kind === "binding")
      return parent && !CONSTANT.test(one.name) && !one.modifiers?.includes("const") ? [{ node: one, holder }] : [];
    if (one.kind === "class") return [];
    const parameters = one.parameters.flatMap((parameter): Node[] => parameter.members ?? [parameter]);
    // Outside Go's option functions, a free `withRetries(work)` does the retrying and sets nothing.
    const setterName = parent || code.language === "go" ? /^(?:set|with)/i : /^set/i;
    const takesCount = parameters.some((parameter) => /^(?:count|times|attempts|tries)$/.test(nameOf(parameter)));
    const isSetter =
      parameters.length > 0 &&
      (takesCount || setterName.test(one.name ?? "") || (parameters.length <= 2 && parent !== undefined));
    return [...(isSetter ? [one] : []), ...parameters].map((node) => ({ node, holder }));
  });
  const isOptions = (node: Node | undefined) => OPTIONS.test(nameOf(node));
  const read = /^(?:javascript|ruby|php|python)$/.test(code.language)
    ? [
        ...code.all("member").filter(({ object }) => isOptions(object)),
        ...code.all("index").flatMap(({ object, index }) => (isOptions(object) ? index : [])),
        ...code
          .all("call")
          .flatMap((call) =>
            (isOptions(receiverOf(call)) && /^(?:get|pop|fetch)$/.test(nameOf(call))) ||
            /^attr_(?:accessor|writer)$/.test(nameOf(call))
              ? within(call.args, "string")
              : [],
          ),
      ]
    : [];
  return [...declared, ...[...read, ...builtFields(code)].map((node) => ({ node }))];
}

const MOST_NEIGHBOURS = 10;
const STAR_EXPORT = /export (?:type )?\* (?:as \w{1,60} )?from ["']([^"'\n]{1,200})/g;
const lastPartOf = (module: string) =>
  module
    .replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, "")
    .split("/")
    .at(-1) ?? "";

/** Every JavaScript module exports names to its neighbours, so the package's entry or its docs must show that users get this one. */
function reachesUsers(project: Project, code: Code, name: string, holder: Declaration | undefined): boolean {
  if (!/script$/.test(code.language) || code.path.endsWith(".d.ts")) return true;
  const entries = project.get(libraries).flatMap((library) => library.package.entryPoints.map(({ path }) => path));
  const places = new Set(code.path.replace(/\.\w+$/, "").split("/"));
  const offers = (text: string) =>
    text.split(/[^\w$]+/).includes(holder?.name ?? " ") ||
    [...text.matchAll(STAR_EXPORT)].some(([, module = ""]) => places.has(lastPartOf(module)));
  if (entries.some((path) => path === code.path || offers(project.text(path) ?? ""))) return true;
  const pattern = new RegExp(`(?:^#{1,6} |[\`.{, \\t])${name.replace(/\W/g, "")}(?:\`|\\??:|$)`);
  return searchDocs(project, { triggers: [name], pattern, limit: 1 }).state === "present";
}

/** A class that the entry constructs with its caller's options reads them as `this.options.timeout`. */
function isOptionBehindEntry(project: Project, code: Code, node: Node): boolean {
  if (node.kind !== "member" || !/^this\._?(?:options|opts)$/.test(dotted(node.object))) return false;
  const entry = project.get(libraries)[0]?.package.entryPoints[0]?.path;
  const importsOf = (path: string) =>
    (project.code(path)?.all("import") ?? []).flatMap((one) => filesOfImport(project, one));
  if (!entry || !project.mentions(entry, ["(options", "(opts"])) return false;
  const near = importsOf(entry);
  return near.includes(code.path) || near.slice(0, MOST_NEIGHBOURS).some((path) => importsOf(path).includes(code.path));
}

function configurable(id: string, triggers: string[], words: RegExp, type?: RegExp): FactDetector {
  const textOf = (node: Node) => (node.kind === "string" ? node.value : nameOf(node));
  const matches = (node: Node) => {
    const name = wordsOf(textOf(node));
    return (
      (words.test(name) && !REPORTS_STATE.test(name) && !isOwnCounter(node)) ||
      (node.kind === "binding" &&
        (parentOf(node)?.kind === "function" || node.name === "signal") &&
        type?.test(node.type ?? ""))
    );
  };
  return {
    id,
    detect: (project, { files }) =>
      searchCode(project, {
        files: likeliestFirst(files, /(?:client|session|options?|config\w{0,8}|\.d)\.\w+$/i),
        triggers,
        limit: 1,
        find: (code) =>
          settingsIn(code)
            .filter(
              ({ node, holder }) =>
                matches(node) &&
                ![code.path, holder?.name ?? ""].some((name) => ABOUT_SUPERVISION.test(name)) &&
                (reachesUsers(project, code, textOf(node), holder) || isOptionBehindEntry(project, code, node)),
            )
            .map(({ node }) => node),
      }),
  };
}

const timeLimits = configurable(
  "library.timeouts",
  ["timeout", "deadline", "CancellationToken", "AbortSignal", "context.Context"],
  /\b(?:timeouts?|deadline)\b/,
  /CancellationToken|AbortSignal|^context\.Context$/,
);

/** A request or task that the caller can call off. */
const cancelMethods = (code: Code) =>
  publicDeclarations(code).filter(
    (one) =>
      one.kind === "function" &&
      /^cancel$/i.test(one.name ?? "") &&
      /(?:Request|Call|Task|Download|Upload|Cancell?able)$/.test(one.receiver?.type ?? nameOf(parentOf(one))),
  );

export const timeouts: FactDetector = {
  id: timeLimits.id,
  detect: (project, surface) =>
    firstOf(
      () => timeLimits.detect(project, surface),
      () => searchCode(project, { files: surface.files, triggers: ["cancel("], find: cancelMethods, limit: 1 }),
    ),
};

export const retries = configurable(
  "library.retries",
  ["retry", "retrie", "attempts", "reconnect", "requeues", "maxtries", "max_tries"],
  /\b(?:retry|retries|retrier|retryer)\b|\bmax(?:imum)? (?:reconnect(?:ion)? )?(?:attempts|reconnects|requeues|tries)\b|\breconnect(?:ion)? (?:attempts|delay|interval|wait)\b/,
);
