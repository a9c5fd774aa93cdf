// Signs that count only where they belong to the right part of a product.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scan } from "../../../dist/index.js";
import { makeRepository } from "../../support/repository.mjs";
import { GO_MAIN, npm, surfaceKinds } from "../repositories/support.mjs";
import {
  django,
  expectRung,
  express,
  flask,
  ktor,
  met,
  php,
  plus,
  rails,
  spring,
  symfony,
  unmet,
  vapor,
} from "../support-service.mjs";

const says = (...lines) => ({ "README.md": `# Shop\n\n${lines.join("\n\n")}\n` });
const NAMES = ["tasks", "files", "peers", "queues", "labels"];
const GO_MODULE = { "go.mod": "module github.com/acme/tool\n\ngo 1.22\n" };
const IMAGE = { Dockerfile: 'FROM node\nCOPY . .\nEXPOSE 8080\nCMD ["node", "src/server/index.js"]\n' };
const ELECTRON = {
  "package.json": npm("shop", {
    private: true,
    main: "src/main.js",
    dependencies: { express: "5" },
    devDependencies: { electron: "30" },
  }),
  "src/main.js":
    'const { app, BrowserWindow } = require("electron");\napp.whenReady().then(() => new BrowserWindow({}).loadFile("index.html"));',
};
const apiIn = (folder) => ({
  [`src/${folder}/index.js`]: `const express = require("express");\nconst app = express();
${NAMES.map((name) => `app.get("/api/${name}", (req, res) => res.json([]));`).join("\n")}\napp.listen(8080);`,
});
const IN_BROWSER = ["Open http://localhost:8080 for the web UI.", "It works behind a reverse proxy."];
const MANAGER = says("A desktop download manager.", ...IN_BROWSER);

const viewer = (screen) => ({
  ...GO_MODULE,
  "main.go": GO_MAIN,
  "screen.go": `package main\nimport "${screen}"\n`,
  "web.go": `package main\nimport "net/http"\nfunc serve() {
${NAMES.map((name) => `http.HandleFunc("/api/${name}", show)`).join("\n")}\nhttp.ListenAndServe(":8080", nil)\n}\n`,
});
const ANALYZER = says("Shows what fills a disk, in your terminal.", ...IN_BROWSER);

const GO_COMMAND = { ...GO_MODULE, "cmd/tool/main.go": GO_MAIN, "pkg/api/api.go": "package api\nfunc Build() {}\n" };
const REFERENCE = says("Packs charts. [![Reference](badge.svg)](https://pkg.go.dev/github.com/acme/tool)");

test.each([
  ["an app whose server has an image", "desktop service", ELECTRON, apiIn("server"), IMAGE, MANAGER],
  ["an app whose server nothing deploys", "desktop", ELECTRON, apiIn("server"), MANAGER],
  ["an app with a port for remote control", "desktop", ELECTRON, apiIn("remote"), IMAGE, MANAGER],
  ["a terminal app with a browser view", "cli", viewer("github.com/rivo/tview"), ANALYZER],
  ["the same routes without a screen", "cli service", viewer("fmt"), ANALYZER],
  [
    "a server with a terminal dashboard",
    "cli service",
    viewer("github.com/rivo/tview"),
    says("A self-hosted server for files, with a TUI.", ...IN_BROWSER),
  ],
  ["a command with an API for Go", "cli library", GO_COMMAND, says("An [API](https://tool.dev/api) for JS and Go")],
  ["a command that calls another's API", "cli", GO_COMMAND, says("Uses the [API](https://maps.dev/api) for Go")],
  [
    "a module that promises its API",
    "cli library",
    GO_COMMAND,
    REFERENCE,
    { "CONTRIBUTING.md": "Keep the public Go API compatible.\n" },
  ],
  ["a module with only a badge", "cli", GO_COMMAND, REFERENCE, { "CONTRIBUTING.md": "Run the tests.\n" }],
])("%s is: %s", async (_name, expected, ...parts) => {
  expect(await surfaceKinds(parts)).toBe(expected);
});

const withServer = (...lines) => ({ files: { ...ELECTRON, ...apiIn("server"), ...IMAGE, ...says(...lines) } });
expectRung("automation.desktop.3", [
  met("the app as a server", withServer("A desktop app.", "It runs as a headless server.", ...IN_BROWSER), "README.md"),
  unmet("a server that only syncs", withServer("A desktop app.", ...IN_BROWSER)),
]);

const ABORTS = 'app.get("api", "gone") { req -> String in throw Abort(.notFound) }';
const catching = (answer) =>
  plus(vapor(ABORTS), {
    "Sources/App/ErrorMiddleware.swift": `import Vapor\nstruct ErrorMiddleware: AsyncMiddleware {
func respond(to req: Request, chainingTo next: AsyncResponder) async throws -> Response {
do { return try await next.respond(to: req) } catch { return ${answer} }\n}\n}\n`,
  });
expectRung("ergonomics.service.1", [
  met("a middleware that keeps JSON", catching("Response(body: .init(data: try JSONEncoder().encode(error)))")),
  unmet("a middleware that makes pages", catching("ErrorPage(error).encodeResponse()")),
]);

const VALIDATES = "from flask_wtf import FlaskForm\nclass OrderForm(FlaskForm):\n    pass\n";
const PAGES = 'def index():\n    return request.args.get("page")\n';
const ordering = (answer) =>
  rails({
    "app/controllers/api/items_controller.rb": `class Api::ItemsController < ApplicationController
def create\nitems = Item.paginate(page: params[:page])\n${answer}\nend\nend\n`,
  });
expectRung(
  "ergonomics.service.2",
  [
    met("pages in the API's module", flask({ "shop/api.py": `from flask import request\n${VALIDATES}${PAGES}` })),
    unmet(
      "pages only in the admin's views",
      flask({ "shop/api.py": VALIDATES, "shop/views.py": `import flask_admin\nfrom flask import request\n${PAGES}` }),
      "aren't paginated",
    ),
    met("model errors that are sent", ordering("render json: item.errors")),
    unmet("model errors that are only tested", ordering("head :conflict if item.errors.any?"), "no request validation"),
  ],
  { hasParts: true },
);

const formatted = (format) => django(`LOGGING = {"formatters": {"plain": {"format": "${format}"}}}`);
expectRung("observability.service.2", [
  met("a format of keys and values", formatted("level={levelname} ts={asctime} message={message}")),
  met("the same with percent signs", formatted("ts=%(asctime)s level=%(levelname)s msg=%(message)s")),
  unmet("one key before free text", formatted("level={levelname} {message}")),
]);

expectRung("credentials.service.4", [
  met("allauth as a provider", django('INSTALLED_APPS = ["allauth", "allauth.idp.oidc"]')),
  unmet("allauth's own accounts", django('INSTALLED_APPS = ["allauth", "allauth.account"]')),
]);

const BEARER = 'def token():\n    return request.headers.get("Authorization").removeprefix("Bearer ")\n';
expectRung("credentials.service.3", [
  met("a token's restrictions", flask(`${BEARER}class TokenRestrictions:\n    actions: list`)),
  unmet("an upload's restrictions", flask(`${BEARER}class UploadRestrictions:\n    sizes: list`)),
]);

expectRung("events.service.1", [
  met("a pluggy hook for changes", flask("def save(order):\n    pm.hook.order_created(order=order)")),
  unmet("a pluggy hook for menus", flask("def menu():\n    return pm.hook.menu_links()")),
]);

const listener = (name) =>
  symfony({
    [`src/RabbitMq/${name}.php`]: php`class ${name} extends Listener { public function __construct(PublishingHelper $helper) {} }`,
  });
expectRung("events.service.2", [
  met("a listener that tells a broker", listener("NotifyOrderToRabbitMq")),
  unmet("a broker's options", listener("RabbitMqOptions")),
]);

const storing = (routes) =>
  plus(express(routes), { "migrations/001_orders.sql": "CREATE TABLE orders (id INTEGER, total INTEGER);" });
expectRung("portability.all.2", [
  met("making a backup", storing('app.post("/api/backups", create);')),
  met(
    "records before rules",
    storing({
      "src/rules.js": 'import { Router } from "express";\nconst r = Router();\nr.get("/api/orders/export", out);',
      "src/filters.js": 'import { Router } from "express";\nconst r = Router();\nr.get("/api/rules/export", out);',
    }),
  ),
  unmet("removing backups", storing('app.post("/api/remove-backups", clear);')),
  unmet("moving the backups' folder", storing('app.patch("/api/backups/path", move);')),
]);

const shopWith = async (project, only) => {
  const root = join(makeRepository({}), "shop");
  cpSync(makeRepository(project.files), root, { recursive: true });
  return (await scan(root, { only: [only], cache: false })).ladders[0].surfaces[0].rungs;
};

test.each([
  ["OrderPlacedEvent", "met"],
  ["ShopStartedEvent", "unmet"],
])("raising %s leaves internal events %s", async (event, verdict) => {
  const [inside] = await shopWith(spring(`void run() { extensions.fire(new ${event}(this)); }`), "events");
  expect(inside.verdict).toBe(verdict);
});

test("a Django export is cited at its command", async () => {
  const project = django({
    "migrations/001_orders.sql": "CREATE TABLE orders (id INTEGER, total INTEGER);",
    "shop/management/commands/export_orders.py": "def batches():\n    pass\nclass Command(BaseCommand):\n    pass\n",
  });
  const [, exported] = await shopWith(project, "portability");
  expect(exported.evidence[0].excerpt).toBe("class Command(BaseCommand):");
});

expectRung("automation.service.2", [
  met(
    "Ktor's own generator",
    ktor('import io.ktor.openapi.*\n---\nrouting { openAPI("/docs") { info = OpenApiInfo("Shop", "1") } }'),
  ),
  unmet("a page for a document that is missing", ktor('routing { swaggerUI("/docs", "missing.yaml") }')),
]);
