// What is started or read beside a server, and what makes one.
import { expect, test } from "vitest";
import { scan } from "../../../dist/index.js";
import { makeRepository } from "../../support/repository.mjs";
import { expectRung, flask, met, npmPackage, plus, unmet } from "../support-service.mjs";

const proxy = (procfile) => ({
  "README.md": "# Tally\n\nTally is a proxy which adds headers to each request.\n",
  "package.json": npmPackage({ main: "lib/tally.js" }),
  "lib/tally.js": 'exports.createServer = () => require("http").createServer(forward);',
  "server.js": 'require("./lib/tally").createServer().listen(8080);',
  Procfile: procfile,
});
const serving = (folder, readme) => ({
  "README.md": `# Tally\n\n${readme}\n`,
  "go.mod": "module github.com/acme/tally\n\ngo 1.22\n",
  "main.go": `package main\nimport "github.com/acme/tally/${folder}"\nfunc main() { ${folder}.Serve(load()) }`,
  [`${folder}/serve.go`]: `package ${folder}\nimport "net/http"
func Serve(conf Conf) {\nhttp.Handle(conf.Endpoint, handler())\nhttp.ListenAndServe(conf.Address, nil)\n}`,
});

test.each([
  ["a proxy with a web process", proxy("web: node server.js\n"), true],
  ["a package with only a release step", proxy("release: node migrate.js\n"), false],
  ["a job with a metrics port", serving("metrics", "Tally copies your repositories every night."), false],
  ...["on a local", "to a remote", "from another"].map((where) => [
    `a job that works ${where} server`,
    serving("metrics", `Tally keeps copies of your repositories ${where} server.`),
    false,
  ]),
  ["an exporter", serving("metrics", "Tally is a Prometheus exporter for printers."), true],
])("service surface: %s", async (_, files, isService) => {
  const report = await scan(makeRepository(files), { only: ["observability"], cache: false });
  const rungs = report.ladders.flatMap((ladder) => ladder.surfaces).flatMap((climb) => climb.rungs);
  expect(rungs.some(({ id }) => id === "observability.service.1")).toBe(isService);
});

const reading = (name) =>
  plus(flask(`from os import environ\n---\nvalue = environ.get("${name}")`), {
    "docs/settings.md": `# Settings\n\nIt reads the environment variable \`${name}\`.\n`,
  });

expectRung("embeddability.service.2", [
  met("a variable of its own", reading("SHOP_PREFIX")),
  ...["SCRIPT_NAME", "PATH_INFO", "REMOTE_USER"].map((name) => unmet(`${name}, a part of a request`, reading(name))),
]);
