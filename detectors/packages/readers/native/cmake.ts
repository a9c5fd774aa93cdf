import { filesUnder } from "../../../files/tree.ts";
import { type Evidence, folderOf, joinPath, type Project } from "../../../kit/index.ts";
import { dependency, firstFile } from "../reader.ts";
import { addOption, addTarget, type Build, capped, HEADER, statementsOf } from "./build.ts";

const TOKENS = /#\[\[[^\]]{0,5000}\]\]|#[^\n]*|"(?:[^"\\]|\\[\s\S]){0,5000}"|[()\n]|(?:[^\s()"#\\]|\\.){1,500}/g;
const BUILD_TOOL = /^(?:Threads|PkgConfig|Git|Doxygen|Python\w*|Perl|GTest|Catch2|benchmark|BISON|FLEX|Sphinx)$/i;
const OBJECTS_OF = /^\$<TARGET_OBJECTS:([\w.+-]{1,100})>$/;
const WINDOWED = /^(?:WIN32|MACOSX_BUNDLE)$/;
/** Stands for the repository's root in expanded paths. */
const TOP = "/";

/** Reads a CMake project's lists, outer ones first. Conditions are not followed: every branch counts. */
export function readCMake(project: Project, build: Build, root: string, files: string[]): void {
  const variables = new Map<string, string[]>();
  for (const name of ["CMAKE_SOURCE_DIR", "PROJECT_SOURCE_DIR"]) variables.set(name, [TOP + root]);
  const expand = (word: string): string[] =>
    variables.get(/^\$\{([\w-]+)\}$/.exec(word)?.[1] ?? "") ?? [
      word.replace(/\$\{([\w-]{1,100})\}/g, (whole, name) => variables.get(name)?.[0] ?? whole),
    ];

  for (const list of files) {
    const folder = folderOf(list);
    for (const name of ["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"]) variables.set(name, [TOP + folder]);
    const pathOf = (word: string) => (word.startsWith(TOP) ? joinPath(word) : joinPath(folder, word));
    for (const { file, ...statement } of withIncluded(project, list)) {
      const words = capped(statement.words.flatMap(expand));
      const [first = "", ...rest] = words;
      const cite = () => project.citeLine(file, statement.line);
      const target = build.targets.get(first);
      switch (statement.name.replace(/^qt\d?_/, "")) {
        case "project":
          build.name ??= first;
          build.version ??= rest.includes("VERSION") ? rest[rest.indexOf("VERSION") + 1] : undefined;
          variables.set("PROJECT_NAME", [first]);
          variables.set("CMAKE_PROJECT_NAME", [build.name]);
          variables.set(`${first}_SOURCE_DIR`, [TOP + folder]);
          break;
        case "set":
          variables.set(first, rest);
          break;
        case "list":
          if (first === "APPEND")
            variables.set(rest[0] ?? "", capped([...(variables.get(rest[0] ?? "") ?? []), ...rest.slice(1)]));
          break;
        case "file":
          if (first.startsWith("GLOB"))
            variables.set(
              rest[0] ?? "",
              rest.slice(1).flatMap((glob) => globbed(project, pathOf(glob), first !== "GLOB")),
            );
          break;
        case "option":
        case "cmake_dependent_option":
          addOption(build, first, cite());
          break;
        case "find_package":
          if (!build.dependencies.some(({ name }) => name === first)) {
            const kind = BUILD_TOOL.test(first) ? "development" : rest.includes("REQUIRED") ? "runtime" : "optional";
            build.dependencies.push(dependency(first, kind, undefined, cite));
          }
          break;
        case "add_executable":
        case "add_library": {
          const aliased = rest[0] === "ALIAS" ? build.targets.get(rest[1] ?? "") : undefined;
          if (aliased) build.targets.set(first, aliased);
          if (rest.includes("ALIAS")) break;
          // A name that is still a variable belongs to a function's body.
          if (rest.includes("IMPORTED") || (file !== list && first.includes("$"))) break;
          const kind = statement.name.endsWith("library")
            ? "library"
            : rest.some((word) => WINDOWED.test(word))
              ? "gui"
              : "executable";
          const links = rest.flatMap((word) => OBJECTS_OF.exec(word)?.[1] ?? []);
          addTarget(build, first, { name: first, kind, folder, sources: rest.map(pathOf), links, evidence: cite() });
          break;
        }
        case "target_sources":
          target?.sources.push(...rest.map(pathOf));
          if (rest.includes("FILE_SET") && !rest.includes("PRIVATE")) addHeaders(build, rest.map(pathOf), cite());
          break;
        case "target_link_libraries":
          target?.links.push(...rest);
          break;
        case "set_target_properties":
          if (target && rest.includes("OUTPUT_NAME")) target.name = rest[rest.indexOf("OUTPUT_NAME") + 1] ?? first;
          if (rest.includes("PUBLIC_HEADER")) addHeaders(build, statement.words.flatMap(expand).map(pathOf), cite());
          break;
        case "install":
          addInstall(build, words, pathOf, cite());
          break;
      }
    }
  }
}

/** A list's statements, with those of the project's own scripts that it includes. */
function withIncluded(project: Project, list: string) {
  const read = (file: string) => statementsOf(project.text(file) ?? "", TOKENS).map((one) => ({ ...one, file }));
  const seen = new Set<string>();
  return read(list).flatMap((statement) => {
    const name =
      statement.name === "include" ? (statement.words[0] ?? "").replace(/^\$\{\w{1,60}\}\/|\.cmake$/g, "") : "";
    const places = ["", "cmake", "CMake"].map((folder) => joinPath(folderOf(list), folder, `${name}.cmake`));
    const script = name ? firstFile(project, places) : undefined;
    if (!script || seen.has(script)) return statement;
    seen.add(script);
    return read(script);
  });
}

function addHeaders(build: Build, paths: string[], evidence: Evidence): void {
  for (const path of paths) if (HEADER.test(path)) build.headers.push({ path, evidence });
}

function addInstall(
  build: Build,
  [kind, ...rest]: string[],
  pathOf: (word: string) => string,
  evidence: Evidence,
): void {
  const split = rest.indexOf("DESTINATION");
  const items = split < 0 ? rest : rest.slice(0, split);
  if (kind === "TARGETS") {
    build.installable ??= evidence;
    for (const target of items.flatMap((name) => build.targets.get(name) ?? [])) target.isInstalled = true;
  }
  if (kind === "FILES") addHeaders(build, items.map(pathOf), evidence);
  if (kind === "DIRECTORY" && rest.some((word) => /include|inc_?dir/i.test(word)))
    build.headers.push(...items.map((item) => ({ path: pathOf(item), evidence })));
}

function globbed(project: Project, glob: string, isRecursive: boolean): string[] {
  if (!glob.includes("*")) return [];
  const folder = folderOf(glob.slice(0, glob.indexOf("*") + 1));
  const ending = glob.slice(glob.lastIndexOf("*") + 1);
  return filesUnder(project, folder)
    .filter((path) => path.endsWith(ending) && (isRecursive || folderOf(path) === folder))
    .map((path) => TOP + path);
}
