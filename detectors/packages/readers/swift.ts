import { hasGrammar, interpreterOf } from "../../files/languages.ts";
import { filesIn, filesUnder } from "../../files/tree.ts";
import {
  type CallNode,
  fieldOf,
  fileNameOf,
  folderOf,
  joinPath,
  nameOf,
  type Project,
  within,
} from "../../kit/index.ts";
import type { Package } from "../package.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";

const textsAt = (call: CallNode | undefined, ...names: string[]) =>
  within((call && fieldOf(call, ...names)) ?? [], "string").map(({ value }) => value);
const packageName = (url: string) => fileNameOf(url).replace(/\.git$/, "");

export const swiftPackage: ManifestReader = {
  files: [/^Package\.swift$/],
  read(project, manifest) {
    const found = emptyPackage(project, "swift", manifest, ["Package.resolved"]);
    const calls = project.code(manifest)?.all("call") ?? [];
    const called = (...names: string[]) => calls.filter((call) => names.includes(nameOf(call)));
    const [declaration] = called("Package");
    if (!declaration) return { ...found, unread: manifest };
    found.name = textsAt(declaration, "name")[0] ?? found.name;
    found.installable = project.cite(declaration);
    for (const call of called("package")) {
      const [[url], [path]] = [textsAt(call, "url"), textsAt(call, "path")];
      const kind = /plugin|swiftlint|swiftformat|quick|nimble|testing|benchmark/i.test(packageName(url ?? ""))
        ? "development"
        : "runtime";
      if (url)
        found.dependencies.push(
          dependency(packageName(url), kind, textsAt(call, "exact", "from")[0], () => project.cite(call)),
        );
      if (path) found.references.push(joinPath(found.root, path));
    }
    found.features = called("trait").map((call) => ({
      name: textsAt(call, "name")[0] ?? "",
      evidence: project.cite(call),
    }));

    // Users link only the products that they name.
    const librariesByTargets = new Map(called("library").map((call) => [textsAt(call, "targets").join(), call]));
    for (const call of [...librariesByTargets.values()].slice(1))
      found.features.push({ name: textsAt(call, "name")[0] ?? "", evidence: project.cite(call) });

    const targets = new Map(
      called("target", "executableTarget", "macro")
        .sort((a, b) => a.args.length - b.args.length)
        .map((call) => [textsAt(call, "name")[0] ?? "", call]),
    );
    const folderOfTarget = (name: string) => {
      const folders = [
        ...textsAt(targets.get(name), "path"),
        `Sources/${name}`,
        `Source/${name}`,
        `src/${name}`,
        "Sources",
      ];
      return (
        folders
          .map((folder) => joinPath(found.root, folder))
          .find((folder) => filesUnder(project, folder).length > 0) ?? found.root
      );
    };
    const sourcesOf = (name: string) => {
      const names = new Set([name]);
      for (const next of names)
        for (const used of textsAt(targets.get(next), "dependencies")) if (targets.has(used)) names.add(used);
      return [...names].map(folderOfTarget);
    };
    for (const product of called("library")) {
      found.importable ??= project.cite(product);
      for (const specifier of textsAt(product, "targets")) {
        const files = filesUnder(project, folderOfTarget(specifier)).filter((path) => path.endsWith(".swift"));
        const path = files.find((file) => fileNameOf(file) === `${specifier}.swift`) ?? files[0];
        if (path) found.entryPoints.push({ specifier, path });
      }
    }
    for (const [name, target] of targets) {
      const product = called("executable").find((call) => textsAt(call, "targets").includes(name));
      const path = firstFile(project, [joinPath(folderOfTarget(name), "main.swift")]);
      if (!product && !path && nameOf(target) !== "executableTarget") continue;
      const isHelper = !product && called("executable", "library").length > 0;
      const evidence = project.cite(product ?? target);
      found.commands.push({
        name: textsAt(product, "name")[0] ?? name,
        kind: isHelper ? "helper" : "command",
        path,
        sources: sourcesOf(name),
        evidence,
      });
    }
    for (const path of called("testTarget").flatMap((call) => textsAt(call, "path")))
      found.unshipped.push([joinPath(found.root, path), "test"]);
    return found;
  },
};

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
