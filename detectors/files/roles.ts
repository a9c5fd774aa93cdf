import { grammarFor } from "../../grammars/index.ts";
import type { Model } from "../kit/index.ts";

export type Role = "product" | "test" | "docs" | "example" | "script" | "vendored" | "generated";

export interface ProjectFile {
  path: string;
  role: Role;
  /** The programming language, with or without a grammar. Nothing for data, markup and assets. */
  language: string | undefined;
}

const BY_CONVENTION: [RegExp, Role][] = [
  [/(^|\/)(vendor|third_party|node_modules)\//, "vendored"],
  [/(^|\/)(tests?|__tests__|spec|fixtures|testdata)\/|[._](test|spec)\.\w+$/i, "test"],
  [/(^|\/)examples?\//, "example"],
  [/(^|\/)(docs?|website)\//, "docs"],
  [/(^|\/)scripts?\//, "script"],
];

/** Every file by path. */
export const projectFiles: Model<Map<string, ProjectFile>> = (project) =>
  new Map(
    project.paths.map((path) => {
      const role = BY_CONVENTION.find(([pattern]) => pattern.test(path))?.[1] ?? "product";
      return [path, { path, role, language: grammarFor(path)?.language }];
    }),
  );

const sourcesOf =
  (role: Role): Model<string[]> =>
  (project) =>
    [...project.get(projectFiles).values()]
      .filter((file) => file.role === role && file.language)
      .map(({ path }) => path);

export const productSources = sourcesOf("product");
export const testSources = sourcesOf("test");
export const exampleSources = sourcesOf("example");
