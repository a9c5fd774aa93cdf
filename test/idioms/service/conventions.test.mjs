// Usual ways of each ecosystem, beside those of the rung's own table.
import {
  actix,
  aspnet,
  axum,
  chi,
  django,
  expectRung,
  express,
  fastapi,
  flask,
  gin,
  hono,
  ktor,
  laravel,
  met,
  php,
  plus,
  rails,
  spring,
  unmet,
} from "../support-service.mjs";

const go = (path, code) => chi({ [path]: `package main\nimport "net/http"\n${code}` });
const java = (name, code) => spring({ [`src/main/java/shop/${name}.java`]: `package shop;\n${code}` });
const controller = (code) =>
  rails({ "app/controllers/api/base_controller.rb": `class Api::BaseController\n${code}\nend` });
const guarded = (project) =>
  plus(project, { "src/guard.js": "export const guard = (req) => check(req.headers.authorization);" });
const js = (path, code) => express({ [`src/${path}`]: code });

expectRung("credentials.service.1", [
  met(
    "headers that are taken apart",
    js(
      "auth.js",
      "export function guard(req, res) { const { authorization } = req.headers; if (!known(authorization)) res.sendStatus(401); }",
    ),
  ),
  met(
    "a header of the product's own",
    js("auth.js", 'export function guard(req, res) { if (req.get("X-Shop-Token") !== secret) res.sendStatus(401); }'),
  ),
  unmet("a key against repeats", js("auth.js", 'export const repeated = (req) => seen(req.get("X-Idempotency-Key"));')),
  unmet(
    "options that are taken apart",
    js("auth.js", "export function call(options) { const { authorization } = options; send(authorization); }"),
  ),
  met(
    "a secret in a header",
    go(
      "auth.go",
      'func guard(w http.ResponseWriter, r *http.Request) { if r.Header.Get("X-API-Secret") != secret { w.WriteHeader(401) } }',
    ),
  ),
  met("Flask's parsed header", flask("def guard():\n    given = request.authorization\n    return given")),
  met(
    "a header as a parameter in Spring",
    spring('@PostMapping("/api/orders") void add(@RequestHeader("X-API-Key") String key) {}'),
  ),
  met(
    "a header as a parameter in ASP.NET",
    aspnet('app.MapPost("/api/orders", ([FromHeader(Name = "X-Api-Key")] string key) => Add(key));'),
  ),
  met(
    "the basic-auth package",
    js("auth.js", 'import auth from "basic-auth";\nexport const guard = (req) => auth(req);'),
  ),
  met("Sinatra's request", rails({ "lib/guard.rb": "def guard(env)\nRack::Auth::Basic::Request.new(env)\nend" })),
  met(
    "Ktor's basic provider",
    ktor('import io.ktor.server.auth.*\n---\ninstall(Authentication) { basic("api") { validate { check(it) } } }'),
  ),
  met(
    "Django Ninja's bearer",
    django({ "shop/auth.py": "from ninja.security import HttpBearer\nclass Key(HttpBearer):\n    pass" }),
  ),
  met(
    "a key in the query",
    js("auth.js", "export function guard(req, res) { if (!known(req.query.api_key)) res.sendStatus(401); }"),
  ),
  met(
    "a servlet's header",
    java(
      "KeyFilter",
      "class KeyFilter { void run(HttpServletRequest request) { request.getHeader(HttpHeaders.AUTHORIZATION); } }",
    ),
  ),
]);

const keyRoute = guarded(express('app.delete("/api/keys/:id", removeKey);'));

expectRung("credentials.service.2", [
  met(
    "a route for keys that the docs name",
    plus(keyRoute, { "docs/api.md": "# API\n\nCreate an API key in your profile.\n" }),
  ),
  unmet("a route for any keys", keyRoute),
  met(
    "a model from a factory",
    guarded(js("models/key.js", 'import mongoose from "mongoose";\nexport default mongoose.model("ApiKey", shape);')),
  ),
  met("a table of Drizzle", guarded(js("db/schema.js", 'export const keys = pgTable("api_key", { id: text("id") });'))),
  unmet(
    "a column of that name",
    guarded(js("db/tables.js", 'createTable("users", (table) => table.string("api_key"));')),
  ),
  met(
    "a router's procedure",
    guarded(
      js(
        "routers/apiKeys.js",
        "export const keys = router({ revoke: procedure.mutation(drop), create: procedure.mutation(add) });",
      ),
    ),
  ),
  met(
    "a token revoked by its id",
    guarded(
      js(
        "tokens.js",
        "export function createToken(user, name) {}\nexport function listTokens(user) {}\nexport function revokeToken(id) {}",
      ),
    ),
  ),
  unmet(
    "a token revoked at sign-out",
    guarded(js("tokens.js", "export function createToken(user) {}\nexport function revokeToken(id) {}")),
  ),
]);

expectRung("credentials.service.3", [
  met(
    "a column of a table in code",
    guarded(js("db/schema.js", 'export const keys = pgTable("api_keys", { id: text("id"), scopes: text("scopes") });')),
  ),
  unmet(
    "such a table without one",
    guarded(
      js(
        "db/schema.js",
        'export const keys = pgTable("api_keys", { id: text("id") });\nexport const apps = pgTable("apps", { scopes: text("scopes") });',
      ),
    ),
  ),
  met(
    "a column in a statement",
    guarded(js("db/tables.js", "run(`CREATE TABLE api_keys (\n id TEXT,\n permissions TEXT\n)`);")),
  ),
  met(
    "a column in a migration",
    guarded(
      js("migrations/1_keys.js", 'knex.schema.createTable("api_tokens", (table) => { table.string("scope"); });'),
    ),
  ),
]);

expectRung("observability.service.1", [
  met("a health router", express('app.use("/api/health", probes);')),
  met(
    "a router with a prefix",
    fastapi({
      "shop/probes.py":
        'from fastapi import APIRouter\nrouter = APIRouter(prefix="/healthz")\n@router.get("")\ndef probe():\n    return {}',
    }),
  ),
  met("Rails's own", rails('get "up" => "rails/health#show"')),
  met("Rails's own at any path", rails('get "online" => "rails/health#show"')),
  met("a handler named for it", gin('r.GET("/check", healthCheck)')),
  met("a key of a table", js("table.js", 'export const table = { "/health": answer, "/orders": orders };')),
  met(
    "a path compared in a listener",
    js("front.js", 'createServer((req, res) => { if (req.url === "/healthz") res.end("ok"); });'),
  ),
  met("a Warp filter", axum('let probe = warp::path("health").map(reply);')),
]);

expectRung("observability.service.2", [
  met("fields in short", axum('tracing::info!(%order, "saved");')),
  met(
    "a formatter that dumps",
    flask({
      "shop/logs.py":
        "import json\nfrom logging import Formatter\nclass Lines(Formatter):\n    def format(self, record):\n        text = json.dumps(record.__dict__)\n        return text",
    }),
  ),
  unmet(
    "a formatter that dumps one value",
    flask({
      "shop/logs.py":
        "import json\nfrom logging import Formatter\nclass Lines(Formatter):\n    def format(self, record):\n        extra = json.dumps(record.args)\n        return record.msg + extra",
    }),
  ),
  met(
    "a formatter of Rails",
    rails({
      "config/environments/production.rb":
        "config.log_formatter = proc { |level, time, _, text| { level: level, message: text }.to_json }",
    }),
  ),
  met("a layer made for JSON", axum("let layer = tracing_subscriber::fmt::layer();\nlet layer = layer.json();")),
]);

expectRung("events.service.2", [
  met("a ws server", js("live.js", 'import ws from "ws";\nexport const live = new ws.Server({ port: 81 });')),
  met("socket.io where it is loaded", js("live.js", 'const io = require("socket.io")(server);\nio.emit("orders");')),
  met(
    "a notifier's address",
    go(
      "notifiers/generic.go",
      'func (n *Notifier) Send(body []byte) { http.Post(n.URL, "application/json", reader(body)) }',
    ),
  ),
  unmet(
    "a vendor's address",
    go(
      "notifiers/generic.go",
      'func (n *Notifier) Send(body []byte) { http.Post("https://push.example.com", "text/plain", reader(body)) }',
    ),
  ),
  met(
    "Starlette's socket",
    flask({
      "shop/live.py":
        "from starlette.websockets import WebSocket\nasync def live(websocket: WebSocket):\n    await websocket.accept()",
    }),
  ),
  met(
    "Laravel's client",
    laravel({
      "app/Jobs/Tell.php": php`class Tell { function handle() { Http::withHeaders($all)->post($this->webhook->url, $body); } }`,
    }),
  ),
  met(
    "reqwest",
    axum({
      "src/webhook.rs": "async fn send(url: &str) { reqwest::Client::new().post(url).json(&body).send().await; }",
    }),
  ),
  met(
    "an MQTT client",
    flask({ "shop/bus.py": 'import paho.mqtt.publish as publish\ndef tell():\n    publish.single("orders", body)' }),
  ),
]);

expectRung("ergonomics.service.1", [
  met(
    "Koa's body",
    js(
      "middleware/errors.js",
      "export async function errorHandler(ctx, next) { try { await next(); } catch (err) { ctx.status = 500; ctx.body = { error: err.message }; } }",
    ),
  ),
  met("Hono's hook", hono("app.onError((failure, c) => c.json(describe(failure), 500));")),
  met(
    "Rails's rescue",
    controller(
      "rescue_from StandardError, with: :failed\ndef failed(e)\nrender json: { error: e.message }, status: 500\nend",
    ),
  ),
  met(
    "Actix's builders",
    actix({
      "src/handlers.rs": ["a", "b", "c"]
        .map((name) => `fn ${name}() -> HttpResponse { HttpResponse::BadRequest().json(Fault::new()) }`)
        .join("\n"),
    }),
  ),
  met(
    "Axum's pairs",
    axum({
      "src/handlers.rs": ["a", "b", "c"]
        .map((name) => `fn ${name}() -> Reply { (StatusCode::NOT_FOUND, Json(fault())) }`)
        .join("\n"),
    }),
  ),
]);

const storing = (project) =>
  plus(project, { "migrations/001_orders.sql": "CREATE TABLE orders (id INTEGER, total INTEGER);" });

expectRung("portability.all.2", [
  met(
    "a CSV format of a list",
    storing(controller("def index\nrespond_to { |format| format.csv { send_data Order.to_csv } }\nend")),
  ),
  met(
    "a file that is sent",
    storing(
      flask(
        '@app.get("/orders/file")\ndef save():\n    return send_file(rows(), as_attachment=True, download_name="orders.csv")',
      ),
    ),
  ),
  met(
    "an attachment",
    storing(express('app.get("/orders/file", (req, res) => res.attachment("orders.csv").send(rows()));')),
  ),
  met(
    "a file result",
    storing(aspnet('app.MapGet("/orders/file", () => Results.File(Rows(), "text/csv", "orders.csv"));')),
  ),
  unmet("a file that is only opened", storing(java("Seed", 'class Seed { File rows = new File("orders.csv"); }'))),
  unmet(
    "a template that is sent",
    storing(express('app.get("/orders/file", (req, res) => res.attachment("template.csv").send(header));')),
  ),
]);
