import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { parse } from "yaml";

/** Every case of `fixtures/cases`, with the files of its bases merged in. The form is in docs/contributing.md. */
export function readCases() {
  return glob
    .sync("fixtures/cases/**/*.yaml")
    .sort()
    .flatMap((file) => {
      const { bases = {}, cases } = parse(readFileSync(file, "utf8"));
      return cases.map((entry) => {
        const inherited = [entry.base ?? []].flat().map((name) => {
          if (!bases[name]) throw new Error(`${file} has no base named ${name}`);
          return bases[name];
        });
        const title = `${file.slice("fixtures/cases/".length, -".yaml".length)}: ${entry.name}`;
        return { ...entry, title, files: Object.assign({}, ...inherited, entry.files) };
      });
    });
}
