import { interpreterOf } from "../../files/languages.ts";
import { repositoryName } from "../../files/repository-name.ts";
import { filesIn, filesUnder } from "../../files/tree.ts";
import {
  asText,
  asTexts,
  depthOf,
  entriesOf,
  fileNameOf,
  isRecord,
  joinPath,
  type Project,
  pick,
} from "../../kit/index.ts";
import type { Dependency, Package } from "../package.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";

const SECTIONS: [string, Dependency["kind"]][] = [
  ["require", "runtime"],
  ["suggest", "optional"],
  ["require-dev", "development"],
];
const FRONT_CONTROLLERS = ["artisan", "public/index.php", "web/index.php", "index.php"];

export const composer: ManifestReader = {
  files: [/^composer\.json$/],
  read(project, manifest) {
    const found = emptyPackage(project, "composer", manifest, ["composer.lock"]);
    const data = project.data(manifest);
    if (!isRecord(data)) return { ...found, unread: manifest };
    const at = (path: string) => joinPath(found.root, path);
    const name = asText(data.name);
    found.name = name ?? found.name;
    found.version = asText(data.version);
    found.isPrivate = !name;
    found.isApplication = data.type === "project" || firstFile(project, FRONT_CONTROLLERS.map(at)) !== undefined;
    found.dependencies = SECTIONS.flatMap(([section, kind]) =>
      entriesOf(data[section])
        // PHP itself and its extensions have no vendor. They count only as something to opt in to.
        .filter(([required]) => required.includes("/") || kind === "optional")
        .map(([required, version]) =>
          dependency(required, kind, kind === "optional" ? undefined : asText(version), () =>
            project.citeLine(manifest, `"${section}"`, `"${required}"`),
          ),
        ),
    );
    for (const [namespace, folders] of ["psr-4", "psr-0"].flatMap((standard) =>
      entriesOf(pick(data.autoload, standard)),
    )) {
      const files = asTexts(folders)
        .flatMap((folder) => filesUnder(project, at(folder)))
        .filter((path) => path.endsWith(".php"));
      const [path] = files.sort((a, b) => depthOf(a) - depthOf(b));
      if (path) found.entryPoints.push({ specifier: namespace.replace(/\\$/, ""), path });
    }
    for (const folder of entriesOf(pick(data, "autoload-dev", "psr-4")).flatMap(([, folders]) =>
      asTexts(folders).map(at),
    )) {
      if (!found.entryPoints.some(({ path }) => path.startsWith(folder))) found.unshipped.push([folder, "test"]);
    }
    found.commands = asTexts(data.bin).map((file) => ({
      name: fileNameOf(file).replace(/\.php$/, ""),
      kind: "command",
      path: firstFile(project, [at(file)]),
      evidence: project.citeLine(manifest, '"bin"', file),
    }));
    if (found.commands.length === 0 && found.isApplication) found.commands = ownConsoles(project, found.root);
    found.shipped = found.commands.flatMap(({ path }) => path ?? []);
    if (name) found.installable = project.citeLine(manifest, '"name"');
    if (name && data.autoload) found.importable = project.citeLine(manifest, '"autoload"');
    if (name && data.description && !found.isApplication) found.forRegistry = found.installable;
    return found;
  },
};

/** An application's own console script. A framework's stock `artisan` or `bin/console` is none. */
function ownConsoles(project: Project, root: string): Package["commands"] {
  const names = ["cli", repositoryName(project).toLowerCase()];
  return [...filesIn(project, root), ...filesIn(project, joinPath(root, "bin"))].flatMap((path) => {
    const name = fileNameOf(path).replace(/\.php$/, "");
    const isConsole = names.includes(name) && interpreterOf(project, path) === "php";
    return isConsole ? { name, kind: "command", path, evidence: project.citeLine(path) } : [];
  });
}
