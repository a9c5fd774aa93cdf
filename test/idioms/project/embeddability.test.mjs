import {
  C,
  CI,
  c,
  csharp,
  GO,
  go,
  java,
  kotlin,
  met,
  node,
  php,
  python,
  readme,
  ruby,
  rung,
  rust,
  shellBlock,
  swift,
  unmet,
  workflow,
} from "../support-cli.mjs";

const script = {
  "tool.py":
    '#!/usr/bin/env python3\nimport argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("--name")\nif __name__ == "__main__":\n    parser.parse_args()\n',
  ...shellBlock("python tool.py --name a"),
};
const withMakefile = (rules) => ({ [C]: c("")[C], Makefile: `tool: main.o\n\t$(CC) -o $@ $^\n${rules}` });

rung("embeddability.cli.1", [
  met(
    "Poetry's scripts",
    [python(""), { "pyproject.toml": '[tool.poetry]\nname = "tool"\n[tool.poetry.scripts]\ntool = "tool.cli:main"\n' }],
    "pyproject.toml",
  ),
  met("Composer's bin", php(""), "composer.json"),
  met("Gradle's mainClass", kotlin(""), "build.gradle.kts"),
  met("an executableTarget", swift(""), "Package.swift"),
]);

rung("embeddability.cli.2", [
  met("go install", go(""), ["go.mod", GO]),
  met(
    "a gem named like a development script",
    {
      "rspec.gemspec":
        'Gem::Specification.new do |s|\ns.name = "rspec"\ns.bindir = "exe"\ns.executables = s.files.grep(/^exe/) { |f| File.basename(f) }\nend',
      "exe/rspec": ruby("")["exe/tool"],
    },
    "rspec.gemspec",
  ),
  met("a gem's executables", ruby(""), "tool.gemspec"),
  met("a .NET tool", csharp("", "", "<PackAsTool>true</PackAsTool>"), "tool.csproj"),
  met("make install", withMakefile("install: tool\n\tinstall -m 755 tool $(PREFIX)/bin\n"), "Makefile"),
  met(
    "a link to its Homebrew formula",
    { ...withMakefile(""), "README.md": "[Homebrew](https://formulae.brew.sh/formula/tool)" },
    "README.md",
  ),
  unmet("a link to another's formula", {
    ...withMakefile(""),
    "README.md": "Needs [jq](https://formulae.brew.sh/formula/jq)",
  }),
  unmet("a Makefile that only builds", withMakefile("clean:\n\trm -f tool\n")),
  unmet("a loose script", script),
  unmet("a plain .NET executable", csharp("")),
]);

const RELEASER = ".goreleaser.yaml";
const goreleaser = {
  [RELEASER]: "builds:\n  - goos: [linux, darwin]\nbrews:\n  - repository: { owner: acme, name: homebrew-tap }\n",
};

rung("embeddability.cli.3", [
  met(
    "cargo publish, and assert_cmd tests",
    [
      rust(""),
      workflow("run: cargo test", "run: cargo publish"),
      {
        "tests/cli.rs":
          'use assert_cmd::Command;\n#[test]\nfn runs() { Command::cargo_bin("tool").unwrap().assert().success(); }',
      },
    ],
    CI,
  ),
  met(
    "PyPI's action, and a subprocess test",
    [
      python(""),
      workflow("run: pytest", "uses: pypa/gh-action-pypi-publish@release/v1"),
      {
        "tests/test_cli.py":
          'import subprocess\ndef test_help():\n    subprocess.run(["tool", "--help"], check=True)\n',
      },
    ],
    CI,
  ),
  met(
    "npx in the docs, and a smoke run",
    [node(""), shellBlock("npx tool --name a"), workflow("run: node bin/tool.js --help")],
    "README.md",
  ),
  met(
    "a Homebrew tap, and go run",
    [
      go(""),
      goreleaser,
      workflow("run: go run . -name a", "uses: goreleaser/goreleaser-action@v6\nwith:\n  args: release --clean"),
    ],
    [RELEASER, CI],
  ),
  met(
    "gem push in GitLab",
    [
      ruby(""),
      { ".gitlab-ci.yml": "smoke:\n  script: bundle exec exe/tool --help\nrelease:\n  script: gem push tool.gem\n" },
    ],
    ".gitlab-ci.yml",
  ),
  met(
    "a global Composer package, and CommandTester",
    [
      php(""),
      shellBlock("composer global require acme/tool"),
      workflow("run: vendor/bin/phpunit"),
      {
        "tests/SortTest.php":
          "<?php\nuse Symfony\\Component\\Console\\Tester\\CommandTester;\nclass SortTest extends TestCase { function testRuns() { (new CommandTester(new SortCommand()))->execute([]); } }",
      },
    ],
    "README.md",
  ),
  met(
    "NuGet, and dotnet run",
    [csharp(""), workflow("run: dotnet run -- --help", "run: dotnet nuget push *.nupkg")],
    CI,
  ),
  met(
    "semantic-release, and an execa test",
    [
      node(""),
      workflow("run: npx ava", "run: npx semantic-release"),
      {
        "test/cli.js":
          'import { execa } from "execa";\ntest("runs", async () => { await execa("./bin/tool.js", ["--help"]); });',
      },
    ],
    CI,
  ),
  met(
    "Mint in the docs, and swift run",
    [swift(""), shellBlock("mint install acme/tool"), workflow("run: swift run tool --help")],
    "README.md",
  ),
  unmet("a publish that is a dry run", [
    rust(""),
    workflow("run: cargo run -- --help", "run: cargo publish --dry-run"),
  ]),
  unmet("installed only from the checkout", [python(""), shellBlock("pip install -e ."), workflow("run: tool --help")]),
  unmet("only unit tests run", [
    node(""),
    workflow("run: node --test", "run: npm publish"),
    { "test/sort.test.js": 'import test from "node:test";\ntest("sorts", () => {});' },
  ]),
  unmet("published only to TestPyPI", [
    python(""),
    workflow("run: tool --help", "run: twine upload --repository testpypi dist/*"),
  ]),
]);

rung("embeddability.cli.4", [
  met(
    "builds for other targets that CI keeps",
    [
      rust(""),
      workflow("run: cargo build --release --target x86_64-unknown-linux-musl", "uses: actions/upload-artifact@v4"),
    ],
    CI,
  ),
  unmet("a build that only checks a target", [
    rust(""),
    workflow("run: cargo build --release --target x86_64-unknown-linux-musl"),
  ]),
  met(
    "a universal binary",
    [swift(""), { "release.sh": "swift build -c release --arch arm64 --arch x86_64\n" }],
    "release.sh",
  ),
  met("goreleaser", [go(""), goreleaser], RELEASER),
  met(
    "cargo-dist",
    [
      rust(""),
      { "dist-workspace.toml": '[dist]\ncargo-dist-version = "0.28.0"\ntargets = ["x86_64-unknown-linux-gnu"]\n' },
    ],
    "dist-workspace.toml",
  ),
  met(
    "PyInstaller",
    [python(""), workflow("run: pyinstaller --onefile tool/cli.py", "run: gh release upload $TAG dist/tool")],
    CI,
  ),
  met(
    "bun build --compile",
    [
      node(""),
      workflow(
        "run: bun build --compile bin/tool.js --outfile tool",
        "uses: softprops/action-gh-release@v2\nwith:\n  files: tool",
      ),
    ],
    CI,
  ),
  met(
    "GraalVM",
    [java(""), workflow("run: ./gradlew nativeCompile", "run: gh release upload $TAG build/native/nativeCompile/tool")],
    CI,
  ),
  met(
    "a single-file .NET build",
    [
      csharp(""),
      workflow(
        "run: dotnet publish -r linux-x64 --self-contained -p:PublishSingleFile=true",
        "run: gh release upload $TAG out/tool",
      ),
    ],
    CI,
  ),
  met(
    "an image whose entry point is the command",
    [ruby(""), { Dockerfile: 'FROM ruby:3\nCOPY . .\nENTRYPOINT ["exe/tool"]\n' }],
    "Dockerfile",
  ),
  unmet("a development container", [
    python(""),
    { ".devcontainer/Dockerfile": "FROM python:3\nRUN pip install pytest\n" },
  ]),
  unmet("a release of wheels", [
    python(""),
    workflow("run: python -m build", "run: gh release upload $TAG dist/*.whl"),
  ]),
  unmet("a binary that CI builds and drops", [go(""), workflow("run: go build ./...")]),
]);

const server = (more = "") => ({
  "package.json":
    '{ "name": "tool", "private": true, "scripts": { "start": "node server.js" }, "dependencies": { "express": "5" } }',
  "server.js": `const express = require("express");\nconst app = express();\napp.get("/api/items", (req, res) => res.json([]));\n${more}\napp.listen(3000);\n`,
});
const goServer = (imports, top) =>
  go(`${imports}\nhttp.HandleFunc("/api/items", list)\nhttp.ListenAndServe(":80", nil)`, "", top);
const spring = (plugins = "") => ({
  "build.gradle": `plugins {\n id 'org.springframework.boot'\n ${plugins}\n}\ndependencies { implementation 'org.springframework.boot:spring-boot-starter-web' }\n`,
  "src/main/java/acme/App.java": `package acme;
    import org.springframework.boot.SpringApplication;
    import org.springframework.web.bind.annotation.*;
    @SpringBootApplication @RestController public class App {
      @GetMapping("/api/items") List<Item> items() { return List.of(); }
      public static void main(String[] args) { SpringApplication.run(App.class, args); }
    }`,
});
const DOCKERFILE = { Dockerfile: 'FROM node:22\nCOPY . .\nCMD ["node", "server.js"]\n' };

rung("embeddability.service.1", [
  met(
    "a Gradle wrapper in AsciiDoc",
    [spring(), { "README.adoc": "= Tool\n\n[source,bash]\n----\n./gradlew bootRun\n----\n" }],
    "README.adoc",
  ),
  met("docker run behind a prompt sign", [server(), shellBlock("$ docker run -p 3000:3000 acme/tool")], "README.md"),
  unmet("only requests to a hosted copy", [server(), shellBlock("curl https://example.org/api/items")]),
]);

rung("embeddability.service.2", [
  met(
    "an example file",
    [server("connect(process.env.DATABASE_URL);"), { ".env.example": "DATABASE_URL=postgres://db/tool\n" }],
    ["server.js", ".env.example"],
  ),
  met(
    "struct tags",
    [
      goServer(
        'import "github.com/caarlos0/env/v11"\nenv.Parse(&Config{})',
        'type Config struct { Store string `env:"TOOL_STORE"` }',
      ),
      readme("Set `TOOL_STORE`."),
    ],
    [GO, "README.md"],
  ),
  met(
    "Spring placeholders",
    [
      spring(),
      readme("Set `DATABASE_URL`."),
      { "src/main/resources/application.yml": "spring:\n  datasource:\n    url: ${DATABASE_URL}\n" },
    ],
    ["src/main/resources/application.yml", "README.md"],
  ),
  met("a reader of its own", [server('connect(readEnvText("STORE_URL"));'), readme("Set `STORE_URL`.")], "server.js"),
  unmet("a variable that it gives to a child", [
    server('child.setEnv("STORE_URL", url);'),
    readme("It sets `STORE_URL`."),
  ]),
  met(
    "a variable that its help names",
    goServer(
      "",
      'const usage = `Usage: tool\n\nEnvironment:\n  TOOL_STORE  where it keeps items\n`\nvar store = os.Getenv("TOOL_STORE")',
    ),
    GO,
  ),
  unmet("an envelope", [server('send(envelope("ORDER_PLACED"));'), readme("It sends `ORDER_PLACED`.")]),
  met(
    "a schema that validates the environment",
    [server("schema({ STORE_URL: text() }).validate(process.env);"), { ".env.example": "STORE_URL=db\n" }],
    "server.js",
  ),
  unmet("variables that no doc names", [server("connect(process.env.DATABASE_URL);"), readme("Run it.")]),
  unmet("only a test reads the variable", [
    server(),
    readme("Tests need `TEST_DATABASE_URL`."),
    { "test/db.test.js": "connect(process.env.TEST_DATABASE_URL);" },
  ]),
]);

rung("embeddability.service.3", [
  met("a Containerfile", [server(), { "deploy/Containerfile": DOCKERFILE.Dockerfile }], "deploy/Containerfile"),
  met("Jib", spring("id 'com.google.cloud.tools.jib'"), "build.gradle"),
  met("ko", [goServer("", ""), { ".ko.yaml": "builds:\n  - id: tool\n    main: .\n" }], ".ko.yaml"),
  met("Nix", [server(), { "image.nix": 'pkgs.dockerTools.buildLayeredImage { name = "tool"; }\n' }], "image.nix"),
  met("buildpacks", [server(), workflow("run: pack build acme/tool --builder heroku/builder:24")], CI),
  unmet("an image of the database", [
    server(),
    { "docker/postgres/Dockerfile": "FROM postgres:16\nCOPY init.sql /docker-entrypoint-initdb.d/\n" },
  ]),
]);

rung("embeddability.service.4", [
  met(
    "an image named as the README's title",
    [server(), { "README.md": "# Tracer\n", "compose.yaml": "services:\n  web:\n    image: acme/tracer:1\n" }],
    "compose.yaml",
  ),
  met(
    "a slim variant of its image",
    [server(), { "compose.yaml": "services:\n  web:\n    image: acme/tool-slim:1\n" }],
    "compose.yaml",
  ),
  unmet("a slim variant of another image", [
    server(),
    { "compose.yaml": "services:\n  web:\n    image: acme/proxy-slim:1\n" },
  ]),
  met(
    "its service, with an image that variables name",
    [server(), { "compose.yaml": "services:\n  tool:\n    image: $REGISTRY/$IMAGE:1\n" }],
    "compose.yaml",
  ),
  unmet("another service, with such an image", [
    server(),
    { "compose.yaml": "services:\n  cache:\n    image: $REGISTRY/$IMAGE:1\n" },
  ]),
  met(
    "Compose builds it",
    [server(), DOCKERFILE, { "compose.yaml": "services:\n  web:\n    build: .\n" }],
    "compose.yaml",
  ),
  met(
    "a Deployment",
    [
      server(),
      {
        "k8s/web.yaml":
          "apiVersion: apps/v1\nkind: Deployment\nspec:\n  template:\n    spec:\n      containers:\n        - image: ghcr.io/acme/tool:1\n",
      },
    ],
    "k8s/web.yaml",
  ),
  met(
    "a Helm chart",
    [
      server(),
      {
        "charts/tool/Chart.yaml": "apiVersion: v2\nname: tool\n",
        "charts/tool/values.yaml": "image:\n  repository: acme/tool\n",
      },
    ],
    ["charts/tool/Chart.yaml", "charts/tool/values.yaml"],
  ),
  met(
    "Terraform",
    [
      server(),
      {
        "infra/main.tf":
          'resource "google_cloud_run_v2_service" "web" {\n  template {\n    containers {\n      image = "ghcr.io/acme/tool"\n    }\n  }\n}\n',
      },
    ],
    "infra/main.tf",
  ),
  unmet("Compose runs only what it depends on", [
    server(),
    DOCKERFILE,
    { "docker-compose.yml": "services:\n  db:\n    image: postgres:16\n  cache:\n    image: redis:7\n" },
  ]),
  unmet("Terraform makes only a bucket", [
    server(),
    { "infra/main.tf": 'resource "aws_s3_bucket" "uploads" {\n  bucket = "tool-uploads"\n}\n' },
  ]),
]);

const sampleSettings = (comment) => [
  server('const setting = (name) => process.env["TOOL_" + name];'),
  { "config.example.toml": `# ${comment}\nbase_url = "/"\n` },
];

rung("embeddability.service.2", [
  met(
    "a sample settings file that explains the variables",
    sampleSettings("An environment variable such as TOOL_BASE_URL overrides each setting."),
    "server.js",
  ),
  unmet("a sample settings file that names a constant", sampleSettings("Becomes the constant TOOL_BASE_URL.")),
]);
