import { hasGrammar, interpreterOf } from "../../files/languages.ts";
import { filesIn, filesUnder } from "../../files/tree.ts";
import { fileNameOf, folderOf, joinPath, type Project } from "../../kit/index.ts";
import type { Package } from "../package.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";
import { packageName } from "./swift.ts";

const XCODE_TARGET =
  /\bname = "?([^";\n]{1,200})"?;[^{}]{0,2000}?productType = "com\.apple\.product-type\.(application|tool|framework)"/g;

/** An empty app that only exists for tests to run in. */
const TEST_HOST = /Tests?[-_ ]?(?:Host|Runner)(?![a-z])/;

const BUNDLED_SCRIPT = /\/(?:Resources|SharedSupport)\/(?:bin\/)?([a-z][\w-]{0,40})$/;

export const xcode: ManifestReader = {
  files: [/^project\.pbxproj$/],
  read(project, manifest) {
    const bundle = folderOf(manifest);
    const root = folderOf(bundle);
    const resolved = `${bundle}/project.xcworkspace/xcshareddata/swiftpm/Package.resolved`;
    const found: Package = { ...emptyPackage(project, "swift", manifest, ["Podfile.lock", "Cartfile.resolved"]), root };
    found.name = fileNameOf(bundle).replace(/\.xcodeproj$/, "");
    found.lockfile = firstFile(project, [resolved]) ?? found.lockfile;
    const text = project.text(manifest);
    if (text === undefined) return { ...found, unread: manifest };
    for (const [line, url = ""] of text.matchAll(/repositoryURL = "([^"\n]{1,300})"/g)) {
      found.dependencies.push(
        dependency(packageName(url), "runtime", undefined, () => project.citeLine(manifest, line)),
      );
    }
    for (const [, name = "", type] of text.matchAll(XCODE_TARGET)) {
      if (type === "framework" || (type === "application" && TEST_HOST.test(name))) continue;
      const evidence = project.citeLine(manifest, "Begin PBXNativeTarget", `/* ${name} */ = {`, "productType");
      const folder = targetFolder(project, root, name);
      // An app takes in the project's frameworks, wherever they are.
      const sources = type === "tool" ? folder : [...folder, root];
      found.commands.push({ name, kind: type === "tool" ? "command" : "gui", sources, evidence });
    }
    if (found.commands.some(({ kind }) => kind === "gui")) found.commands.push(...bundledScripts(project, root, text));
    const podspec = filesIn(project, root).find((path) => path.endsWith(".podspec"));
    // Beside a Swift package, a project without an app only builds the same library.
    const swiftManifest = joinPath(root, "Package.swift");
    const isPrebuilt =
      project.mentions(swiftManifest, [".binaryTarget("]) && !project.mentions(swiftManifest, [".target("]);
    if (project.has(swiftManifest) && !isPrebuilt && (podspec || found.commands.length === 0)) return undefined;
    // So does one in a folder that the top package takes its targets from.
    if (found.commands.length === 0 && project.mentions("Package.swift", [`path: "${root}/`])) return undefined;
    found.isApplication = !podspec && found.commands.some(({ kind }) => kind === "gui");
    found.isPrivate = !podspec;
    if (podspec) found.importable = found.installable = found.forRegistry = project.citeLine(podspec, ".name");
    return found;
  },
};

/** A script without an ending among an app's resources is a command that users link onto their path. */
function bundledScripts(project: Project, root: string, xcodeProject: string): Package["commands"] {
  return filesUnder(project, root).flatMap((path) => {
    const name = BUNDLED_SCRIPT.exec(path)?.[1];
    if (!name || !xcodeProject.includes(name) || !hasGrammar(interpreterOf(project, path) ?? "shell")) return [];
    return { name, kind: "command", path, sources: [path], isBundled: true, evidence: project.citeLine(path) };
  });
}

function targetFolder(project: Project, root: string, name: string): string[] {
  const ending = `/${name.toLowerCase()}`;
  const file = filesUnder(project, root).find((path) => `/${folderOf(path).toLowerCase()}`.endsWith(ending));
  return file ? [folderOf(file)] : [];
}
