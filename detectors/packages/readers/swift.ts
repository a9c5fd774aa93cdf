import { filesUnder } from "../../files/tree.ts";
import { type CallNode, fieldOf, fileNameOf, joinPath, nameOf, type Project, within } from "../../kit/index.ts";
import type { Package } from "../package.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";

const DEVELOPMENT_PACKAGE = /plugin|swiftlint|swiftformat|quick|nimble|testing|benchmark/i;

const textsAt = (call: CallNode | undefined, ...names: string[]) =>
  within((call && fieldOf(call, ...names)) ?? [], "string").map(({ value }) => value);
export const packageName = (url: string) => fileNameOf(url).replace(/\.git$/, "");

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
      const name = packageName(url ?? "");
      const kind = DEVELOPMENT_PACKAGE.test(name) ? "development" : "runtime";
      if (url) found.dependencies.push(dependency(name, kind, versionOf(call), () => project.cite(call)));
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

    addTargets(project, found, called);
    return found;
  },
};

/** `from: "1.2.0"` admits later versions too, which a caret says. */
function versionOf(call: CallNode): string | undefined {
  const [least] = textsAt(call, "from");
  return textsAt(call, "exact", "revision")[0] ?? (least && `^${least}`);
}

function addTargets(project: Project, found: Package, called: (...names: string[]) => CallNode[]): void {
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
      folders.map((folder) => joinPath(found.root, folder)).find((folder) => filesUnder(project, folder).length > 0) ??
      found.root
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
}
