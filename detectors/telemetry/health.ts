import { projectFiles } from "../files/roles.ts";
import {
  asText,
  dotted,
  type Evidence,
  entriesOf,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  pick,
  presentIf,
  wordsOf,
} from "../kit/index.ts";
import { containerFiles } from "../service/pitch.ts";
import { server } from "../service/server.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";

const ENDPOINTS: Sign[] = [
  callTo(
    "an endpoint",
    "MapHealthChecks UseHealthChecks RegisterHealthServer add_HealthServicer_to_server health_reporter middleware.Heartbeat",
  ),
  {
    label: "an endpoint",
    route:
      /^(?:GET|HEAD|ANY|RPC) (?:\/[\w.{}-]{1,40}){0,3}\/[_.]{0,2}(?:health(?:[zy]|[-_]?check|[-_]?status)?|worker[-_]health|ready?z?|readiness|live(?:z|ness)|heartbeat|(?:is)?alive)_{0,2}(?:\.json|\/\w{1,12})?$/i,
    // An administrator's page polls it.
    unless: /\/admin\/(?:alive|heartbeat)$/,
  },
  library(
    "an endpoint",
    "@nestjs/terminus @godaddy/terminus lightship github.com/heptiolabs/healthcheck github.com/alexliesenfeld/health github.com/hellofresh/health-go github.com/AppsFlyer/go-sundheit github.com/gofiber/fiber/v2/middleware/healthcheck fastify-healthcheck express-healthcheck flask_healthz fastapi_health Spatie\\Health",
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
  /^(?:GET )?(?:\/(?:api|v\d|-)){0,2}\/_{0,2}(?:health(?:[zy]|[-_]?check)?|readyz|livez|readiness|liveness)\/?$/;
const ASKS = /\b(?:client|probe|fetch|request|url|skip\w{0,3}|ignore\w?|exclude\w?|cmd|cli)\b/;

/** A probe's path that is given with its handler to a router which we can't follow, or compared with the request's. */
function isServedPath(node: Node): boolean {
  const holder = parentOf(node);
  const path = holder?.kind === "operation" && holder.operator === "+" ? holder : node;
  const call = parentOf(path);
  if (call?.kind !== "call")
    return call?.kind === "case" || (isCompared(node) && /\b(?:serve|handle|route)/.test(contextOf(node)));
  const isRegistered =
    /^(?:get|head|any|all|use|handle(?:_?func)?|(?:add|register)_?\w{0,12}|route|mount|service|path|at|map\w{0,9}|createContext)$/i.test(
      nameOf(call),
    );
  const handler = call.args[call.args.indexOf(path) + 1];
  const isHandler = handler !== undefined && !["object", "field", "string", "literal"].includes(handler.kind);
  return isRegistered && (isHandler || call.flavor === "annotation") && !ASKS.test(wordsOf(dotted(call.callee)));
}

/** Such a path may also be a page about something else, so it is cited last. */
const LIKELY_ENDPOINTS: Sign[] = [
  {
    label: "an endpoint",
    triggers: ["/health", "/_health", "/readyz", "/livez", "/readiness", "/liveness"],
    text: PROBE,
    where: isServedPath,
  },
  {
    label: "an endpoint",
    triggers: ["health"],
    path: /(?:^|\/)(?:api|routes?|controllers?)\/(?:\w{1,20}\/){0,2}health(?:_?check)?(?:_?controller)?\.\w{2,4}$/i,
    definesFunction: /./,
  },
  { label: "a health method", route: /^RPC .{0,200}(?:\b|_)(?:get_?)?health(?:_?check|\/check)?$/i },
  {
    label: "an endpoint",
    route:
      /^(?:GET|HEAD|ANY) (?:\/?\{\})?(?:\/api)?(?:\/v\d)?(?:\/(?:system|server|-))?\/[_-]{0,2}(?:ping|up|status|live)$/i,
  },
];

const DOCKER_HEALTHCHECK = /^ {0,8}HEALTHCHECK\b(?! {1,9}NONE)/m;
const KUBERNETES_PROBE = /^[ \t]{0,40}(?:liveness|readiness)Probe:/m;
const DEPLOYMENT_FOLDER = /(?:^|\/)(?:k8s|kubernetes|helm|charts?|deploy\w{0,5}|manifests)\/.{0,200}\.ya?ml$/;
const BACKING_SERVICE = /postgres|mysql|maria|redis|mongo|rabbit|elastic|minio|\bdb\b/i;

function containerChecks(project: Project): Evidence[] {
  const name = project.name.split("/").at(-1)?.split("+").at(-1)?.toLowerCase() ?? "";
  const inCompose = (path: string) =>
    entriesOf(pick(project.data(path), "services"))
      .filter(
        ([, one]) =>
          pick(one, "healthcheck", "test") && (pick(one, "build") || asText(pick(one, "image"))?.includes(name)),
      )
      .map(([key]) => project.citeLine(path, `${key}:`, "healthcheck"));
  const matching = (path: string, pattern: RegExp) =>
    pattern.test(project.text(path) ?? "") ? [project.citeLine(path, pattern)] : [];
  const manifests = [...project.get(projectFiles).values()].filter(
    ({ path, role }) =>
      DEPLOYMENT_FOLDER.test(path) && !BACKING_SERVICE.test(path) && role !== "test" && role !== "vendored",
  );
  return [
    ...project
      .get(containerFiles)
      .flatMap((path) =>
        /\.ya?ml$/.test(path)
          ? project.mentions(path, ["healthcheck"])
            ? inCompose(path)
            : []
          : matching(path, DOCKER_HEALTHCHECK),
      ),
    ...manifests.flatMap(({ path }) => matching(path, KUBERNETES_PROBE)),
  ];
}

/** For a server without routes that we can read. */
const WITHOUT_ROUTES: Sign[] = [
  {
    label: "an endpoint",
    triggers: ["/health"],
    path: /rout|server|urls/i,
    text: /^(?:\/\w{1,12}){0,2}\/health(?:z|check)?$/,
  },
  { label: "a ping command", triggers: ["pingCommand"], definesFunction: /^ping command$/ },
  { label: "a ping command", triggers: ["PONG"], text: /^\+?PONG\s{0,2}$/, where: (node) => !isCompared(node) },
];

const HEALTH_PATH =
  /^(?:GET )?\^?\/?(?:[\w.-]{1,30}\/){0,3}_{0,2}(?:health(?:[zy]|[-_]?check)?|readyz|livez)_{0,2}\/?\$?$/;

/** However the path is routed, the docs give it and the server's code holds it. */
const DOCUMENTED_ENDPOINT: Claim = {
  triggers: ["/health", "/_health", "/readyz", "/livez"],
  says: /(?:localhost|127\.0\.0\.1|GET |`)[\w:./-]{0,40}\/_?(?:health(?:z|[-_]?check)?|readyz|livez)\b(?![/.-]\w)/,
  signs: [
    {
      label: "an endpoint",
      triggers: ["/health", "/_health", "/readyz", "/livez"],
      text: HEALTH_PATH,
      where: (node) =>
        node.kind === "string" &&
        node.value.includes("/") &&
        !ASKS.test(contextOf(node)) &&
        !/\b(?:upstreams?|proxy|backends?)\b/.test(contextOf(node)),
    },
  ],
};

export const health: FactDetector = {
  id: "telemetry.health",
  detect: (project, surface) =>
    firstOf(
      () =>
        searchSigns(
          project,
          surface,
          project.get(server)?.routes.length === 0 ? [...ENDPOINTS, ...WITHOUT_ROUTES] : ENDPOINTS,
        ),
      () => presentIf(containerChecks(project), "a container health check"),
      () => searchSigns(project, surface, LIKELY_ENDPOINTS),
      () => searchClaim(project, surface, DOCUMENTED_ENDPOINT),
    ),
};
