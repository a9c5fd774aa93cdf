import { projectFiles } from "../files/roles.ts";
import {
  asText,
  type Evidence,
  entriesOf,
  type FactDetector,
  firstOf,
  type Project,
  parentOf,
  pick,
  presentIf,
} from "../kit/index.ts";
import { containerFiles } from "../service/pitch.ts";
import { server } from "../service/server.ts";
import { isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";

const ENDPOINTS: Sign[] = [
  callTo(
    "an endpoint",
    "MapHealthChecks UseHealthChecks RegisterHealthServer add_HealthServicer_to_server health_reporter middleware.Heartbeat",
  ),
  {
    label: "an endpoint",
    route:
      /^(?:GET|HEAD|ANY|RPC) (?:\/[\w.{}-]{1,40}){0,3}\/[_.]{0,2}(?:health(?:[zy]|[-_]?check)?|ready?z?|readiness|live(?:z|ness)|heartbeat|(?:is)?alive)_{0,2}(?:\.json|\/\w{1,12})?$/i,
  },
  library(
    "an endpoint",
    "@nestjs/terminus @godaddy/terminus lightship github.com/heptiolabs/healthcheck github.com/alexliesenfeld/health",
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

/** Such a path may also be a page about something else, so it is cited last. */
const LIKELY_ENDPOINTS: Sign[] = [
  {
    label: "an endpoint",
    route: /^(?:GET|HEAD|ANY) (?:\/api)?(?:\/v\d)?(?:\/(?:system|server|-))?\/_?(?:ping|up|status|live)$/i,
  },
];

const DOCKER_HEALTHCHECK = /^HEALTHCHECK (?!NONE)/m;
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
    ),
};
