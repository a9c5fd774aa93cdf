import { filesUnder, foldersUpFrom } from "../../files/tree.ts";
import {
  asList,
  asText,
  asTexts,
  entriesOf,
  isRecord,
  joinPath,
  literally,
  type Project,
  pick,
} from "../../kit/index.ts";
import type { DeclaredCommand, Dependency, Package } from "../package.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";

const INTERNAL_FEATURE = /^(?:default$|_|unstable|nightly|test|bench|fuzz|docs?(?:rs)?$|internal)/;

export const cargo: ManifestReader = {
  files: [/^Cargo\.toml$/],
  read(project, manifest) {
    const found = emptyPackage(project, "cargo", manifest, ["Cargo.lock"]);
    const data = project.data(manifest);
    if (!isRecord(data)) return { ...found, unread: manifest };
    if (!isRecord(data.package)) return undefined;
    const workspace = foldersUpFrom(found.root)
      .map((folder) => pick(project.data(joinPath(folder, "Cargo.toml")), "workspace"))
      .find(Boolean);
    const setting = (key: string) =>
      pick(data.package, key, "workspace") ? pick(workspace, "package", key) : pick(data.package, key);

    found.name = asText(setting("name")) ?? found.name;
    found.version = asText(setting("version"));
    const publish = setting("publish");
    found.isPrivate = publish === false || (Array.isArray(publish) && publish.length === 0);
    found.installable = project.citeLine(manifest, "[package]", /^name\b/);
    // crates.io refuses a crate without these.
    const isDescribed = setting("description") && (setting("license") ?? setting("license-file"));
    if (!found.isPrivate && isDescribed && found.version !== "0.0.0") found.forRegistry = found.installable;
    found.dependencies = dependenciesOf(project, manifest, data, workspace);
    found.features = entriesOf(data.features)
      .filter(([name]) => !INTERNAL_FEATURE.test(name))
      .map(([name]) => ({
        name,
        evidence: project.citeLine(manifest, "[features]", new RegExp(`^"?${literally(name)}"? {0,40}=`)),
      }));

    const library = joinPath(found.root, asText(pick(data.lib, "path")) ?? "src/lib.rs");
    // A crate built only for a browser or another language can't be used from Rust.
    const types = asTexts(pick(data.lib, "crate-type"));
    if (project.has(library) && (types.length === 0 || types.some((type) => type !== "cdylib"))) {
      found.entryPoints = [
        { specifier: asText(pick(data.lib, "name")) ?? found.name.replaceAll("-", "_"), path: library },
      ];
      found.importable = found.installable;
    }
    found.commands = binariesOf(project, found, data);
    found.shipped = [...found.commands, ...found.entryPoints].flatMap(({ path }) => path ?? []);
    const buildScript = asText(setting("build"));
    if (buildScript?.endsWith(".rs")) found.unshipped.push([joinPath(found.root, buildScript), "script"]);
    for (const [table, role] of [
      ["test", "test"],
      ["bench", "test"],
      ["example", "example"],
    ] as const) {
      for (const path of asList(data[table]).flatMap((target) => asTexts(pick(target, "path"))))
        found.unshipped.push([joinPath(found.root, path), role]);
    }
    return found;
  },
};

function dependenciesOf(
  project: Project,
  manifest: string,
  data: Record<string, unknown>,
  workspace: unknown,
): Dependency[] {
  const scopes = [data, ...entriesOf(data.target).map(([, scope]) => scope)];
  return ["dependencies", "dev-dependencies", "build-dependencies"].flatMap((section) =>
    scopes
      .flatMap((scope) => entriesOf(pick(scope, section)))
      .map(([key, own]) => {
        const value = pick(own, "workspace") ? pick(workspace, "dependencies", key) : own;
        const kind =
          section !== "dependencies" ? "development" : pick(own, "optional") === true ? "optional" : "runtime";
        const version = asText(value) ?? asText(pick(value, "version"));
        return dependency(asText(pick(value, "package")) ?? key, kind, version, () =>
          project.citeLine(manifest, section, new RegExp(`(?:^|dependencies\\.)${literally(key)}[ .=\\]]`)),
        );
      }),
  );
}

function binariesOf(
  project: Project,
  { root, name, manifest, installable }: Package,
  data: Record<string, unknown>,
): DeclaredCommand[] {
  const binaries = new Map<string, DeclaredCommand>();
  const add = (
    command: string,
    path: string | undefined,
    evidence = project.citeLine(path ?? manifest, /\bfn main\b/),
  ) => {
    if (path && !binaries.has(path))
      binaries.set(path, { name: command, kind: "command", path, function: "main", evidence });
  };
  for (const target of asList(data.bin)) {
    const command = asText(pick(target, "name")) ?? name;
    const paths = [
      ...asTexts(pick(target, "path")),
      `src/bin/${command}.rs`,
      `src/bin/${command}/main.rs`,
      "src/main.rs",
    ];
    add(
      command,
      firstFile(
        project,
        paths.map((path) => joinPath(root, path)),
      ),
      project.citeLine(manifest, "[[bin]]", `"${command}"`),
    );
  }
  if (pick(data.package, "autobins") === false) return [...binaries.values()];
  const main = joinPath(root, "src/main.rs");
  if (project.has(main)) add(name, main, installable);
  const folder = joinPath(root, "src/bin");
  for (const path of filesUnder(project, folder)) {
    const command = /^([\w-]+)(?:\/main)?\.rs$/.exec(path.slice(folder.length + 1))?.[1];
    if (command) add(command, path);
  }
  return [...binaries.values()];
}
