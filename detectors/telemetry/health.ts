import {
  type CallNode,
  citeEach,
  dotted,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  wordsOf,
} from "../kit/index.ts";
import type { Route } from "../routes/route.ts";
import { server } from "../service/server.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { containerChecks } from "./container-checks.ts";

const ENDPOINTS: Sign[] = [
  callTo(
    "an endpoint",
    "MapHealthChecks UseHealthChecks RegisterHealthServer add_HealthServicer_to_server health_reporter HealthStatusManager HealthCheckHandler.create AddHealthzCheck MapGrpcHealthChecksService middleware.Heartbeat",
  ),
  {
    label: "an endpoint",
    route:
      /^(?:GET|HEAD|ANY|RPC) (?:\/[\w.{}-]{1,40}){0,3}\/[_.]{0,2}(?:health(?:[zy]|[-_]?check|[-_]?status)?|worker[-_]health|readyz?|readiness|live(?:z|ness)|heartbeat|(?:is)?alive)_{0,2}(?:\.json|\/\w{1,12})?$/i,
    // An administrator's page polls it.
    unless: /\/admin\/(?:alive|heartbeat)$/,
  },
  library(
    "an endpoint",
    "@nestjs/terminus @godaddy/terminus lightship github.com/heptiolabs/healthcheck github.com/alexliesenfeld/health github.com/hellofresh/health-go github.com/AppsFlyer/go-sundheit github.com/gofiber/fiber/v2/middleware/healthcheck fastify-healthcheck express-healthcheck flask_healthz fastapi_health dockerflow.flask dockerflow.fastapi @cloudnative/health-connect com.sksamuel.cohort github.com/etherlabsio/healthcheck github.com/InVisionApp/go-health k8s.io/apiserver/pkg/server/healthz Spatie\\Health",
  ),
  {
    label: "Actuator",
    starter:
      /spring-boot-starter-actuator|smallrye-health|micronaut-management|dropwizard-core|^okcomputer$|^health_check$/,
  },
  { label: "an endpoint", triggers: ["health_check.urls"], text: /^health_check\.urls$/ },
  { label: "an endpoint", triggers: ["exposeStatusRoute"], key: /^exposeStatusRoute$/, given: /^(?!false)/ },
  { label: "an endpoint", triggers: ["withRouting"], key: /^health$/ },
  {
    label: "an endpoint",
    triggers: ["/health", "/readyz"],
    text: /^(?:\/api)?(?:\/v\d)?\/(?:health(?:z|check)?|readyz)$/,
    path: /server|rout|handler|(?:http|web)(?![_-]?client)/i,
    where: (node) => parentOf(node)?.kind === "binding" || parentOf(node)?.kind === "case",
  },
];

const PROBE =
  /^(?:GET )?\^?(?:\/(?:api|v\d|-|system|server|internal)){0,3}\/_{0,2}(?:health(?:[zy]|[-_]?check)?|readyz|livez|readiness|liveness|(?:lb)?heartbeat__)_{0,2}(?:\/(?:live|ready)\w{0,5})?(?:\/\??)?\$?$|^(?:\/-)?\/ready$/;
const PING = /^\/?api\/(?:v\d\/)?ping$|^\/_?ping$/;
/** Code that polls another server's probe, or that lists paths to leave out. */
const ASKS =
  /\b(?:\w{0,8}clients?|sdk|fetch|url|uri|skip\w{0,3}|ignore\w?|exclude\w?|cli|upstreams?|proxy|backends?|providers?|integrations?|wait|poll\w{0,3}|docker|k8s|kube\w{0,6})\b/;
const REGISTERS =
  /^(?:get|head|any|all|use|handle(?:_?func)?|(?:add|register)_?\w{0,12}|route|mount|service|(?:re_)?path(?:Prefix)?|url|at|map\w{0,9}|createContext)$/i;
const JOINS = /^(?:join|joinPath)$/i;
const TESTS_PREFIX = /^(?:HasPrefix|starts?_?with\??|strn?(?:case)?cmp)$/i;

const isAnswering = (node: Node) => !ASKS.test(contextOf(node));

/** `router.get(url("/ready"), handler)` */
function addsPrefix(call: CallNode): boolean {
  const outer = parentOf(call);
  return (
    call.args.length === 1 && outer?.kind === "call" && outer.args[0] === call && outer.args[1]?.kind === "function"
  );
}

/** The whole path, where a prefix is put before the string. */
function withPrefix(node: Node): Node {
  const holder = parentOf(node);
  const isJoined = holder?.kind === "call" && (JOINS.test(nameOf(holder)) || addsPrefix(holder));
  return isJoined || holder?.kind === "template" || (holder?.kind === "operation" && holder.operator === "+")
    ? holder
    : node;
}

const isHandler = (value: Node | undefined) =>
  value !== undefined && ["function", "name", "member", "call"].includes(value.kind);

/** A path that is given with its handler to a router which we can't follow, or compared with the request's. */
function isServedPath(node: Node): boolean {
  const path = withPrefix(node);
  const holder = parentOf(path);
  if (holder?.kind === "case") return true;
  if (holder?.kind === "array") {
    const [first, handler] = holder.items;
    return first === path && isHandler(handler) && /health|ping|ready|live|heartbeat/i.test(nameOf(handler));
  }
  if (isCompared(node) || (holder?.kind === "call" && TESTS_PREFIX.test(nameOf(holder))))
    return /\b(?:serve|handle|route|dispatch|do get|web|http)/.test(contextOf(node)) && isAnswering(node);
  const call = holder?.kind === "field" && /^(?:path|pattern|route)$/i.test(holder.name) ? parentOf(holder) : holder;
  if (call?.kind === "object")
    return call.fields.some((one) => /^(?:handler\w{0,4}|view|action|controller)$/i.test(nameOf(one)));
  if (call?.kind !== "call" || !REGISTERS.test(nameOf(call))) return false;
  const isFluent = /^(?:path|route|service)/i.test(nameOf(call)) && isAnswering(node);
  const handler = call.args[call.args.indexOf(path) + 1];
  return (
    (isFluent || isHandler(handler) || call.flavor === "annotation") &&
    !/\b(?:client|fetch|axios|requests?|session)\b/.test(wordsOf(dotted(call.callee)))
  );
}

const PROBE_WORDS = "(?:health(?:z| ?check)?|readyz|livez|readiness|liveness)";
const HANDLER_NAME = new RegExp(
  `^(?:(?:new|get|api) )?${PROBE_WORDS} (?:handler|action|controller|view|servlet|endpoint|resource)$|^(?:handle|serve) ${PROBE_WORDS}$`,
);

/** Such a path may also be a page about something else, so it is cited last. */
const LIKELY_ENDPOINTS: Sign[] = [
  {
    label: "an endpoint",
    triggers: [
      "/health",
      "/_health",
      "/__health",
      "/readyz",
      "/livez",
      "/readiness",
      "/liveness",
      "heartbeat__",
      "/ready'",
      '/ready"',
    ],
    text: PROBE,
    where: isServedPath,
  },
  {
    label: "an endpoint",
    triggers: ["health"],
    path: /(?:^|\/)(?:api|routes?|controllers?|handlers?|views|endpoints?)\/(?:\w{1,20}\/){0,2}health(?:z|_?check)?(?:[_.]?controller)?\.\w{2,4}$/i,
    definesFunction: /./,
  },
  { label: "an endpoint", triggers: ["rails/health#"], text: /^rails\/health#show$/ },
  {
    label: "an endpoint",
    triggers: ['/health":', "/health':", '/healthz":', "/healthz':"],
    key: PROBE,
    where: (node) => node.kind === "field" && isHandler(node.value) && isAnswering(node),
  },
  { label: "a health method", route: /^RPC .{0,200}(?:\b|_)(?:get_?)?health(?:_?check|\/check)?$/i },
  {
    label: "an endpoint",
    route:
      /^(?:GET|HEAD|ANY) (?:\/?\{\})?(?:\/?api)?(?:\/v\d)?(?:\/(?:system|server|-))?\/[_-]{0,2}(?:ping|up|status|live)$/i,
  },
  { label: "an endpoint", triggers: ['/ping"', "/ping'", '/_ping"'], text: PING, where: isServedPath },
  {
    label: "a handler",
    triggers: ["health.", "healthz.", "healthcheck."],
    languages: ["go"],
    pattern: /\bhealth(?:z|check)?\.(?:New)?Handler/,
    reads: /^health(?:z|check)?\.(?:New)?Handler(?:Func)?$/,
  },
  {
    label: "a handler",
    triggers: ["health", "readyz", "livez", "readiness", "liveness"],
    pattern:
      /(?:health(?:z|_?check)?|(?:ready|live)z|iness|eness)_?(?:handler|action|controller|view|servlet|endpoint|resource)|(?:handle|serve)_?(?:health|read[iy]|live)/i,
    definesType: HANDLER_NAME,
    definesFunction: HANDLER_NAME,
    where: isAnswering,
  },
  {
    label: "an endpoint",
    triggers: ["health"],
    pattern: /health(?:_?check)?_?(?:route|path|endpoint|prefix)/i,
    key: /^(?:default_?)?health(?:_?check)?_?(?:route|path|endpoint|prefix)$/i,
    given: /^\/[\w/-]{0,20}health/,
    where: isAnswering,
  },
  {
    label: "an endpoint",
    triggers: ["ping", "ready", "readiness", "liveness"].flatMap((probe) => [`${probe}path`, `${probe}_path`]),
    key: /^(?:default_?)?(?:ping|ready|readiness|liveness)_?path$/i,
    given: /^\/(?:ping|read[iy]|live|health)/,
    where: isAnswering,
  },
];

/** For a server without routes that we can read. */
const WITHOUT_ROUTES: Sign[] = [
  {
    label: "an endpoint",
    triggers: ["/health"],
    path: /rout|server|urls/i,
    text: /^(?:\/\w{1,12}){0,2}\/health(?:z|check)?$/,
  },
];

const PROTOCOL_PINGS: Sign[] = [
  { label: "a ping command", triggers: ["pingCommand"], definesFunction: /^ping command$/ },
  { label: "a ping command", triggers: ["PONG"], text: /^\+?PONG\s{0,2}$/, where: (node) => !isCompared(node) },
];

const HEALTH_PATH =
  /^(?:GET )?\^?\/?(?:[\w.-]{1,30}\/){0,3}_{0,2}(?:health(?:[zy]|[-_]?check)?|readyz|livez)_{0,2}\/?\$?$/;

/** However the path is routed, the docs give it and the server's code holds it. */
const DOCUMENTED_ENDPOINT: Claim = {
  triggers: ["health", "/readyz", "/livez"],
  says: /(?:localhost|127\.0\.0\.1|GET |`)[\w:./-]{0,40}\/_?(?:health(?:z|[-_]?check)?|readyz|livez)\b(?![/.-]\w)|\b[hH]ealth(?:[ -]?check)? (?:endpoint|route)/,
  signs: [
    {
      label: "an endpoint",
      triggers: ["/health", "/_health", "/readyz", "/livez"],
      text: HEALTH_PATH,
      where: (node) => node.kind === "string" && node.value.includes("/") && isAnswering(node),
    },
  ],
};

const isAnsweredAsProbe = ({ method, handler }: Route) =>
  /^(?:GET|HEAD|ANY)$/.test(method) && /^(?:get )?health ?(?:check|z)(?: handler)?$/.test(wordsOf(nameOf(handler)));

/** PHP serves a file of the web root under its name. */
const HEALTH_PAGE = /^(?:(?:public|www|web|htdocs)\/)?(?:api\/)?health(?:z|[-_]?check)?\.php$/;

const healthPages = (project: Project, files: string[]) =>
  files.filter((path) => HEALTH_PAGE.test(path)).map((path) => project.citeLine(path));

export const health: FactDetector = {
  id: "telemetry.health",
  detect(project, surface) {
    const found = project.get(server);
    const isUnrouted = found?.routes.length === 0;
    const signs = [
      ...ENDPOINTS,
      ...(isUnrouted ? WITHOUT_ROUTES : []),
      ...(isUnrouted || found?.hasWireProtocol ? PROTOCOL_PINGS : []),
    ];
    return firstOf(
      () => searchSigns(project, surface, signs),
      () => presentIf(containerChecks(project), "a container health check"),
      () => searchSigns(project, surface, LIKELY_ENDPOINTS),
      () => presentIf(citeEach(project, found?.routes.filter(isAnsweredAsProbe) ?? [], 1), "an endpoint"),
      () => presentIf(healthPages(project, surface.files), "a page"),
      () => searchClaim(project, surface, DOCUMENTED_ENDPOINT),
    );
  },
};
