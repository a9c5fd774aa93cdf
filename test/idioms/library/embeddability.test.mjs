import { cargo, cmake, expectRung, lib, met, npmPackage, plus, pom, swiftPackage, unmet } from "../support-service.mjs";

const workflow = (step) => ({
  ".github/workflows/release.yml": `on: { push: { tags: ['v*'] } }\njobs:\n  release:\n    runs-on: ubuntu-latest\n    steps:\n      - ${step}\n`,
});
const readme = (language, text) => ({
  "README.md": `# Tally\n\nA library.\n\n## Install\n\n\`\`\`${language}\n${text}\n\`\`\`\n`,
});
const names = (count, prefix = "dep") => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const pinned = (count) => Object.fromEntries(names(count).map((name) => [name, "1"]));
const PYPROJECT = '[project]\nname = "tally"\nversion = "1"\n';

expectRung("embeddability.library.1", [met("a Ruby gem's lib", lib.ruby()), met("a Swift target", lib.swift())]);

expectRung("embeddability.library.2", [
  met("a gemspec", lib.ruby(), "tally.gemspec"),
  met("a NuGet project", lib.csharp(), "src/Tally/Tally.csproj"),
  met(
    "make install",
    plus(
      lib.c({
        Makefile:
          "libtally.a: src/tally.o\n\tar rcs $@ $^\ninstall: libtally.a\n\tinstall libtally.a $(PREFIX)/lib\n\tinstall include/tally.h $(PREFIX)/include\n",
      }),
      { "CMakeLists.txt": null },
    ),
  ),
  unmet(
    "CMake without an install rule",
    lib.c({
      "CMakeLists.txt":
        "project(tally)\nadd_library(tally src/tally.c)\ntarget_include_directories(tally PUBLIC include)",
    }),
  ),
]);

expectRung(
  "embeddability.library.3",
  [
    met("PyPI's action", lib.python(workflow("uses: pypa/gh-action-pypi-publish@release/v1"))),
    met("uv add", lib.python(readme("sh", "uv add tally"))),
    met(
      "Changesets",
      lib.ts(workflow("uses: changesets/action@v1\n        with: { publish: pnpm changeset publish }")),
    ),
    met("a Cargo.toml snippet", lib.rust(readme("toml", '[dependencies]\ntally = "1"'))),
    met(
      "a Maven snippet",
      lib.java(
        readme("xml", "<dependency>\n  <groupId>com.acme</groupId>\n  <artifactId>tally</artifactId>\n</dependency>"),
      ),
    ),
    met(
      "Gradle to Sonatype",
      lib.kotlin(workflow("run: ./gradlew publishToSonatype closeAndReleaseSonatypeStagingRepository")),
    ),
    met("Install-Package", lib.csharp(readme("powershell", "PM> Install-Package Tally"))),
    met("a Gemfile line", lib.ruby(readme("ruby", 'gem "tally"'))),
    met(
      "composer require, with extensions uncounted",
      lib.php(readme("sh", "composer require acme/tally"), "php", ...names(11, "ext-e")),
    ),
    met(
      "a SwiftPM snippet",
      lib.swift(readme("swift", '.package(url: "https://github.com/acme/Tally.git", from: "1.0.0")')),
    ),
    met("vcpkg", lib.cpp(readme("sh", "vcpkg install tally"))),
    met(
      "indirect modules uncounted",
      lib.go({
        ...readme("sh", "go get github.com/acme/tally"),
        "go.mod": `module github.com/acme/tally\nrequire (\n${names(11)
          .map((name) => `example.com/${name} v1.0.0 // indirect\n`)
          .join("")})`,
      }),
    ),
    met("exactly ten dependencies", lib.js(readme("sh", "npm i tally"), ...names(10))),
    unmet("eleven dependencies", lib.js(readme("sh", "npm i tally"), ...names(11)), "11"),
    unmet("a dry run of publishing", lib.rust(workflow("run: cargo publish --dry-run")), "publish"),
    unmet("publishing to the local Maven cache", lib.kotlin(workflow("run: ./gradlew publishToMavenLocal")), "publish"),
    unmet(
      "installing from a checkout",
      lib.python(readme("sh", "git clone https://github.com/acme/tally\npip install -e .")),
      "publish",
    ),
    unmet("installing something else", lib.js(readme("sh", "npm install tally-plugin-csv")), "publish"),
  ],
  { hasParts: true },
);

expectRung("embeddability.library.4", [
  unmet("a program's only public Go package", {
    files: {
      "go.mod": "module github.com/acme/tally\n",
      "main.go": "package main\nfunc main() {}\n",
      "client/client.go": "// Package client calls the API.\npackage client\nfunc New() {}\n",
      "README.md": '```go\nimport "github.com/acme/tally/client"\n```\n',
    },
  }),
  met("extras", lib.python({ "pyproject.toml": `${PYPROJECT}[project.optional-dependencies]\nyaml = ["pyyaml"]` })),
  met(
    "setup.py's extras_require",
    plus(
      lib.python({
        "setup.py":
          'from setuptools import setup\nsetup(name="tally", packages=["tally"], extras_require={"socks": ["PySocks"]})',
      }),
      { "pyproject.toml": null },
    ),
  ),
  met(
    "Cargo features",
    lib.rust({
      "Cargo.toml": `${cargo("tally")}serde = { version = "1", optional = true }\n[features]\nserde = ["dep:serde"]`,
    }),
  ),
  met(
    "subpath exports",
    lib.js({
      "package.json": npmPackage({ exports: { ".": "./index.js", "./csv": "./csv.js" } }),
      "csv.js": "export const csv = 1;",
    }),
  ),
  met(
    "Maven's optional",
    lib.java({
      "pom.xml": pom("tally", ["com.google.code.gson:gson"]).replace(
        "</dependency>",
        "<optional>true</optional></dependency>",
      ),
    }),
  ),
  met(
    "Composer's suggest",
    lib.php({
      "composer.json":
        '{ "name": "acme/tally", "autoload": { "psr-4": { "Tally\\\\": "src/" } }, "suggest": { "ext-intl": "For locales" } }',
    }),
  ),
  met("a CMake option", lib.c({ "CMakeLists.txt": cmake("src/tally.c", 'option(TALLY_WITH_ZLIB "Compress" OFF)') })),
  met(
    "a second Swift product",
    lib.swift({
      "Package.swift": swiftPackage(', .library(name: "TallyCombine", targets: ["TallyCombine"])'),
      "Sources/TallyCombine/Publisher.swift": "public struct Publisher {}",
    }),
  ),
  unmet(
    "extras for development only",
    lib.python({
      "pyproject.toml": `${PYPROJECT}[project.optional-dependencies]\ndev = ["ruff"]\ntests = ["pytest"]\ndocs = ["sphinx"]`,
    }),
  ),
  unmet(
    "exporting package.json",
    lib.js({
      "package.json": npmPackage({
        exports: { ".": "./index.js", "./package.json": "./package.json" },
        devDependencies: pinned(2),
      }),
    }),
  ),
  unmet(
    "CMake options for tests and examples",
    lib.c({
      "CMakeLists.txt": cmake(
        "src/tally.c",
        'option(TALLY_BUILD_TESTS "Tests" ON)\noption(TALLY_BUILD_EXAMPLES "Examples" OFF)\noption(TALLY_WERROR "Strict" OFF)',
      ),
    }),
  ),
  unmet("an empty default feature", lib.rust({ "Cargo.toml": `${cargo("tally")}[features]\ndefault = []` })),
]);
