import { ciFiles, pipelineOf } from "../ci/commands.ts";
import type { CiAction } from "../ci/pipeline.ts";
import { searchDocs } from "../docs/search.ts";
import { repositoryName } from "../files/repository-name.ts";
import {
  absent,
  type Evidence,
  type FactDetector,
  fileNameOf,
  firstOf,
  joinPath,
  type Model,
  type Project,
  presentIf,
  type Surface,
} from "../kit/index.ts";
import { documentedInstall } from "./installs.ts";
import { isOwnImage, ownNameTest, packageBehind, programBehind, withoutTag } from "./names.ts";
import { GORELEASER, isToldToPush } from "./published.ts";
import { type Declaration, declared, doneInCi, ownFiles } from "./sources.ts";

const DOCKERFILE =
  /(?:^|\/)(?:(?:Docker|Container)file(?:[._-][\w.-]{1,40})?|[\w.-]{1,60}\.(?:docker|container)file)$/i;
export const FOR_DEVELOPERS =
  /(?:^|[/._-])(?:devcontainer|gitpod|dev|devel|develop|development|tests?|testing|e2e|ci|circleci|lint|docs?|website|builder|buildenv|cross|fuzz\w{0,8}|clusterfuzzlite|bench\w{0,6}|dockerignore|templates?|codespaces?)(?:$|[/._-])/i;
const STARTS = /^\s*(?:ENTRYPOINT|CMD)\s(?!\s*curl|\s*wget)(.{0,400})/i;
const STARTS_A_TOOL =
  /^[\s["]{0,8}(?:\/(?:usr\/)?bin\/)?(?:(?:ba|z)?sh[\s"\]]{0,8}$|make\b|sleep\b|tail\b|pytest|tox\b)/;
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
  const start = lines.findLastIndex((line) => {
    const command = STARTS.exec(line)?.[1];
    return command !== undefined && !STARTS_A_TOOL.test(command) && !STARTS_TESTS.test(command);
  });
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

/** The file is the project's own, isn't named for developers, and starts the product. */
export function buildsProduct(project: Project, path: string): boolean {
  const isOwn = project.get(ownDockerfiles).includes(path) || project.get(ownFiles).includes(path);
  const surface = project.surface("service") ?? project.surface("all");
  return isOwn && !FOR_DEVELOPERS.test(path) && startOf(project, path, surface) !== undefined;
}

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
      (action) =>
        action.name === "docker/metadata-action" ||
        (action.name === "docker/build-push-action" && isToldToPush(action)),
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
export function isOnlyPushedImage(project: Project, surface: Surface, reference: string): boolean {
  const shortName = (image: string) => withoutTag(image).split("/").slice(-2).join("/");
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
