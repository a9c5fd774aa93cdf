import { met, readme, rung, text, unknown, unmet } from "../support-cli.mjs";

const npmLibrary = (files) => ({ "package.json": '{ "name": "tool", "main": "index.js" }', ...files });
const REGISTRY = text(`const parsers = [];
      export function registerParser(parser) {
        parsers.push(parser);
      }`);
const page = (title, code = "const parser = { parse: (text) => text };") => `# ${title}\n\n\`\`\`js\n${code}\n\`\`\`\n`;
const documented = (pages) => npmLibrary({ "index.js": REGISTRY, ...pages });

rung("extensibility.all.2", [
  met(
    "a guide to making a part comes before a page on its settings",
    documented({ "docs/a.md": page("Custom parser options"), "docs/b.md": page("Adding a custom parser") }),
    "docs/b.md",
  ),
  met(
    "and before one step of a task",
    documented({
      "docs/a.md": page("Step two of moving a large site over to a custom parser"),
      "docs/b.md": page("Adding a custom parser"),
    }),
    "docs/b.md",
  ),
  met("extending the product", documented({ "docs/a.md": page("Extending tool", "run();") }), "docs/a.md"),
  unmet("extending its types", documented({ "docs/a.md": page("Extending types", "run();") })),
]);

/** A library with one function that no grammar can read to its end. */
const broken = (comment) => [
  npmLibrary({ "index.js": `// ${comment}\nexport function start(hook) {\n  return ) ( import(hook) ]] @@ ;\n` }),
  readme(""),
];

rung("extensibility.all.3", [
  unmet("a load that did not parse, in a file that is not about plugins", broken("starts the work")),
  unknown("a load that did not parse, in a file about plugins", broken("starts a plugin")),
]);
