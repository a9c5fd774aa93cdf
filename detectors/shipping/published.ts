import type { CiAction } from "../ci/pipeline.ts";
import {
  absent,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  type Project,
  presentIf,
  type Surface,
} from "../kit/index.ts";
import { importsInDocs } from "../library/imports-in-docs.ts";
import type { Ecosystem } from "../packages/package.ts";
import { operandsOf } from "../tasks/script.ts";
import { documentedDependency, documentedInstall } from "./installs.ts";
import { ownNameTest, packageBehind } from "./names.ts";
import { type Declaration, declared, doneInCi, scripted } from "./sources.ts";

interface Registry {
  command: RegExp;
  action?: RegExp;
  configuration?: Declaration[];
}

export const GORELEASER = /(?:^|\/)\.?goreleaser[\w.-]{0,20}\.ya?ml$/;
export const GORELEASER_BUILDS: Declaration = [GORELEASER, /^(?:builds?|archives|includes):/];

const HOSTED_MODULE = /^(?!example\.)[\w-]+\.[\w.-]+\//;

const JVM: Registry = {
  command:
    /^mvn .{0,300}(?:\bdeploy\b|release:perform)|^gradle .{0,300}(?:\bpublish(?!\w{0,40}Local)|ToSonatype|uploadArchives|jreleaser)|^jreleaser /,
  action: /action-maven-publish|^jreleaser\//,
  configuration: [
    [/(?:^|\/)pom\.xml$/, /central-publishing-maven-plugin|nexus-staging-maven-plugin/],
    [
      /\.gradle(?:\.kts)?$/,
      /publishToMavenCentral|nexusPublishing|com\.vanniktech\.maven\.publish|oss\.sonatype\.org\/service/,
    ],
  ],
};

const REGISTRIES: Partial<Record<Ecosystem, Registry>> = {
  npm: {
    command:
      /^(?:npm|pnpm|yarn|bun|lerna|changeset|jsr|deno|rush)(?: \S{1,60}){0,4} publish\b|^(?:semantic-release|release-it|np|clean-publish)\b|^nx release|^auto shipit/,
    action: /npm-publish|semantic-release-action|^npm$/,
    configuration: [[/^(?:\.releaserc[\w.]{0,6}|release\.config\.[cm]?js)$/, /@semantic-release\/npm/]],
  },
  python: {
    command:
      /^twine upload|^(?:uv|poetry|hatch|flit|pdm|rye|maturin) (?:publish|upload)|^python setup\.py .{0,80}upload/,
    action: /pypi-publish|poetry-publish|^pypi$/,
  },
  cargo: {
    command: /^cargo (?:\+\S{1,30} )?(?:publish|release|smart-release|(?:workspaces|ws) publish)|^release-plz release/,
    action: /publish-crates|release-plz|^cargo$/,
  },
  ruby: { command: /^gem push|^rake (?:\S{1,40} )?release\b/, action: /release-gem|publish-(?:ruby)?gems?|^rubygems$/ },
  dotnet: { command: /^(?:dotnet )?nuget push/, action: /publish-nuget|nuget-push|^nuget$/ },
  swift: { command: /^pod trunk push|^swift package-registry publish/ },
  native: { command: /^conan upload/ },
  maven: JVM,
  gradle: JVM,
};

const UPLOADS_ASSETS =
  /^(?:goreleaser(?: release| -|$)|gh release upload|glab release upload|ghr |github-release upload|hub release (?:create|edit) .{0,200}(?:-a|--attach)|(?:cargo[- ])?dist host|jreleaser (?:full-)?release|electron-forge publish|electron-builder .{0,200}(?:--publish|-p)[ =](?:always|onTag)|vpk upload)/;
const UPLOADING_ACTION =
  /upload-release-(?:asset|action)|upload-(?:rust-binary|assets?|to-release|to-github-release)|go-release-action|rust-build\.action|action-electron-builder|^tauri-apps\/tauri-action|slsa-github-generator.{0,40}builder_go/;
const PUSHES_AN_IMAGE = /^(?:docker|podman|buildah) (?:(?:image |manifest )?push |buildx .{0,600}--push\b)/;
const BUILDS_AN_IMAGE = /^docker\/(?:build-push|bake)-action$/;
const TO_A_PACKAGE_MANAGER =
  /^(?:snapcraft (?:upload|push)|choco push|wingetcreate |komac |brew bump-|dput |copr-cli build)/;
const PACKAGE_MANAGER_ACTION =
  /^snapcore\/action-publish|winget-releaser|homebrew-(?:bump|releaser)|bump-homebrew|deploy-aur|flat-manager/;
const FILE_INPUTS = ["files", "file", "artifacts", "assets", "file_glob", "asset_paths", "artifact"];
const RELEASE_VALUED = [
  "-t",
  "--title",
  "-n",
  "--notes",
  "-F",
  "--notes-file",
  "--target",
  "-R",
  "--repo",
  "--discussion-category",
];

/** CI attaches built files to a release. */
export function releaseAssets(project: Project): Fact {
  const hasFiles = ({ name, inputs }: CiAction) =>
    name.includes("release") && FILE_INPUTS.some((input) => inputs.has(input));
  return doneInCi(project, {
    command: ({ text, args }) =>
      UPLOADS_ASSETS.test(text) ||
      (text.startsWith("gh release create") && operandsOf(args, RELEASE_VALUED).length > 3),
    action: (action) => UPLOADING_ACTION.test(action.name) || hasFiles(action),
  });
}

export function packageManagerRelease(project: Project): Fact {
  return doneInCi(project, {
    command: ({ text }) => TO_A_PACKAGE_MANAGER.test(text),
    action: ({ name }) => PACKAGE_MANAGER_ACTION.test(name),
  });
}

export const isToldToPush = ({ inputs }: CiAction) => (inputs.get("push") ?? "false") !== "false";

/** CI pushes an image, and the repository defines one that starts the product. */
function pushedImage(project: Project, surface: Surface): Fact {
  if (project.fact("shipping.container-image", surface).state !== "present") return absent();
  return doneInCi(project, {
    command: ({ text }) => PUSHES_AN_IMAGE.test(text),
    action: (action) =>
      action.name.endsWith("push-to-registry") || (BUILDS_AN_IMAGE.test(action.name) && isToldToPush(action)),
  });
}

/** A compiled command is often wrapped in a package of its own name for another language's registry. */
function toAnyRegistry(project: Project, surface: Surface): Fact {
  const isOwn = ownNameTest(project, surface);
  const publishes = (text: string) => Object.values(REGISTRIES).some(({ command }) => command.test(text));
  return doneInCi(project, { command: ({ text, folder }) => publishes(text) && isOwn(fileNameOf(folder)) });
}

export const published: FactDetector = {
  id: "shipping.published",
  detect(project, surface) {
    const main = packageBehind(project, surface);
    const registry = main && REGISTRIES[main.ecosystem];
    const toRegistry = () =>
      registry
        ? doneInCi(project, {
            command: ({ text }) => registry.command.test(text),
            action: ({ name }) => registry.action?.test(name) ?? false,
          })
        : absent();
    const configured = () => declared(project, registry?.configuration ?? []);
    if (surface.kind === "library") {
      return firstOf(
        () => documentedInstall(project, surface, main?.ecosystem === "native" ? ["registry", "system"] : ["registry"]),
        toRegistry,
        () => documentedDependency(project, surface),
        configured,
        // Go has no registry: the toolchain fetches a module by the name that a program imports.
        () => presentIf(main?.ecosystem === "go" && HOSTED_MODULE.test(main.name) ? importsInDocs(project, main) : []),
      );
    }
    return firstOf(
      () => documentedInstall(project, surface, ["registry", "system"]),
      toRegistry,
      () => releaseAssets(project),
      () => packageManagerRelease(project),
      () => documentedInstall(project, surface, ["image"]),
      () => declared(project, [GORELEASER_BUILDS]),
      configured,
      () => pushedImage(project, surface),
      () => toAnyRegistry(project, surface),
      () => (registry ? scripted(project, ["publish", "upload", " push"], registry.command) : absent()),
    );
  },
};
