import { folderOf, joinPath, type Project } from "../../../kit/index.ts";
import { dependency } from "../reader.ts";
import { addOption, addTarget, type Build, capped, statementsOf } from "./build.ts";

const TOKENS = /#[^\n]*|'(?:[^'\\\n]|\\.){0,5000}'|[()[\]\n]|\+?=|[\w.]+/g;

export function readMeson(project: Project, build: Build, root: string, files: string[]): void {
  const variables = new Map<string, string[]>();
  const options = ["meson_options.txt", "meson.options"].map((name) => joinPath(root, name));
  for (const file of [...files, ...options]) {
    const folder = folderOf(file);
    for (const { name, assigned, words, line } of statementsOf(project.text(file) ?? "", TOKENS)) {
      const first = words[0] === "meson.project_name" ? (build.name ?? "") : (words[0] ?? "");
      const setting = (key: string) => (words.includes(key) ? words[words.indexOf(key) + 1] : undefined);
      const paths = capped(words.flatMap((word) => variables.get(word) ?? joinPath(folder, word)));
      const cite = () => project.citeLine(file, line);
      if (name === "project") [build.name, build.version] = [build.name ?? first, build.version ?? setting("version")];
      else if (name === "option") addOption(build, first, cite());
      else if (name === "install_headers" || (name === "install_subdir" && first.includes("include"))) {
        build.headers.push(...paths.map((path) => ({ path, evidence: cite() })));
      } else if (name === "dependency" && first !== "threads") {
        build.dependencies.push(
          dependency(first, (setting("required") ?? "true") === "true" ? "runtime" : "optional", undefined, cite),
        );
      } else if (/^(?:executable|(?:shared_|static_)?library|both_libraries)$/.test(name)) {
        const kind =
          name !== "executable"
            ? "library"
            : setting("gui_app") === "true" || setting("win_subsystem") === "windows"
              ? "gui"
              : name;
        const isInstalled = (setting("install") ?? "false") !== "false";
        addTarget(build, assigned ?? first, {
          name: first,
          kind,
          folder,
          sources: paths,
          links: words,
          isInstalled,
          evidence: cite(),
        });
        if (isInstalled) build.installable ??= cite();
      } else if (assigned && /^(?:files|\+?=)$/.test(name))
        variables.set(assigned, capped([...(variables.get(assigned) ?? []), ...paths]));
    }
  }
}
