import { projectFiles } from "../files/roles.ts";
import {
  absent,
  asText,
  depthOf,
  type Evidence,
  entriesOf,
  type Fact,
  type FactDetector,
  fileNameOf,
  folderOf,
  joinPath,
  type Project,
  pick,
  present,
  unreadFile,
} from "../kit/index.ts";
import { buildsProduct, FOR_DEVELOPERS, isOnlyPushedImage } from "./containers.ts";
import { isOwnImage, ownNameTest } from "./names.ts";

const COMPOSE =
  /(?:^|\/)(?:[\w.-]{0,40}compose[\w.-]{0,40}|(?:docker-)?compose\/.{1,80}|docker-stack[\w.-]{0,20})\.ya?ml(?:\.(?:example|sample|dist))?$/i;
const NOT_A_DEPLOYMENT = /(?:^|[/._-])(?:devcontainer|github|tests?|testing|e2e|ci|bench\w{0,6})(?:$|[/._-])/i;
const WORKLOAD =
  /^kind: ["']?(?:Deployment|StatefulSet|DaemonSet|Pod|DeploymentConfig|ReplicationController|ReplicaSet|Rollout|Service)\b/m;
const STACK = /^services: ?$/m;
const IMAGE_LINE = /^[\s-]{0,40}"?(?:image|repository|image_name|container_image)"? {0,20}[:=] ?["']?([^\s"']{1,200})/;
const ONLY_VARIABLES = /^(?:\$\{?\w{1,60}\}?[/:]?){1,4}(?::[\w.-]{1,40})?$/;
const LARGEST_MANIFEST = 500_000;

/** The service of a Compose file that runs the product. */
export function composedProduct(
  project: Project,
  path: string,
  isOwn: (image: string) => boolean,
): Evidence | undefined {
  for (const [name, service] of entriesOf(pick(project.data(path, "yaml"), "services"))) {
    const image = asText(pick(service, "image"));
    if (image && isOwn(image)) return project.citeLine(path, image);
    // An image that variables name is known by the name of its service.
    if (image && ONLY_VARIABLES.test(image) && isOwn(name)) return project.citeLine(path, ` ${name}:`, image);
    const build = pick(service, "build");
    const context = asText(build) ?? asText(pick(build, "context")) ?? ".";
    const dockerfile = joinPath(folderOf(path), context, asText(pick(build, "dockerfile")) ?? "Dockerfile");
    if (build && !FOR_DEVELOPERS.test(name) && buildsProduct(project, dockerfile))
      return project.citeLine(path, ` ${name}:`, "build");
  }
  return undefined;
}

/** A Helm chart, Terraform file or Kubernetes manifest that runs the product. */
function deployedProduct(
  project: Project,
  path: string,
  isOwn: (image: string) => boolean,
  isOwnName: (name: string) => boolean,
): Fact | undefined {
  const chart = joinPath(folderOf(path), "Chart.yaml");
  const isChart = fileNameOf(path) === "values.yaml" && project.has(chart);
  const kind = isChart ? "Helm" : path.endsWith(".tf") ? "Terraform" : project.matches(path, WORKLOAD) && "Kubernetes";
  if (!kind) return undefined;
  const lines = project.text(path)?.split("\n") ?? [];
  const index = lines.findIndex((line) => isOwn(IMAGE_LINE.exec(line)?.[1] ?? ""));
  if (index !== -1) return present([project.citeLine(path, index + 1)], kind);
  const isOwnChart = isChart && isOwnName(asText(pick(project.data(chart), "name")) ?? "");
  return isOwnChart ? present([project.citeLine(chart, /^name:/)], kind) : undefined;
}

export const composition: FactDetector = {
  id: "shipping.composition",
  detect(project, surface) {
    const isOwnName = ownNameTest(project, surface);
    const isOwn = (image: string) =>
      isOwnImage(image, isOwnName) || (image.includes("/") && isOnlyPushedImage(project, surface, image));
    const files = [...project.get(projectFiles).values()]
      .filter(
        ({ path, role }) =>
          /\.(?:ya?ml|tf)\b/.test(path) && role !== "test" && role !== "vendored" && !NOT_A_DEPLOYMENT.test(path),
      )
      .map(({ path }) => path)
      .sort((a, b) => depthOf(a) - depthOf(b) || a.length - b.length);
    const composeFiles = files.filter((path) => COMPOSE.test(path));
    for (const path of composeFiles) {
      const service = composedProduct(project, path, isOwn);
      if (service) return present([service], "Compose");
    }
    for (const path of files) {
      if ((project.entry(path)?.size ?? 0) > LARGEST_MANIFEST || /locale|i18n|translation/.test(path)) continue;
      // A stack file can have any name.
      const isStack = !composeFiles.includes(path) && project.matches(path, STACK) && project.matches(path, /image:/);
      const service = isStack ? composedProduct(project, path, isOwn) : undefined;
      if (service) return present([service], "Compose");
      const workload = deployedProduct(project, path, isOwn, isOwnName);
      if (workload) return workload;
    }
    const unread = composeFiles.find((path) => project.whyUnread(path));
    if (unread) return unreadFile(project, unread);
    const [other] = composeFiles;
    return other ? absent(`${other} runs only other services`, [project.citeLine(other, "services")]) : absent();
  },
};
