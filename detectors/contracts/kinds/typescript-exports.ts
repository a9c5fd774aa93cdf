import { createRequire } from "node:module";
import { filesOfImport, locateModule, type Model, memo, type Project } from "../../kit/index.ts";

type Offered = "value" | "type";

const MOST_FILES = 2_000;

const byEntry: Model<Map<string, Map<string, Offered>>> = () => new Map();

/** What the TypeScript compiler says that a module exports under a name. It is slow to load, so it only confirms. */
export function compilerExport(project: Project, entry: string, name: string): Offered | "none" {
  return memo(project.get(byEntry), entry, () => compileExports(project, entry)).get(name) ?? "none";
}

/** The entry, and the files that its exports can come from. */
function filesBehind(project: Project, entry: string): Set<string> {
  const files = new Set([entry]);
  for (const path of files) {
    const imports = project.code(path)?.all("import") ?? [];
    const passedOn = new Set(
      imports.flatMap(({ module, names = [] }) => (module === "" ? names.map(({ name }) => name) : [])),
    );
    for (const node of imports) {
      if (files.size >= MOST_FILES || !(node.reexport || node.names?.some(({ alias }) => passedOn.has(alias))))
        continue;
      for (const file of filesOfImport(project, node)) files.add(file);
    }
  }
  return files;
}

function compileExports(project: Project, entry: string): Map<string, Offered> {
  const { Project: Compiler, ts }: typeof import("ts-morph") = createRequire(import.meta.url)("ts-morph");
  // In memory, and with none of the repository's configuration: nothing of it is loaded or run.
  const compiler = new Compiler({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { allowJs: true, noLib: true, module: ts.ModuleKind.ESNext },
    resolutionHost: () => ({
      resolveModuleNames: (modules, from) =>
        modules.map((module) => {
          const [file] = locateModule(project, { path: from.slice(1), language: "typescript" }, module)?.files ?? [];
          return file && /\.[cm]?[jt]sx?$/.test(file) ? { resolvedFileName: `/${file}` } : undefined;
        }),
    }),
  });
  for (const path of filesBehind(project, entry)) compiler.createSourceFile(`/${path}`, project.text(path) ?? "");
  const symbols = compiler.getSourceFileOrThrow(`/${entry}`).getExportSymbols();
  return new Map(
    symbols.map((symbol) => {
      const flags = (symbol.getAliasedSymbol() ?? symbol).getFlags();
      return [symbol.getName(), flags & ts.SymbolFlags.Value ? "value" : "type"];
    }),
  );
}
