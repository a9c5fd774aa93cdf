// What a service offers where its router, HTTP client or logger is one that the tables don't know.
import {
  aspnet,
  chi,
  expectRung,
  express,
  flask,
  gin,
  laravel,
  met,
  php,
  plus,
  rails,
  unmet,
} from "../support-service.mjs";

const go = (path, code) => chi({ [path]: `package main\nimport "net/http"\n${code}` });
const py = (path, code) => flask({ [`shop/${path}`]: code });
const serving = (test) =>
  go("front.go", `func (f *Front) ServeHTTP(w http.ResponseWriter, r *http.Request) {\nif ${test} { f.answer(w) }\n}`);
const compose = (name, image) =>
  express({ [name]: `services:\n  main:\n    image: ${image}\n    healthcheck:\n      test: ["CMD", "true"]\n` });
const built = (name) =>
  express({ [name]: 'services:\n  web:\n    build: .\n    healthcheck:\n      test: ["CMD", "true"]\n' });

expectRung("observability.service.1", [
  met("a path paired with its handler", py("urls.py", 'pairs = [(r"/healthcheck", monitor.Healthcheck)]')),
  unmet("paths that the log leaves out", py("urls.py", 'quiet = ["/healthcheck", favicon]')),
  met("a path given by name", py("beat.py", 'beat = Service(name="beat", path="/__heartbeat__")')),
  met("a joined path", go("probe.go", 'func mount(m Mux) { m.HandleFunc(path.Join(root, "/-/healthy"), answer) }')),
  unmet("a joined address", go("probe.go", 'func ask() { http.Get(path.Join(peer, "/-/healthy")) }')),
  met("a prefix of the request's path", serving('strings.HasPrefix(r.URL.Path, "/readyz")')),
  unmet("a prefix of a page", serving('strings.HasPrefix(r.URL.Path, "/readers")')),
  met("a row with a handler", express({ "src/table.js": 'export default [{ path: "/healthz", handler: answer }];' })),
  unmet("a row of a menu", express({ "src/table.js": 'export default [{ path: "/healthz", title: "Health" }];' })),
  met("a ping in a chain", go("ping.go", 'func mount(r Router) { r.Path(root + "api/ping").Subrouter() }')),
  met("a handler by its name", laravel({ "actions/Probe.php": php`class HealthAction implements Action {}` })),
  unmet("a record of someone's health", laravel({ "actions/Probe.php": php`class HealthRecord {}` })),
  met("a package's handler", go("mux.go", "func mount(m Mux) { m.Handle(prefix, health.NewHandler(node)) }")),
  met("a setting with the path", py("defaults.py", 'HEALTH_ENDPOINT = "/health"')),
  unmet("a setting for a backend", py("backends.py", 'HEALTH_ENDPOINT = "/health"')),
  met("a page in the web root", laravel({ "public/health.php": php`echo 'OK';` })),
  met("a Compose template", built("docker-compose.yml.example")),
  unmet("a template's database", compose("docker-compose.yml.example", "postgres:16")),
  met("a platform's check", express({ "render.yaml": "services:\n  - type: web\n    healthCheckPath: /\n" })),
  unmet("a page for reading", gin('r.GET("/read", timeline)')),
]);

const hclog = (call) => go("logs.go", `import "github.com/hashicorp/go-hclog"\nvar logger = hclog.${call}`);
const winston = (options) =>
  express({ "src/logs.js": `import winston from "winston";\nexport default winston.createLogger({ ${options} });` });

expectRung("observability.service.2", [
  met("a formatter by its name", py("boot.py", "class JsonLogFormatter(Base):\n    pass")),
  unmet("a formatter of responses", py("views.py", "class JsonFormatter(Base):\n    pass")),
  met("keys and values", go("save.go", 'func save() { logger.Info("saved order", "id", id) }')),
  unmet("a message with arguments", go("save.go", 'func save() { logger.Info("saved %s", "order", id) }')),
  met("hclog", hclog("New(options)")),
  unmet("hclog as an adapter", hclog("FromStandardLogger(plain, options)")),
  unmet("a logger that discards", go("logs.go", 'import "go.uber.org/zap"\nvar quiet = zap.NewNop()')),
  met("winston without a format", winston("transports: [new winston.transports.Console()]")),
  unmet("winston in text", winston("format: winston.format.simple(), transports: [new winston.transports.Console()]")),
  met("an option", py("flags.py", 'parser.add_argument("--log-format", choices=["text", "json"])')),
  unmet("an option with a template", py("flags.py", 'parser.add_argument("--log-format", default="%(message)s")')),
  met("records for OpenTelemetry", aspnet("builder.Logging.AddOpenTelemetry(Configure);\n---\n")),
]);

const failing = (...lines) =>
  go(
    "handlers/orders.go",
    ["create", "update", "remove"]
      .map((name) => `func ${name}(w http.ResponseWriter, r *http.Request) {\nif broken {\n${lines.join("\n")}\n}\n}`)
      .join("\n"),
  );
const handling = (answer) => flask(`@app.errorhandler(Exception)\ndef failed(problem):\n    return ${answer}`);

expectRung("ergonomics.service.1", [
  met("a status, then JSON", failing("w.WriteHeader(http.StatusBadRequest)", "json.NewEncoder(w).Encode(fault)")),
  unmet("a status, then text", failing("w.WriteHeader(400)", 'w.Write([]byte("no such order"))'), "plain text"),
  unmet("JSON after a success", failing("w.WriteHeader(http.StatusCreated)", "json.NewEncoder(w).Encode(order)")),
  met("JSON in the framework's hook", handling("jsonify(describe(problem))")),
  unmet("a page in that hook", handling('render_template("sorry.html")')),
  met("XML-RPC faults", py("rpc.py", "import xmlrpc.client\ndef refuse():\n    raise xmlrpc.client.Fault(1, why)")),
  met(
    "a GraphQL server",
    express({ "src/graph.js": 'import { ApolloServer } from "@apollo/server";\nexport default make(ApolloServer);' }),
  ),
]);

const controller = (path, body) => ({
  [`app/controllers/${path}_controller.rb`]: `class ItemsController\ndef index\n${body}\nend\nend`,
});
const validated = (files) => plus(rails(files), controller("api/carts", "render json: cart.errors"));
const checked = (code) =>
  express(`app.post("/api/carts", (req, res) => res.json(cartSchema.parse(req.body)));\n${code}`);

expectRung(
  "ergonomics.service.2",
  [
    met("pages of the API", validated(controller("api/items", "Item.page(params[:page])"))),
    unmet("pages of the site alone", validated(controller("items", "Item.page(params[:page])")), "paginated"),
    met("a header with the total", checked('app.get("/api/items", (req, res) => res.set("X-Total-Count", total));')),
    met(
      "a cursor in the answer",
      checked('app.get("/api/items", (req, res) => res.json({ items, nextCursor: last }));'),
    ),
    unmet(
      "a required setting",
      aspnet({ "Shop/StoreOptions.cs": "class StoreOptions { [Required] public string Endpoint { get; set; } }" }),
      "no request validation",
    ),
    unmet("a page's name", checked('app.get("/wiki/:page", (req, res) => res.send(req.params.page));'), "paginated"),
  ],
  { hasParts: true },
);

const hook = (call) =>
  rails({ "app/models/webhook_service.rb": `class WebhookService\ndef create_notification(order)\n${call}\nend\nend` });
const sink = (path) =>
  go(path, 'func (s *HTTPSink) Write(p []byte) { http.NewRequest("POST", s.endpoint, bytes.NewReader(p)) }');

expectRung("events.service.2", [
  met("any client that posts to a URL", hook("Courier.post(target.url, body: order.to_json)")),
  unmet("a ledger's post", hook("Ledger.post(order.total)")),
  met("an HTTP sink of changes", sink("changes/sink.go")),
  unmet("an HTTP sink of logs", sink("logging/sink.go")),
  met("a header's value in a list", go("stream.go", 'var headerContentType = []string{"text/event-stream"}')),
  unmet("a list of media types", go("stream.go", 'var contentTypes = []string{"text/event-stream", "text/html"}')),
  met("a socket from Faye", rails({ "lib/live.rb": "def live(env)\nFaye::WebSocket.new(env)\nend" })),
]);

const spatie = (link) =>
  laravel({
    "app/Listeners/Announce.php": php`use Spatie\WebhookServer\WebhookCall;
class Announce { function handle($url) { WebhookCall::create()->url($url)->${link}->dispatch(); } }`,
  });

expectRung("events.service.3", [
  met("a client that is told to sign", hook("Courier.post(target.url, sign: true)")),
  unmet("a client that is told not to", hook("Courier.post(target.url, sign: false)")),
  met("a helper that signs", hook("Courier.post(target.url, headers: sign_payload(order))")),
  met("a library with a secret", spatie("useSecret($secret)")),
  unmet("a library without one", spatie("doNotSign()")),
]);

expectRung("events.service.1", [
  met("a bus", rails({ "lib/orders.rb": 'def add(order)\nShop::Bus.push(type: "add", order: order)\nend' })),
  unmet("a list of events", express({ "src/day.js": "export const add = (event) => events.push(event);" })),
  met("hooks with a prefix", laravel({ "app/links.php": php`function insert() { shop_do_action('inserted'); }` })),
]);
