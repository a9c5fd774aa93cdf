import { expect, test } from "vitest";
import { scanFiles } from "../support-cli.mjs";

const MARGIN = /^ {6}/gm;

export const GO_MODULE = { "go.mod": "module example.com/tool\n" };
export const NPM = { "package.json": '{ "name": "tool", "type": "module", "bin": "cli.js" }' };
export const PYPROJECT = { "pyproject.toml": '[project]\nname = "tool"\n[project.scripts]\ntool = "tool:main"\n' };
export const GRADLE = { "build.gradle": "plugins { id 'application' }\napplication { mainClass = 'acme.Tool' }\n" };
export const CMAKE = { "CMakeLists.txt": "add_executable(tool main.cpp)\ninstall(TARGETS tool)\n" };
export const GEM = {
  "tool.gemspec": 'Gem::Specification.new { |s| s.name = "tool"; s.bindir = "exe"; s.executables = ["tool"] }',
};
export const CSPROJ = {
  "tool.csproj":
    '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>',
};

/**
 * One test a row: its name, its files, and a line for each command with its own options. The order of both is free,
 * the parser's own help is left out, what is hidden is in brackets, and an incomplete command ends in `…`.
 * With `marksHelp`, `?` follows a visible command or option that has no help.
 */
export function inventories(manifest, rows, { marksHelp = false } = {}) {
  test.each(rows)("%s", async (_name, files, expected) => {
    const sources = Object.fromEntries(
      Object.entries(files).map(([path, source]) => [path, `${source.replace(MARGIN, "")}\n`]),
    );
    const { clis } = await scanFiles([manifest, sources], "portability");
    expect(
      clis[0]?.commands
        .map((command) => lineOf(command, marksHelp))
        .filter(Boolean)
        .sort(),
    ).toEqual(expected.toSorted());
  });
}

function lineOf(command, marksHelp) {
  const shown = ({ hidden, help }, words) => (hidden ? `(${words})` : words + (marksHelp && words && !help ? "?" : ""));
  const own = command.options.filter(({ long }) => long !== "--help");
  const spelled = own.map((option) => shown(option, [option.long, option.short].filter(Boolean).join("/")));
  const words = [shown(command, command.path.join(" ")), ...spelled.sort(), command.complete ? "" : "…"];
  return words.filter(Boolean).join(" ");
}
