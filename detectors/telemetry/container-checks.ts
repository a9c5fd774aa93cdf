// The health checks that a container, an orchestrator or a hosting platform runs on the product.
import { repositoryName } from "../files/repository-name.ts";
import { projectFiles } from "../files/roles.ts";
import { asText, type Evidence, entriesOf, type Project, pick, squeezed } from "../kit/index.ts";
import { containerFiles } from "../service/packaging.ts";

const DOCKER_HEALTHCHECK = /^ {0,8}HEALTHCHECK\b(?! {1,9}NONE)/m;
const KUBERNETES_PROBE = /^[ \t]{0,40}(?:liveness|readiness)Probe:/m;
const DEPLOYMENT_FOLDER = /(?:^|\/)(?:k8s|kubernetes|helm|charts?|deploy\w{0,5}|manifests)\/.{0,200}\.ya?ml$/;
const BACKING_SERVICE = /postgres|mysql|maria|redis|mongo|rabbit|elastic|minio|\bdb\b/i;

const COMPOSE_TEMPLATE = /^(?:docker-)?compose\.ya?ml\.(?:example|sample|dist|template)$/;
/** Hosting platforms, and how each is told what to poll. */
const PLATFORM_FILE = /^(?:fly\.toml|render\.yaml|railway\.(?:json|toml)|CloudronManifest\.json)$/;
const PLATFORM_CHECK = /^ {0,9}(?:\[\[(?:http_service\.checks|services\.http_checks)\]\]|"?health[cC]heckPath\b)/m;

export function containerChecks(project: Project): Evidence[] {
  const name = squeezed(repositoryName(project));
  const isProduct = (one: unknown) => pick(one, "build") || squeezed(asText(pick(one, "image")) ?? "").includes(name);
  const inCompose = (path: string) =>
    entriesOf(pick(project.mentions(path, ["healthcheck"]) ? project.data(path, "yaml") : undefined, "services"))
      .filter(
        ([key, one]) =>
          pick(one, "healthcheck", "test") && isProduct(one) && !BACKING_SERVICE.test(key.replace(name, "")),
      )
      .map(([key]) => project.citeLine(path, `${key}:`, "healthcheck"));
  const matching = (path: string, pattern: RegExp) =>
    project.matches(path, pattern) ? [project.citeLine(path, pattern)] : [];
  const manifests = [...project.get(projectFiles).values()].filter(
    ({ path, role }) =>
      DEPLOYMENT_FOLDER.test(path) && !BACKING_SERVICE.test(path) && role !== "test" && role !== "vendored",
  );
  return [
    ...project
      .get(containerFiles)
      .flatMap((path) => (/\.ya?ml$/.test(path) ? inCompose(path) : matching(path, DOCKER_HEALTHCHECK))),
    ...project.paths.filter((path) => COMPOSE_TEMPLATE.test(path)).flatMap(inCompose),
    ...project.paths.filter((path) => PLATFORM_FILE.test(path)).flatMap((path) => matching(path, PLATFORM_CHECK)),
    ...manifests.flatMap(({ path }) => matching(path, KUBERNETES_PROBE)),
  ];
}
