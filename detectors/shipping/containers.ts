import { ciFiles, pipelineOf } from "../ci/commands.ts";
import type { CiAction } from "../ci/pipeline.ts";
import { searchDocs } from "../docs/search.ts";
import { projectFiles } from "../files/roles.ts";
import {
  absent,
  asText,
  type Evidence,
  entriesOf,
  type FactDetector,
  fileNameOf,
  firstOf,
  folderOf,
  joinPath,
  type Model,
  type Project,
  pick,
  present,
  presentIf,
  type Surface,
  unreadFile,
} from "../kit/index.ts";
import { repositoryName } from "../packages/readers/reader.ts";
import { documentedInstall } from "./installs.ts";
import { isOwnImage, ownNameTest, packageBehind, programBehind } from "./names.ts";
import { GORELEASER } from "./published.ts";
import { type Declaration, declared, doneInCi, lineMatching, ownFiles } from "./sources.ts";

const DOCKERFILE =
  /(?:^|\/)(?:(?:Docker|Container)file(?:[._-][\w.-]{1,40})?|[\w.-]{1,60}\.(?:docker|container)file)$/i;
const FOR_DEVELOPERS =
  /(?:^|[/._-])(?:devcontainer|gitpod|dev|devel|develop|development|tests?|testing|e2e|ci|circleci|lint|docs?|website|builder|buildenv|cross|fuzz\w{0,8}|clusterfuzzlite|bench\w{0,6}|dockerignore|templates?|codespaces?)(?:$|[/._-])/i;
const STARTS = /^\s*(?:ENTRYPOINT|CMD)\s(?!\s*curl|\s*wget)(.{0,400})/i;
const ONLY_A_SHELL =
  /^[\s["]{0,8}(?:\/(?:usr\/)?bin\/)?(?:(?:ba|z)?sh[\s"\]]{0,8}$|make\b|sleep\b|tail\b|pytest|tox\b)|[" ](?:tests?|spec)[/"]/;
const STARTS_TESTS = /[" ](?:tests?|spec)[/"]/;
/** A command that builds or tests the product, or starts a site about the product. */
const STARTS_SOMETHING_ELSE =
  /(?:^|[\s"/._-])(?:(?:(?:run[-_]?)?tests?|build|verify|lint)\.(?:sh|py)|(?:npm|yarn|pnpm|go|cargo|dotnet)[", ]+test|phpunit|rspec|playground|mkdocs|docusaurus|jekyll|storybook|sphinx-\w+)(?:$|[\s".])/i;
const SERVES =
  /^expose |^from .{0,80}(?:php.{0,30}(?:apache|fpm)|frankenphp|tomcat|jetty|wildfly|lambda|passenger|uwsgi|unit:)/m;
const COPIES = /^[ \t]*(?:copy|add) /m;
const COPIES_ITS_FOLDER = /^[ \t]*(?:copy|add) (?:--\S{1,80} ){0,3}\.\/? /m;
const BUILDS_AN_IMAGE =
  /^(?:ko (?:build|publish|apply|resolve)|pack build|nixpacks build)\b|\b(?:bootBuildImage|spring-boot:build-image|jib:\w{1,12}|jibDockerBuild|PublishContainer|publishImageToLocalRegistry)\b|^(?:\.\/)?gradlew? (?:\S{0,80}:)?(?:buildImage|publishImage|dockerBuild(?:Native)?)(?: |$)/;
const IMAGE_CONFIGURATION: Declaration[] = [
  [/(?:^|\/)pom\.xml$/, /jib-maven-plugin|<goal>build-image|quarkus-container-image/],
  [/\.gradle(?:\.kts)?$/, /com\.google\.cloud\.tools\.jib|bootBuildImage/],
  [/(?:^|\/)\.ko\.ya?ml$/],
  [GORELEASER, /^(?:kos|dockers(?:_v2)?):/],
  [/^project\.toml$/, /buildpacks/],
  [/\.csproj$/, /<(?:ContainerRepository|EnableSdkContainerSupport)>/],
  [/\.nix$/, /dockerTools\.(?:build|stream)\w{0,10}Image/],
];

/** The line where a Dockerfile starts the product. One that only sets up tools has none. */
function startOf(project: Project, path: string, surface: Surface): Evidence | undefined {
  const lines = project.text(path)?.split("\n") ?? [];
  const start = lines.findLastIndex((line) => STARTS.test(line) && !ONLY_A_SHELL.test(STARTS.exec(line)?.[1] ?? ""));
  const instructions = lines
    .filter((line) => !line.trimStart().startsWith("#"))
    .join("\n")
    .toLowerCase();
  const names = [
    surface.name,
    repositoryName(project),
    packageBehind(project, surface)?.name,
    programBehind(project, surface)?.entry.path,
  ];
  const copies = COPIES.test(instructions);
  const holdsIt =
    names.some((name) => name && instructions.includes(name.toLowerCase())) || (copies && !path.includes("/"));
  const isServer = project.surface("service") !== undefined;
  if (start !== -1) {
    const other = STARTS_SOMETHING_ELSE.exec(lines[start] ?? "")?.[0].replace(/\W/g, "");
    if (other && !names.some((name) => name?.toLowerCase().includes(other.toLowerCase()))) return undefined;
    return holdsIt || (isServer && COPIES_ITS_FOLDER.test(instructions))
      ? project.citeLine(path, start + 1)
      : undefined;
  }
  if (lines.some((line) => STARTS.test(line) && STARTS_TESTS.test(line))) return undefined;
  // Without a command of its own, the base image serves it, or the caller names the program.
  const offersIt = isServer
    ? copies && holdsIt && SERVES.test(instructions)
    : instructions.includes(`/bin/${surface.name.toLowerCase()}`);
  return offersIt ? project.citeLine(path, /^FROM/i) : undefined;
}

/** Projects mark a Dockerfile at the root as vendored only to keep it out of their language statistics. */
const ownDockerfiles: Model<string[]> = (project) =>
  [...new Set([...project.paths.filter((path) => !path.includes("/")), ...project.get(ownFiles)])].filter((path) =>
    DOCKERFILE.test(path),
  );

/** A push usually takes its tags from the metadata step before it. */
function withImageNames(actions: CiAction[]): CiAction[] {
  let images: string | undefined;
  return actions.map((action) => {
    if (action.name === "docker/metadata-action") images = action.inputs.get("images");
    const takesThem = images !== undefined && action.inputs.get("tags")?.includes("outputs.tags");
    return takesThem ? { ...action, inputs: new Map([...action.inputs, ["images", images ?? ""]]) } : action;
  });
}

/** The steps of CI that build an image and push it. */
const imagePushes: Model<CiAction[]> = (project) =>
  project
    .get(ciFiles)
    .filter((path) => project.mentions(path, ["docker/build-push-action", "docker/metadata-action"]))
    .flatMap((path) => withImageNames(pipelineOf(project, path).actions))
    .filter(
      ({ name, inputs }) =>
        name === "docker/metadata-action" ||
        (name === "docker/build-push-action" && (inputs.get("push") ?? "false") !== "false"),
    );

const imagesOf = ({ inputs }: CiAction) =>
  (inputs.get("images") ?? inputs.get("tags") ?? "").split(/[\s,]+/).map((image) => image.replace(/^name=|:.*/g, ""));

/** Whatever its folder is called, and even if it is named for CI, CI pushes its image under the product's name. */
function isPushedAsProduct(project: Project, surface: Surface, path: string): boolean {
  const isOwnName = ownNameTest(project, surface);
  return (
    !FOR_DEVELOPERS.test(fileNameOf(path).replace(/[._-]ci$/, "")) &&
    project
      .get(imagePushes)
      .some(
        (push) =>
          joinPath(push.inputs.get("file") ?? "") === path &&
          imagesOf(push).some((image) => isOwnImage(image, isOwnName)),
      )
  );
}

/** An image with another name than the product's is still its own when it is the only one that CI pushes. */
function isOnlyPushedImage(project: Project, surface: Surface, reference: string): boolean {
  const shortName = (image: string) =>
    image
      .replace(/[:@][^/]{0,200}$/, "")
      .split("/")
      .slice(-2)
      .join("/");
  const pushed = new Set(
    project
      .get(imagePushes)
      .flatMap(imagesOf)
      .filter((image) => image.includes("/"))
      .map(shortName),
  );
  return (
    pushed.size === 1 &&
    pushed.has(shortName(reference)) &&
    project.fact("shipping.container-image", surface).state === "present"
  );
}

export const containerImage: FactDetector = {
  id: "shipping.container-image",
  detect(project, surface) {
    const all = project.get(ownDockerfiles);
    const dockerfiles = all.filter((path) => !FOR_DEVELOPERS.test(path));
    const starts = (paths: string[]) =>
      presentIf(paths.flatMap((path) => startOf(project, path, surface) ?? []).slice(0, 2));
    return firstOf(
      () => starts(dockerfiles),
      () => starts(all.filter((path) => !dockerfiles.includes(path) && isPushedAsProduct(project, surface, path))),
      () => declared(project, IMAGE_CONFIGURATION),
      () => doneInCi(project, { command: ({ text }) => BUILDS_AN_IMAGE.test(text) }),
      () =>
        searchDocs(project, {
          triggers: [
            "bootBuildImage",
            "build-image",
            "pack build",
            "ko build",
            "PublishContainer",
            "publishImage",
            "buildImage",
            "dockerBuild",
          ],
          find: (doc) =>
            doc
              .commandsMatching(/build|Publish|jib|ko /i)
              .filter(({ text }) => BUILDS_AN_IMAGE.test(text))
              .map(({ line }) => line),
        }),
      // A command ships as an image wherever that is defined.
      () => (surface.kind === "cli" ? documentedInstall(project, surface, ["image"]) : absent()),
      () =>
        dockerfiles[0] ? absent(`${dockerfiles[0]} does not start it`, [project.citeLine(dockerfiles[0])]) : absent(),
    );
  },
};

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
    const surface = project.surface("service") ?? project.surface("all");
    const buildsIt = build && !FOR_DEVELOPERS.test(name) && project.has(dockerfile) && !FOR_DEVELOPERS.test(dockerfile);
    if (
      buildsIt &&
      (project.get(ownDockerfiles).includes(dockerfile) || project.get(ownFiles).includes(dockerfile)) &&
      startOf(project, dockerfile, surface)
    ) {
      return project.citeLine(path, ` ${name}:`, "build");
    }
  }
  return undefined;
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
      .sort((a, b) => a.split("/").length - b.split("/").length || a.length - b.length);
    const composeFiles = files.filter((path) => COMPOSE.test(path));
    for (const path of composeFiles) {
      const service = composedProduct(project, path, isOwn);
      if (service) return present([service], "Compose");
    }
    for (const path of files) {
      if ((project.entry(path)?.size ?? 0) > LARGEST_MANIFEST || /locale|i18n|translation/.test(path)) continue;
      const text = project.text(path) ?? "";
      // A stack file can have any name.
      const isStack = !composeFiles.includes(path) && STACK.test(text) && text.includes("image:");
      const service = isStack ? composedProduct(project, path, isOwn) : undefined;
      if (service) return present([service], "Compose");
      const isChart = fileNameOf(path) === "values.yaml" && project.has(joinPath(folderOf(path), "Chart.yaml"));
      const kind = isChart ? "Helm" : path.endsWith(".tf") ? "Terraform" : WORKLOAD.test(text) && "Kubernetes";
      const line = kind ? text.split("\n").findIndex((one) => isOwn(IMAGE_LINE.exec(one)?.[1] ?? "")) : -1;
      if (kind && line !== -1) return present([project.citeLine(path, line + 1)], kind);
      const chart = joinPath(folderOf(path), "Chart.yaml");
      if (isChart && isOwnName(asText(pick(project.data(chart), "name")) ?? "")) {
        return present([project.citeLine(chart, lineMatching(project, chart, /^name:/) ?? 1)], "Helm");
      }
    }
    const unread = composeFiles.find((path) => project.whyUnread(path));
    if (unread) return unreadFile(project, unread);
    const [other] = composeFiles;
    return other ? absent(`${other} runs only other services`, [project.citeLine(other, "services")]) : absent();
  },
};
