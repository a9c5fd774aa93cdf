import { asText, joinPath, type Project, pick } from "../../kit/index.ts";
import { firstFile } from "./reader.ts";

const BUILT_ENDING = /(?:\.(?:d|min|esm|cjs|umd|es|module|modern|bundle))?\.[cm]?[jt]sx?$/;
const OUTPUT_FOLDER =
  /^(?:dist(?:[-_]\w+)?|distribution|build|out|output|lib|esm?|es\d+|cjs|mjs|umd|commonjs|types|typings|node|browser|bin|src)$/;
const ALWAYS_BUILT = /^(?:dist|distribution|build|out)\//;
const SOURCE_ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".mjs", ".cjs", ".jsx"];
const SOURCE_FOLDERS = ["src", "source", "lib", ""];

/** The source file that a module path means, with or without an ending. */
export function moduleFile(project: Project, path: string): string | undefined {
  const stem = path.replace(BUILT_ENDING, "");
  return firstFile(
    project,
    [stem, joinPath(stem, "index")].flatMap((base) => SOURCE_ENDINGS.map((ending) => base + ending)),
  );
}

/** The source of a file that a JavaScript package names, such as `src/cli.ts` for `dist/esm/cli.js`. */
export function sourceOfBuilt(project: Project, root: string, target: string): string | undefined {
  const relative = joinPath(target);
  const written = joinPath(root, relative);
  const isSource = project.has(written) && !/\.d\.[cm]?ts$/.test(written);
  if (isSource && !ALWAYS_BUILT.test(relative)) return written;

  const config = joinPath(root, "tsconfig.json");
  const options = project.has(config) ? pick(project.data(config), "compilerOptions") : undefined;
  const outDir = joinPath(asText(pick(options, "outDir")) ?? "");
  const folders = [...[asText(pick(options, "rootDir"))].filter((one) => one !== undefined), ...SOURCE_FOLDERS];
  const parts = (outDir && relative.startsWith(`${outDir}/`) ? relative.slice(outDir.length + 1) : relative).split("/");
  for (let rest = parts; rest.length > 0; rest = rest.slice(1)) {
    for (const folder of folders) {
      const found = moduleFile(project, joinPath(root, folder, ...rest));
      if (found && !ALWAYS_BUILT.test(found.slice(root ? root.length + 1 : 0))) return found;
    }
    if (!OUTPUT_FOLDER.test(rest[0] ?? "")) break;
  }
  return undefined;
}

/** The first conventional source file with one of the names. */
export function conventionalSource(project: Project, root: string, names: string[]): string | undefined {
  for (const name of names) {
    for (const folder of SOURCE_FOLDERS) {
      const found = moduleFile(project, joinPath(root, folder, name));
      if (found) return found;
    }
  }
  return undefined;
}
