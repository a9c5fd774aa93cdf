import { join } from "node:path";
import { expect, test } from "vitest";
import { programs } from "../../../detectors/packages/programs.ts";
import { openProject } from "../../../src/open-project.ts";
import { makeRepository } from "../../support/repository.mjs";
import { readme } from "../support-cli.mjs";
import { laravel, lib } from "../support-service.mjs";
import { C_MAIN, fenced, NODE_MAIN, npm, PYTHON_MAIN, surfaceKinds, under } from "./support.mjs";

const ownParser = {
  "Makefile.am": "bin_PROGRAMS = tool\ntool_SOURCES = main.cc context.cc\n",
  "main.cc": '#include "context.h"\nint main(int argc, char **argv) { return start(argc, argv); }\n',
  "context.cc": "int start(int count, char **words) { return count; }\n",
};
const electronApp = {
  "package.json": npm("notes", { main: "app/main.js", devDependencies: { electron: "30" } }),
  "app/main.js":
    'const { app, BrowserWindow } = require("electron");\napp.whenReady().then(() => new BrowserWindow().loadFile("index.html"));',
  "cli/index.js": NODE_MAIN,
};
const macApp = {
  "Notes.xcodeproj/project.pbxproj":
    'SDKROOT = macosx;\npath = jot;\n{ name = Notes; productType = "com.apple.product-type.application"; }',
  "Notes/App.swift": "import AppKit\n@main class AppDelegate: NSObject, NSApplicationDelegate {}",
};
const PHP_CONSOLE =
  "#!/usr/bin/env php\n<?php\nuse Symfony\\Component\\Console\\Application;\n$app = new Application();\n$app->run();\n";
const USER_SCRIPT = { "cli/add-user.php": "#!/usr/bin/env php\n<?php\n$options = getopt('', ['user:']);\n" };
const unpublished = {
  "pyproject.toml": '[project]\nname = "studio"\n',
  "studio/__init__.py": "",
  "main.py": PYTHON_MAIN,
};
const addedLater = (group) => ({
  "setup.py": `points = {}\npoints["${group}"] = ["sum = tally.cli:main"]\nsetup(name="tally", entry_points=points)\n`,
  "tally/__init__.py": "",
  "tally/cli.py": PYTHON_MAIN,
});
const withBin = (script) => ({
  "package.json": npm("tally", { main: "index.js", bin: "bin.js" }),
  "index.js": 'exports.isLoaded = () => process.argv.includes("--import");',
  "bin.js": `#!/usr/bin/env node\n${script}`,
});

const csproj = (properties) =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>${properties}</PropertyGroup></Project>`;
const windowsAppWith = (tool) => ({
  "Directory.Build.props": csproj("<UseWindowsForms>true</UseWindowsForms>"),
  "BigCornerShop/BigCornerShop.csproj": csproj("<OutputType>WinExe</OutputType>"),
  "BigCornerShop/Program.cs":
    "using System.Windows.Forms;\nclass Program { static void Main() { Application.Run(new MainForm()); } }",
  [`${tool}/${tool}.csproj`]: csproj("<OutputType>Exe</OutputType>"),
  [`${tool}/Program.cs`]: "class Program { static int Main(string[] args) { return Run(args[0]); } }",
});
const movedAtBuild = (script) => ({
  "pyproject.toml": `[project]\nname = "shelfweb"\n[project.scripts]\n${script} = "shelfweb.__main__:main"\n`,
  "shelf/__init__.py": "",
  "shelf.py": PYTHON_MAIN,
});
const prebuiltFramework = {
  "Package.swift":
    'let package = Package(name: "Glow", products: [.library(name: "Glow", targets: ["Glow"])], targets: [.binaryTarget(name: "Glow", url: url)])',
  "Glow.podspec": 'Pod::Spec.new do |s|\n  s.name = "Glow"\nend\n',
  "Glow.xcodeproj/project.pbxproj": '{ name = sign_update; productType = "com.apple.product-type.tool"; }',
  "sign_update/main.swift":
    "import ArgumentParser\nstruct Sign: ParsableCommand {\n  @Option var key: String\n}\nSign.main()\n",
};

const delegating = { ...withBin('require("kit").run();'), "index.js": "" };

/** Each row: the repository, whether it has a command, and its files. */
const rows = [
  ["a parser of its own, and docs that give it options", true, ownParser, fenced("sh", "tool --fast in.txt")],
  ["a parser of its own, and a man page", true, ownParser, { "doc/tool.1": ".TH TOOL 1\n" }],
  ["a program that hands on arguments which nobody gives it", false, ownParser, fenced("sh", "tool")],
  [
    "a program that a function of the build adds",
    true,
    { "CMakeLists.txt": "project(tool C)\ntool_program(tool src/main.c)\n", "src/main.c": C_MAIN },
  ],
  [
    "a program that an included script adds",
    true,
    lib.c(),
    {
      "CMakeLists.txt": `${lib.c().files["CMakeLists.txt"]}\ninclude(Programs)\n`,
      "cmake/Programs.cmake": "add_executable(sum src/sum.c)\ninstall(TARGETS sum)\n",
      "src/sum.c": C_MAIN,
    },
  ],
  ["a C program with a build script of its own", true, { configure: "#!/bin/sh\n", "src/core/main.c": C_MAIN }],
  ["a C module with a self-test", false, { configure: "#!/bin/sh\n", "src/core/hash.c": C_MAIN }],
  [
    "an Electron app with a launcher for its command",
    true,
    electronApp,
    { "build/linux/notes": '#!/bin/sh\nELECTRON_RUN_AS_NODE=1 "$ELECTRON" "$CLI" "$@"\n' },
  ],
  ["an Electron app that ships no launcher", false, electronApp],
  [
    "a Mac app with a script to link",
    true,
    macApp,
    { "Notes/Resources/jot": `#!/usr/bin/env python3\n${PYTHON_MAIN}` },
  ],
  ["a Mac app with a word list", false, macApp, { "Notes/Resources/jot": "argparse\n" }],
  ["a PHP application with its own console", true, laravel(), { "bin/cli": PHP_CONSOLE }],
  ["a PHP application with the stock console", false, laravel(), { "bin/console": PHP_CONSOLE }],
  ["a Python application whose docs run its script", true, unpublished, fenced("sh", "python main.py --name x")],
  [
    "a Python package with a script that no page runs",
    false,
    { ...unpublished, "main.py": "", "seed.py": PYTHON_MAIN },
    readme("A studio."),
  ],
  ["a console script that setup.py adds in a later step", true, addedLater("console_scripts")],
  ["a plugin that setup.py adds in a later step", false, addedLater("pytest11")],
  ["a console program named for the app's initials", true, windowsAppWith("BCS-console")],
  ["a console program named for the app's first word", true, windowsAppWith("BigCmd")],
  ["a console program named for something else", false, windowsAppWith("Steam-console")],
  ["a documented tool beside an app", true, windowsAppWith("Importer"), fenced("sh", "Importer orders.csv")],
  ["a documented wrapper of the app", false, windowsAppWith("shop-wrapper"), fenced("sh", "shop-wrapper orders.csv")],
  ["a console script that the build moves into its package", true, movedAtBuild("shelf")],
  ["a console script whose module is nowhere", false, movedAtBuild("other")],
  ["a tool of a framework that is shipped prebuilt", true, prebuiltFramework],
  ["a bin whose parser is a dependency's, shown with options", true, delegating, fenced("sh", "tally --sum")],
  ["a bin that is never given an argument", false, delegating, fenced("sh", "tally")],
  [
    "a script under cli/ that the docs run",
    true,
    laravel(),
    USER_SCRIPT,
    fenced("sh", "./cli/add-user.php --user ada"),
  ],
  [
    "a translators' script under cli/",
    false,
    laravel(),
    { "cli/translate.php": USER_SCRIPT["cli/add-user.php"] },
    fenced("sh", "./cli/translate.php --user ada"),
  ],
  ["a script under cli/ that no page runs", false, laravel(), USER_SCRIPT],
  ["a bin that loads its package", true, withBin('require("./index.js").isLoaded();')],
  ["the stub of a removed command", false, withBin('console.error("Removed.");\nprocess.exit(1);')],
];

test.each(rows)("%s has a cli: %s", async (_name, expected, ...parts) => {
  expect((await surfaceKinds(parts)).includes("cli")).toBe(expected);
});

const launcher = (script) => ({
  "Library/Gemfile": 'gem "plist"\n',
  "Library/pour.rb": 'require "optparse"\nOptionParser.new { |parser| parser.on("--force") }.parse!\n',
  "Library/formula.rb": `class Formula\n${"  def install; end\n".repeat(40)}end\n`,
  [`bin/${script}`]: '#!/bin/bash\nexec ruby "$ROOT/Library/pour.rb" "$@"\n',
});

test.each([
  ["pour", "Library/pour.rb"],
  ["setup", undefined],
])("in the repository pour, the shell script bin/%s starts %s", async (script, entry) => {
  const folder = join(makeRepository(under("pour", launcher(script))), "pour");
  const { project } = await openProject(folder, { cache: false });
  expect(project.get(programs)[0]?.entry.path).toBe(entry);
});

test("a script under cli/ is read with its helpers, and without the other scripts", async () => {
  const siblings = {
    "cli/purge.php": USER_SCRIPT["cli/add-user.php"],
    "cli/shared.php": "<?php\nfunction fail() {}\n",
  };
  const folder = makeRepository({ ...laravel().files, ...USER_SCRIPT, ...siblings });
  const { project } = await openProject(folder, { cache: false });
  const { files } = project.get(programs).find(({ name }) => name === "add-user");
  expect(files.filter((path) => path.startsWith("cli/"))).toEqual(["cli/add-user.php", "cli/shared.php"]);
});
