// Usual ways of paging, validating, raising events, signing in and declaring tables.
import {
  chi,
  expectRung,
  express,
  flask,
  gin,
  ktor,
  laravel,
  met,
  php,
  plus,
  spring,
  unmet,
} from "../support-service.mjs";

const go = (path, code) => chi({ [path]: `package main\nimport "net/http"\n${code}` });
const js = (path, code) => express({ [`src/${path}`]: code });
const paged = (project) => plus(project, { "src/api/list.js": "export const list = (req) => rows(req.query.page);" });
const checked = (project) =>
  plus(project, { "src/api/add.js": "export const add = (req) => cartSchema.parse(req.body);" });

expectRung(
  "ergonomics.service.2",
  [
    met(
      "parameters that are taken apart",
      checked(
        express(
          'app.get("/api/items", (req, res) => { const { page, limit } = req.query; res.json(find(page, limit)); });',
        ),
      ),
    ),
    unmet(
      "options that are taken apart",
      checked(js("print.js", "export function print(options) { const { page, limit } = options; }")),
      "paginated",
    ),
    met(
      "search parameters",
      checked(js("api/items.js", 'export function GET(request) { return find(url.searchParams.get("offset")); }')),
    ),
    met(
      "a schema's issues",
      paged(
        js(
          "middleware/errors.js",
          'import { ZodError } from "zod";\nexport function failed(err, req, res) { if (err instanceof ZodError) res.status(400).json(err.issues); }',
        ),
      ),
    ),
    met(
      "a schema by any name",
      paged(
        js(
          "api/add.js",
          'import { z } from "zod";\nconst Cart = z.object({});\nexport const add = (req) => Cart.parse(req.body);',
        ),
      ),
    ),
  ],
  { hasParts: true },
);

expectRung("events.service.1", [
  met(
    "Laravel's observers",
    laravel({
      "app/Providers/Events.php": php`class Events { function boot() { Order::observe(OrderObserver::class); } }`,
    }),
  ),
  met("Spring's listener", spring("@EventListener void on(OrderPaidEvent event) {}")),
  unmet("a listener for start-up", spring("@EventListener void on(ApplicationReadyEvent event) {}")),
  met("a shared flow", ktor("val orderEvents = MutableSharedFlow<OrderEvent>()")),
  unmet("a channel of errors", go("orders.go", "func (s *Store) Add(o Order) { s.errs <- failure }")),
  met("a channel of events", go("orders.go", "func (s *Store) Add(o Order) { s.events <- Event{Order: o} }")),
  met("Celery", flask({ "shop/tasks.py": "from celery import shared_task\n@shared_task\ndef tell(order):\n    pass" })),
  met(
    "a notification to send",
    go(
      "notify/notify.go",
      "func (s *Service) SendNotification(o Order) {}\nfunc paid(s *Service) { s.SendNotification(o) }",
    ),
  ),
]);

expectRung("credentials.service.4", [
  met(
    "a provider of Auth.js",
    js("auth.js", 'import Authentik from "next-auth/providers/authentik";\nexport const providers = [Authentik({})];'),
  ),
  met(
    "a provider's type",
    js(
      "auth.js",
      'import NextAuth from "next-auth";\nexport default NextAuth({ providers: [{ id: "sso", type: "oidc" }] });',
    ),
  ),
  unmet(
    "one vendor's scopes",
    go("auth/google.go", 'var config = oauth2.Config{Scopes: []string{"openid", "profile", "email"}}'),
  ),
  met(
    "a list of scopes",
    go(
      "auth/sso.go",
      'var config = oauth2.Config{Scopes: []string{"openid", "profile", "email"}, Endpoint: settings.Endpoint}',
    ),
  ),
]);

expectRung("observability.service.3", [
  met(
    "a handler",
    go(
      "stats.go",
      'import "github.com/prometheus/client_golang/prometheus/promhttp"\nvar handler = promhttp.Handler()',
    ),
  ),
  met("text with help", flask('def report():\n    return "# HELP orders_total Orders taken\\n"')),
  met(
    "a route under the API",
    express('app.get("/api/metrics", (req, res) => res.type("text/plain; version=0.0.4").send(report()));'),
  ),
  met("dogstatsd", flask('from datadog import statsd\n---\ndef sold():\n    statsd.increment("orders")')),
]);

const storing = (project) =>
  plus(project, { "migrations/001_orders.sql": "CREATE TABLE orders (id INTEGER, total INTEGER);" });

expectRung("portability.all.1", [
  met(
    "a statement after another",
    flask('db.executescript("BEGIN; CREATE TABLE orders (id int, total int); COMMIT;")'),
  ),
  met("a virtual name in quotes", flask(`db.execute("CREATE TABLE IF NOT EXISTS 'orders' (id int, total int)")`)),
  met("a statement in pieces", spring('String make = "CREATE TABLE IF NOT EXISTS orders " + "(id int, total int)";')),
]);

expectRung(
  "portability.all.3",
  [
    met(
      "an upload that is imported",
      storing(express('app.get("/api/export.json", out);\napp.post("/api/upload", importOrders);')),
    ),
    met(
      "a backup that is put back",
      storing(gin('r.GET("/api/export.json", out)\nr.POST("/api/backups/:name/restore", back)')),
    ),
  ],
  { hasParts: true },
);
