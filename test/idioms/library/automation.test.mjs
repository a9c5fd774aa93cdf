import { expectRung, lib, met, notApplicable, npmPackage, plus, pom, unmet } from "../support-service.mjs";

const manifest = (fields) => ({ "package.json": npmPackage(fields) });

expectRung("automation.library.1", [
  met(
    "Poetry",
    lib.python({
      "pyproject.toml": '[tool.poetry]\nname = "tally"\nversion = "1.0.0"\npackages = [{ include = "tally" }]',
    }),
  ),
  met(
    "setup.cfg",
    plus(lib.python({ "setup.cfg": "[metadata]\nname = tally\n[options]\npackages = find:" }), {
      "pyproject.toml": null,
    }),
  ),
  met(
    "JSR's manifest",
    plus(lib.ts({ "deno.json": '{ "name": "@acme/tally", "version": "1.0.0", "exports": "./src/index.ts" }' }), {
      "package.json": null,
    }),
  ),
  met(
    "Meson",
    plus(
      lib.c({
        "meson.build":
          "project('tally', 'c')\nlibrary('tally', 'src/tally.c', install: true)\ninstall_headers('include/tally.h')",
      }),
      { "CMakeLists.txt": null },
    ),
  ),
  met(
    "Automake",
    plus(
      lib.c({
        "Makefile.am":
          "lib_LTLIBRARIES = libtally.la\nlibtally_la_SOURCES = src/tally.c\ninclude_HEADERS = include/tally.h",
      }),
      { "CMakeLists.txt": null },
    ),
  ),
  met(
    "a header-only CMake target",
    plus(
      lib.cpp({
        "CMakeLists.txt":
          "project(tally)\nadd_library(tally INTERFACE)\ninstall(DIRECTORY include/ DESTINATION include)",
      }),
      { "src/tally.cpp": null },
    ),
  ),
  notApplicable(
    "a Go command with internal packages",
    plus(lib.go(), {
      "tally.go": "package main\nfunc main() {}",
      "internal/sum/sum.go": "package sum\nfunc Add() {}",
      "README.md": "# Tally",
    }),
  ),
]);

expectRung("automation.library.2", [
  met("__all__", lib.python('__all__ = ("add",)\ndef add(a, b):\n    return a + b')),
  met(
    "explicit re-exports",
    lib.python({
      "tally/__init__.py": "from ._sum import add as add",
      "tally/_sum.py": "def add(a, b):\n    return a + b",
    }),
  ),
  met("an exports map", lib.js(manifest({ exports: { ".": "./index.js" } }))),
  met("Rust's pub", lib.rust("mod inner;\npub fn add() {}")),
  met("Kotlin's internal", lib.kotlin("fun add() = carry()\ninternal fun carry() = 1")),
  met(
    "Ruby's private_constant",
    lib.ruby("module Tally\nclass Carry; end\nprivate_constant :Carry\ndef self.add; end\nend"),
  ),
  met("PHP's private", lib.php("final class Tally { public function add() {} private function carry() {} }")),
  unmet("a Python package with no marks", lib.python()),
  unmet("__all__ in a test only", lib.python({ "tests/__init__.py": '__all__ = ["helper"]' })),
  unmet("main alone leaves every file open", lib.js({ "lib/carry.js": "export const carry = 1;" })),
]);

expectRung("automation.library.3", [
  met(
    "py.typed",
    lib.python({ "tally/py.typed": "", "tally/__init__.py": "def add(a: int, b: int) -> int:\n    return a + b" }),
  ),
  met("declarations beside JavaScript", lib.js({ "index.d.ts": "export function add(a: number, b: number): number;" })),
  met("RBS", lib.ruby({ "sig/tally.rbs": "module Tally\n  def self.add: (Integer, Integer) -> Integer\nend" })),
  met(
    "RBI",
    lib.ruby({
      "rbi/tally.rbi":
        "module Tally\n  sig { params(a: Integer, b: Integer).returns(Integer) }\n  def self.add(a, b); end\nend",
    }),
  ),
  met("PHP's declared types", lib.php("class Tally { public function add(int $a, int $b): int { return $a + $b; } }")),
  met("C#", lib.csharp()),
  unmet(
    "PHP types in docblocks only",
    lib.php("class Tally { /** @param int $a */ public function add($a) { return $a; } }"),
  ),
  unmet("Sorbet's stubs for other gems", lib.ruby({ "sorbet/rbi/gems/rake.rbi": "module Rake; end" })),
  unmet(
    "the signature that bundle gem generates",
    lib.ruby({ "sig/tally.rbs": "module Tally\n  VERSION: String\n  # See the writing guide of rbs\nend" }),
  ),
  unmet("declarations for a dependency", lib.js({ "typings/left-pad.d.ts": 'declare module "left-pad";' })),
]);

expectRung("automation.library.4", [
  met(
    "a release to JSR",
    lib.js({ ".github/workflows/release.yml": "on: push\njobs:\n  jsr:\n    steps:\n      - run: npx jsr publish\n" }),
  ),
  met(
    "Sphinx autodoc",
    lib.python({
      "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]',
      "docs/api.rst": "API\n===\n\n.. automodule:: tally\n",
    }),
  ),
  met(
    "mkdocstrings",
    lib.python({ "mkdocs.yml": "site_name: Tally\nplugins:\n  - mkdocstrings", "docs/api.md": "::: tally" }),
  ),
  met(
    "TypeDoc in a script",
    lib.ts(
      manifest({ main: "dist/index.js", scripts: { docs: "typedoc src/index.ts" }, devDependencies: { typedoc: "1" } }),
    ),
  ),
  met(
    "Maven's Javadoc plugin",
    lib.java({
      "pom.xml": pom(
        "tally",
        [],
        "<build><plugins><plugin><artifactId>maven-javadoc-plugin</artifactId></plugin></plugins></build>",
      ),
    }),
  ),
  met(
    "Dokka",
    lib.kotlin({ "build.gradle.kts": 'plugins { kotlin("jvm"); `maven-publish`; id("org.jetbrains.dokka") }' }),
  ),
  met(
    "DocFX",
    lib.csharp({ "docs/docfx.json": '{ "metadata": [{ "src": [{ "files": ["**/*.csproj"] }], "dest": "api" }] }' }),
  ),
  met(
    "Swift Package Index",
    lib.swift({ ".spi.yml": "version: 1\nbuilder:\n  configs:\n    - documentation_targets: [Tally]" }),
  ),
  met("YARD", lib.ruby({ ".yardopts": "--markup markdown" })),
  met(
    "phpDocumentor",
    lib.php({
      "phpdoc.dist.xml":
        "<phpdocumentor><version><api><source><path>src</path></source></api></version></phpdocumentor>",
    }),
  ),
  met("a Doxyfile template", lib.cpp({ "docs/Doxyfile.in": "PROJECT_NAME = tally\nINPUT = include" })),
  unmet(
    "Sphinx with prose only",
    lib.python({ "docs/conf.py": 'extensions = [\n    # "sphinx.ext.autodoc",\n    "myst_parser",\n]' }),
  ),
  unmet("a JSDoc lint rule", lib.js(manifest({ main: "index.js", devDependencies: { "eslint-plugin-jsdoc": "1" } }))),
  unmet(
    "DocFX for articles only",
    lib.csharp({ "docs/docfx.json": '{ "build": { "content": [{ "files": ["**/*.md"] }] } }' }),
  ),
]);
