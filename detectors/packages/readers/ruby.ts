import { filesIn, filesUnder } from "../../files/tree.ts";
import { fileNameOf, joinPath, type Project } from "../../kit/index.ts";
import type { Dependency, Package } from "../package.ts";
import {
  dependency,
  emptyPackage,
  findLine,
  firstFile,
  type Line,
  linesOf,
  type ManifestReader,
  quotedIn,
} from "./reader.ts";

const GEMSPEC_DEPENDENCY = /\.add_(runtime_|development_)?dependency[ (]{1,2}(?:["']|%q[<({])([\w.-]+)(.*)/;
const DEVELOPMENT_GROUP = /\bgroups?(?::| =>|[ (])[^#]{0,80}\b(?:development|test|docs?|lint)\b/;
const DEVELOPMENT_SCRIPT = /\/(?:console|setup|rake|rspec|test)$/;

export const gemspec: ManifestReader = {
  files: [/\.gemspec$/],
  severalPerFolder: true,
  read(project, manifest) {
    const found = emptyPackage(project, "ruby", manifest, ["Gemfile.lock"]);
    const lines = linesOf(project, manifest);
    const find = (pattern: RegExp) => findLine(project, manifest, lines, pattern);
    const name = find(/\.name {0,30}= ?["']([\w.-]+)["']/) ?? find(/Specification\.new[ (]["']([\w.-]+)["']/);
    found.name = name?.value ?? fileNameOf(manifest).replace(/\.gemspec$/, "");
    found.version = find(/\.version {0,30}= ?["']([^"']+)/)?.value;
    found.installable = found.forRegistry = name?.evidence ?? project.citeLine(manifest, "Specification");
    for (const { text, number } of lines) {
      const [, kind, gem, rest = ""] = GEMSPEC_DEPENDENCY.exec(text) ?? [];
      const cite = () => project.citeLine(manifest, number);
      if (gem)
        found.dependencies.push(
          dependency(gem, kind === "development_" ? "development" : "runtime", quotedIn(rest.slice(1))[0], cite),
        );
    }
    const library = joinPath(found.root, "lib");
    const stems = [found.name, found.name.replaceAll("-", "/"), found.name.replaceAll("-", "_")];
    const path =
      firstFile(
        project,
        stems.map((stem) => `${library}/${stem}.rb`),
      ) ?? filesIn(project, library).find((file) => file.endsWith(".rb"));
    if (path) found.entryPoints = [{ specifier: path.slice(library.length + 1, -".rb".length), path }];
    if (filesUnder(project, library).length > 0) found.importable = found.installable;
    found.commands = executablesOf(project, found, lines);
    found.shipped = found.commands.flatMap((command) => command.path ?? []);
    return found;
  },
};

function executablesOf(project: Project, { root, manifest, name }: Package, lines: Line[]): Package["commands"] {
  const line = lines.find(({ text }) => /\.executables?\b/.test(text));
  if (!line) return [];
  const bindir = findLine(project, manifest, lines, /\.bindir {0,30}= ?["']([\w/]+)/)?.value ?? "bin";
  const files = filesIn(project, joinPath(root, bindir));
  const words = new Set(line.text.slice(line.text.search(/=|<</)).split(/[^\w.-]+/));
  const named = files.filter((path) => words.has(fileNameOf(path)));
  const listed =
    named.length > 0 || /= ?\[\]/.test(line.text)
      ? named
      : files.filter((path) => fileNameOf(path) === name || !DEVELOPMENT_SCRIPT.test(path));
  return listed.map((path) => ({
    name: fileNameOf(path),
    kind: "command",
    path,
    evidence: project.citeLine(manifest, line.number),
  }));
}

/** An application's gems. Beside a gemspec, a Gemfile only adds what its maintainers use. */
export const gemfile: ManifestReader = {
  files: [/^(?:Gemfile|gems\.rb)$/],
  read(project, manifest) {
    const found = emptyPackage(project, "ruby", manifest, ["Gemfile.lock", "gems.locked"]);
    if (filesIn(project, found.root).some((path) => path.endsWith(".gemspec"))) return undefined;
    const blocks: boolean[] = [];
    for (const { text, number } of linesOf(project, manifest)) {
      if (/\bdo(?: \|\w+\|)?$|^(?:if|unless|case) /.test(text))
        blocks.push(DEVELOPMENT_GROUP.test(text) && !text.includes("production"));
      else if (text === "end") blocks.pop();
      if (!/^gem[ (]/.test(text)) continue;
      const [name = "", version] = quotedIn(text);
      const kind: Dependency["kind"] =
        blocks.includes(true) || DEVELOPMENT_GROUP.test(text) ? "development" : "runtime";
      found.dependencies.push(
        dependency(name, kind, /\d/.test(version ?? "") ? version : undefined, () =>
          project.citeLine(manifest, number),
        ),
      );
    }
    const isApplication = project.has(joinPath(found.root, "config.ru"));
    return { ...found, isPrivate: true, isApplication, onlyDependencies: !isApplication };
  },
};
