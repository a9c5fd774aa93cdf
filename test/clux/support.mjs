import { review } from "../../dist/index.js";
import { makeRepository } from "../support/repository.mjs";

process.env.LADDERSCAN_DEBUG = "1";

/** A commander program named `tool`, whose declaration continues with `body`. */
export function commanderTool(body, files = {}) {
  return {
    "package.json": '{ "name": "tool", "type": "module", "bin": "cli.js", "dependencies": { "commander": "14" } }',
    "cli.js": `import { Command } from "commander";\nconst program = new Command("tool");\n${body}\nprogram.parse();\n`,
    ...files,
  };
}

export const BERTHS = commanderTool(
  `program.command("list").description("List the berths").option("--json", "Print JSON").action(() => console.log(berths));
program.command("tidy").description("Remove all berths").option("--older <days>", "Only older ones").action(() => {});`,
  { "README.md": "# tool\n\nKeeps track of berths\nin a harbour.\n" },
);

/** The first program's review, with look-ups by signal. */
export async function reviewOf(filesOrFolder, options = {}) {
  const folder = typeof filesOrFolder === "string" ? filesOrFolder : makeRepository(filesOrFolder);
  const [clux] = (await review(folder, { cache: false, ...options })).clux;
  return {
    ...clux,
    rating: (id) => clux.signals.find((signal) => signal.id === id).rating,
    signal: (id) => clux.signals.find((signal) => signal.id === id),
    finding: (id) => clux.findings.find(({ signal }) => signal === id),
  };
}

export const session = (text) => ({ transcripts: [{ name: "session.txt", text }] });
