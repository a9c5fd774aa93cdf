import { expect, test, vi } from "vitest";
import { clis } from "../../../detectors/commands/clis.ts";
import { either } from "../../../detectors/commands/resolver/scope.ts";
import { force, lazy } from "../../../detectors/commands/resolver/values.ts";
import { filesDeclaring, goFilesDeclaring } from "../../../detectors/kit/names/declared-names.ts";
import { openProject } from "../../../src/open-project.ts";
import { makeRepository } from "../../support/repository.mjs";
import { PYPROJECT } from "./support.mjs";

const opened = async (files) => (await openProject(makeRepository(files), { cache: false })).project;

const C_PROGRAM = { "CMakeLists.txt": "add_executable(tool main.c other.c)\ninstall(TARGETS tool)\n" };
const GETOPT_MAIN = 'int main(int argc, char **argv) { while (getopt(argc, argv, "v") != -1) {} }\n';
const ARGPARSE_MAIN = `import argparse
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--fast")
    parser.add_argument("--slow")
    parser.parse_args()
`;

test.each([
  [
    "a struct of settings is no getopt table",
    { ...C_PROGRAM, "main.c": GETOPT_MAIN, "other.c": "void reset(struct options *all) {}\n" },
    ["-v"],
    [],
  ],
  [
    "a getopt table in a file of its own",
    {
      ...C_PROGRAM,
      "main.c": "int main(int argc, char **argv) { return getopt_long(argc, argv, letters(), table, 0); }\n",
      "other.c": 'struct option table[] = { {"fast", 0, 0, 1}, {"slow", 0, 0, 2} };\n',
    },
    ["--fast", "--slow"],
    ["other.c"],
  ],
  [
    "a switch on numbers tells no subcommands apart",
    {
      ...C_PROGRAM,
      "main.c": `int main(int argc, char **argv) {
        if (!strcmp(argv[1], "--fast")) go();
        if (!strcmp(argv[1], "--slow")) crawl();
        switch (mode()) { case 1: return 1; }
        int state = mode();
        switch (state) { case 1: return 1; }
      }\n`,
      "other.c": "int mode(void) { return 1; }\n",
    },
    ["--fast", "--slow"],
    [],
  ],
  [
    "a Tk menu with a click handler is not Click",
    {
      ...PYPROJECT,
      "tool/__init__.py": ARGPARSE_MAIN,
      "tool/other.py": '# To open it, click the menu.\ndef on_click(menu):\n    menu.add_command(label="Open")\n',
    },
    ["--fast", "--slow"],
    [],
  ],
  [
    "Click as the last of several imports",
    {
      ...PYPROJECT,
      "tool/__init__.py": "from tool.other import main\n",
      "tool/other.py": 'import sys, click\n@click.command()\n@click.option("--fast")\ndef main(fast): pass\n',
    },
    ["--fast"],
    ["tool/other.py"],
  ],
])("only files that can matter are parsed: %s", async (_name, files, options, others) => {
  const project = await opened(files);
  const code = vi.spyOn(project, "code");
  const [cli] = project.get(clis);
  const spellings = cli.commands[0].options.map(({ long, short }) => long ?? short);
  expect(spellings.filter((spelling) => !/^(?:--help|-h)$/.test(spelling))).toEqual(options);
  expect([...new Set(code.mock.calls.flat())].filter((path) => path.includes("other"))).toEqual(others);
});

test("a C file that only points to a struct does not declare it", async () => {
  const project = await opened({
    "client.h": "struct client { int fd; };\n",
    "handle.h": "typedef struct client *client;\n",
    "use.c": "void drop(struct client *one) { clear(one, sizeof(struct client)); }\n",
  });
  expect(filesDeclaring(project, "use.c", "client")).toEqual(["client.h", "handle.h"]);
  expect(filesDeclaring(project, "use.c", "drop")).toEqual(["use.c"]);
});

test("a Go name is sought in its own package, without the tests", async () => {
  const project = await opened({
    "cmd/root.go": "package cmd\n\nfunc Run() {}\n",
    "cmd/root_test.go": "package cmd\n\nfunc (s suite) Run() {}\n",
    "cmd/use.go": "package cmd\n\nfunc start() { Run() }\n",
    "other/run.go": "package other\n\nfunc Run() {}\n",
  });
  expect(goFilesDeclaring(project, "cmd", "Run")).toEqual(["cmd/root.go"]);
  expect(goFilesDeclaring(project, "cmd", "Stop")).toEqual([]);
});

test("a value that waits on too long a chain of others is unknown, and a short chain still resolves", () => {
  const reassigned = (times) => {
    let value = lazy(() => 1);
    for (let round = 0; round < times; round++) value = either(value, undefined);
    return value;
  };
  expect(force(reassigned(20_000))).toBeUndefined();
  expect(force(reassigned(500))).toBe(1);
});
