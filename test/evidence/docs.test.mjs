import fc from "fast-check";
import { expect, test } from "vitest";
import { Doc } from "../../detectors/docs/doc.ts";

const markups = {
  "a.md": (title, command) => `## ${title}\n\nmake it yours\n\n\`\`\`console\n$ ${command}\nits output\n\`\`\`\n`,
  "a.rst": (title, command) =>
    `${title}\n${"=".repeat(12)}\n\nmake it yours\n\n.. code-block:: sh\n   :caption: x\n\n   ${command}\n`,
  "a.adoc": (title, command) => `== ${title}\n\nmake it yours\n\n[source,shell]\n----\n${command}\n----\n`,
  "a.1": (title, command) => `.SH "${title}"\nmake it yours\n.nf\n\\fB${command.replaceAll("-", "\\-")}\\fR\n.fi\n`,
  README: (title, command) => `${title}\n${"-".repeat(12)}\n\nmake it yours\n\n    sudo ${command}\n`,
};

test.each(Object.entries(markups))("%s gives each section's command, and no prose", (path, write) => {
  const sections = fc.array(fc.tuple(fc.stringMatching(/^[A-Z][a-z]{2,8}$/), fc.stringMatching(/^run --[a-z]{1,8}$/)));
  const property = fc.property(sections, (written) => {
    const doc = new Doc(path, () => written.map(([title, command]) => write(title, command)).join("\n"));
    expect(doc.commands.map(({ line, text }) => [doc.headingAt(line).title, text])).toEqual(written);
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});

test("a section holds its subsections, and a comment in code is no heading", () => {
  const doc = new Doc("a.md", () => "# A\n## B\n```sh\n# note\n```\n### C\ntext\n## D\n");
  expect(doc.sections(/B/)).toEqual([{ title: "B", level: 2, line: 2, endLine: 7 }]);
});
