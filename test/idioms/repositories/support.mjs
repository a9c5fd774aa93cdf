import { go, python, readme, rust, scanFiles } from "../support-cli.mjs";

export const npm = (name, fields) => JSON.stringify({ name, version: "1.0.0", ...fields });
export const under = (folder, project) =>
  Object.fromEntries(Object.entries(project.files ?? project).map(([path, text]) => [`${folder}/${path}`, text]));
export const crate = (name, rest = "") => `[package]\nname = "${name}"\nversion = "1.0.0"\n${rest}\n`;
export const fenced = (language, code) => readme(`\`\`\`${language}\n${code}\n\`\`\``);

export const GO_MAIN = go("fmt.Println(*name)")["main.go"];
export const RUST_MAIN = rust("")["src/main.rs"];
export const PYTHON_MAIN = `${python("print(args.name)")["tool/cli.py"]}\nif __name__ == "__main__":\n    main()\n`;
export const NODE_MAIN =
  '#!/usr/bin/env node\nconst { program } = require("commander");\nprogram.option("--out <dir>").parse();';
export const C_MAIN = '#include <unistd.h>\nint main(int argc, char **argv) { return getopt(argc, argv, "vo:"); }\n';

/** The kinds of surface that some projects' files have together, in the order of the alphabet. */
export async function surfaceKinds(parts) {
  const { surfaces } = await scanFiles(
    parts.map((part) => part.files ?? part),
    "portability",
  );
  const kinds = surfaces.map(({ kind }) => kind).filter((kind) => kind !== "all");
  return kinds.sort().join(" ");
}
