import { expect, onTestFinished, test, vi } from "vitest";
import { scan } from "../../../dist/index.js";
import { commit, makeRepository } from "../../support/repository.mjs";
import { c, go, met, node, readme, rung, unknown, unmet } from "../support-cli.mjs";

const between = (releases, row) => ({ ...row, releases });
const PROJECT = { "pyproject.toml": '[project]\nname = "tool"\n[project.scripts]\ntool = "tool:main"\n' };
const script = (body, head = "") =>
  `#!/usr/bin/env python3\nimport argparse\n${head}\ndef main():\n    parser = argparse.ArgumentParser()\n${body}\n    parser.parse_args()\n`;
const flags = (...names) => script(names.map((name) => `    parser.add_argument("--${name}", help="it")`).join("\n"));
const fromTable = (...settings) => ({
  "tool.py": script(
    `    for name in SETTINGS:
        parser.add_argument("--log-" + name.replace("_", "-"), help="a setting")
    for name in discovered():
        parser.add_argument(name)`,
    `SETTINGS = ${JSON.stringify(settings)}`,
  ),
});
const KEPT = ["max_size", "max_age", "time_format"];

const CRATE = { "Cargo.toml": '[package]\nname = "tool"\nversion = "1.0.0"\n[dependencies]\nclap = "4"\n' };
const BY_MACRO = {
  "src/main.rs": 'use clap::clap_app;\nfn main() { clap_app!(tool => (@arg kind: --type "Kind")).get_matches(); }\n',
};
const BY_BUILDER = {
  "src/main.rs": `use clap::{Arg, Command};
fn main() {
    Command::new("tool")
        .arg(Arg::new("types").long("types"))
        .arg(Arg::new("sort").long("sort"))
        .arg(Arg::new("files").long("files"))
        .get_matches();
}\n`,
};

rung("stability.all.4", [
  between(
    { "v1.0.0": fromTable(...KEPT, "with_trace"), "v1.1.0": fromTable(...KEPT) },
    unmet("an option went with its entry in a table", PROJECT),
  ),
  between(
    { "v1.0.0": fromTable(...KEPT), "v1.1.0": fromTable(...KEPT, "with_trace") },
    met("a table of options grew", PROJECT, "tool.py"),
  ),
  between(
    { "v1.0.0": { tool: flags("all", "shorten") }, "v2.0.0": { tool: null, "tool.py": flags("all") } },
    unmet("the module was a script without an extension", PROJECT),
  ),
  between(
    { "v1.0.0": BY_MACRO, "v1.1.0": {}, "v1.2.0": {}, "v2.0.0": BY_BUILDER, "v2.1.0": {} },
    unknown("most releases could not be read", CRATE),
  ),
  between(
    { "v1.0.0": BY_MACRO, "v2.0.0": BY_BUILDER, "v2.1.0": {} },
    met("only the oldest release could not be read", CRATE, "src/main.rs"),
  ),
]);

const shownWith = (options) => ({
  ...PROJECT,
  ...fromTable(...KEPT),
  ...readme(`\`\`\`sh\ntool ${options}\nother --one --two --three --four\n\`\`\``),
});
const UNCHANGED = { "v1.0.0": {}, "v1.1.0": {} };

rung("stability.all.4", [
  between(UNCHANGED, unknown("the docs mostly use options that were not read", shownWith("--fast --deep --wide"))),
  between(UNCHANGED, met("the docs use the options that were read", shownWith("--log-max-size 1"), "tool.py")),
]);

/** Version 1 is still patched after 2.0.0, so only its later patches are among the 20 releases compared. */
async function removedBesidePatches(original, patched) {
  const offering = (names) => ({ "tool/__init__.py": `__all__ = ${JSON.stringify(names)}\n` });
  const folder = makeRepository({ "pyproject.toml": "[project]\nname = 'tool'\n" }, {});
  const patches = Array.from({ length: 19 }, (_, index) => [`v1.0.${index + 1}`, patched]);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const [day, [tag, names]] of [["v1.0.0", original], ["v2.0.0", ["a"]], ...patches].entries()) {
    vi.stubEnv("GIT_COMMITTER_DATE", new Date(Date.UTC(2024, 0, day + 1)).toISOString());
    commit(folder, offering(names), tag);
  }
  const { contracts } = await scan(folder, { only: ["stability"], cache: false });
  return contracts.removals.map(({ item }) => item);
}

test("a major release removes what the older line had before it, but not what was backported later", async () => {
  expect(await removedBesidePatches(["a", "old"], ["a", "old", "backported"])).toEqual(["tool.old"]);
});

const log = (text, path = "CHANGELOG.md") => [go(""), { [path]: `# Changes\n\n${text}\n\n## 1.0.0\n\n- First\n` }];

rung("stability.all.2", [
  met("a label among upcoming changes", log("## Upcoming changes\n\n* **[BC BREAK]** 403 is now 404"), "CHANGELOG.md"),
  unmet("a label that the introduction explains", log("**[BC BREAK]** marks what needs your attention.")),
  met("a history folder", log("## 2.0.0\n\n### Removed\n\n- `old`", "docs/history/tool.md"), "docs/history/tool.md"),
  unmet("a field in a code sample", log("## 2.0.0\n\n```ts\ninterface Change {\n  removed: string[]\n}\n```")),
]);

const declaring = (name) => [
  c('#include "tool.h"'),
  { "tool.h": `int ${name}(char *text) __attribute__((deprecated("unsafe")));\n` },
];

rung("stability.all.3", [
  met("a C function of its own", declaring("tool_open"), "tool.h"),
  unmet("a libc function that it bans", declaring("sprintf")),
  met("a Sunset header is set", node('response.setHeader("Sunset", date);'), "bin/tool.js"),
  met("a Deprecation header is assigned", node('response.headers["Deprecation"] = "true";'), "bin/tool.js"),
  unmet("another's Sunset header is read", node('show(response.headers["Sunset"]);')),
]);
