import { filesUnder } from "../../../files/tree.ts";
import { fileNameOf, folderOf, joinPath, type Project } from "../../../kit/index.ts";
import { dependency, findLine, type Line, linesOf } from "../reader.ts";
import { addOption, addTarget, type Build, capped, HEADER } from "./build.ts";

/** A makefile's lines with their continuations, and its variables. */
function parseMakefile(project: Project, file: string) {
  const lines: Line[] = [];
  for (const line of linesOf(project, file)) {
    const last = lines.at(-1);
    if (last?.text.endsWith("\\")) last.text = `${last.text.slice(0, -1)} ${line.text}`;
    else lines.push(line);
  }
  const variables = new Map<string, { words: string[]; line: number }>();
  const wordsOf = (text: string) =>
    capped(
      text.split(/[\s;]+/).flatMap((word) => variables.get(/^\$[({](\w+)[)}]$/.exec(word)?.[1] ?? "")?.words ?? word),
    ).filter(Boolean);
  for (const { text, number } of lines) {
    const [, name, value = ""] = /^(\w{1,100})\s{0,40}[+:?]?=(.*)/.exec(text) ?? [];
    const known = variables.get(name ?? "");
    if (name)
      variables.set(name, { words: capped([...(known?.words ?? []), ...wordsOf(value)]), line: known?.line ?? number });
  }
  return { lines, variables, wordsOf };
}

export function readAutotools(project: Project, build: Build, root: string, files: string[]): void {
  const configure = joinPath(root, "configure.ac");
  const settings = linesOf(project, configure);
  build.name = findLine(project, configure, settings, /AC_INIT\(\[?([\w.+-]+)/)?.value;
  for (const { text, number } of settings) {
    const cite = () => project.citeLine(configure, number);
    const option = /AC_ARG_(?:ENABLE|WITH)\(\[?([\w-]+)/.exec(text)?.[1];
    const library = /(?:AC_CHECK_LIB\(|PKG_CHECK_MODULES\(\[?\w{1,60}\]?, ?)\[?([\w.+-]+)/.exec(text)?.[1];
    if (option) addOption(build, option, cite());
    if (library)
      build.dependencies.push(
        dependency(library, text.startsWith("PKG_CHECK") ? "runtime" : "optional", undefined, cite),
      );
  }
  for (const file of files) {
    const folder = folderOf(file);
    const { variables } = parseMakefile(project, file);
    const shared = variables.get("LDADD")?.words ?? [];
    for (const [variable, { words, line }] of variables) {
      const [, place, primary] =
        /^(?:nobase_|dist_|nodist_){0,2}(\w+)_(PROGRAMS|LTLIBRARIES|LIBRARIES|HEADERS)$/.exec(variable) ?? [];
      if (!place || /^(?:check|EXTRA)$/.test(place)) continue;
      const evidence = project.citeLine(file, line);
      const isInstalled = !/^(?:noinst|libexec|pkglibexec)$/.test(place);
      if (isInstalled) build.installable ??= evidence;
      if (primary === "HEADERS") {
        if (isInstalled) build.headers.push(...words.map((word) => ({ path: joinPath(folder, word), evidence })));
        continue;
      }
      for (const name of words) {
        const setting = (suffix: string) => variables.get(`${name.replace(/\W/g, "_")}_${suffix}`)?.words ?? [];
        const sources = [...setting("SOURCES"), `${name}.c`].map((word) => joinPath(folder, word));
        const links = [...setting("LDADD"), ...setting("LIBADD"), ...(primary === "PROGRAMS" ? shared : [])].map(
          fileNameOf,
        );
        const kind = primary === "PROGRAMS" ? "executable" : "library";
        addTarget(build, fileNameOf(name), {
          name: fileNameOf(name),
          kind,
          folder,
          sources,
          links,
          isInstalled,
          evidence,
        });
      }
    }
  }
}

const PROGRAM_VARIABLE = /^(?:PROG|PROGS|PROGRAMS?|PROGNAME|TARGET|BIN|BINARY|EXE|EXEC|EXECUTABLE|APP|NAME)$/;

/** A hand-written makefile or qmake project, which gives less away: a program's name, and what `install` copies. */
export function readMakefile(project: Project, build: Build, root: string, files: string[]): void {
  for (const file of files) addInstalledLibrary(project, build, file);
  const [file = ""] = files;
  const { lines, variables } = parseMakefile(project, file);
  const install = lines.find(({ text }) => /^install\b[\w -]{0,80}:|^INSTALLS\b/.test(text));
  build.installable = install && project.citeLine(file, install.number);
  const named = [...variables].find(
    ([variable, { words }]) => PROGRAM_VARIABLE.test(variable) && /^(?!lib)[\w-]+$/.test(words[0] ?? ""),
  )?.[1];
  const linked = findLine(project, file, lines, / -o ([a-z][\w-]*)(?: |$)/);
  const name = named?.words[0] ?? linked?.value ?? build.name ?? "";
  const evidence = named
    ? project.citeLine(file, named.line)
    : (linked?.evidence ?? project.citeLine(file, /^[\w-]+ ?:/));
  const isWindowed = variables.get("QT")?.words.some((module) => module === "widgets" || module === "quick");
  addTarget(build, name, {
    name,
    kind: isWindowed ? "gui" : "executable",
    folder: root,
    isInstalled: build.headers.length === 0,
    evidence,
  });
}

const COPY_COMMAND = /(?:^@?|[ )])(?:install|cp|\$[({]INSTALL\w{0,20}[)}]) /;

function addInstalledLibrary(project: Project, build: Build, file: string): void {
  const { lines, wordsOf } = parseMakefile(project, file);
  const folder = folderOf(file);
  for (const { text, number } of lines.filter(
    (line) => COPY_COMMAND.test(line.text) && /include|INC/.test(line.text),
  )) {
    const names = new Set(wordsOf(text).map(fileNameOf));
    const copied = filesUnder(project, folder).filter(
      (path) => HEADER.test(path) && (names.has(fileNameOf(path)) || names.has("*.h")),
    );
    const evidence = project.citeLine(file, number);
    build.headers.push(...copied.map((path) => ({ path, evidence })));
    if (copied.length > 0 && /\.(?:a|so)\b|\bLIBDIR\b/i.test(project.text(file) ?? ""))
      addTarget(build, file, { name: file, kind: "library", folder, isInstalled: true, evidence });
  }
}
