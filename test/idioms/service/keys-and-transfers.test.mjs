import { python } from "../support-cli.mjs";
import {
  actix,
  chi,
  django,
  expectRung,
  express,
  flask,
  gin,
  laravel,
  met,
  notApplicable,
  php,
  plus,
  rails,
  unmet,
} from "../support-service.mjs";

const go = (path, code) => gin({ [path]: `package main\n${code}` });
const guarded = (project) => plus(project, { "guard.go": "package main\nvar guard = gin.BasicAuth(accounts)" });
const contract = (scheme) =>
  express({
    "openapi.yaml": `openapi: 3.0.0\ninfo: { title: Shop }\npaths:\n  /api/orders:\n    get: {}
components:\n  securitySchemes:\n    main: ${scheme}\n`,
  });
const KEY_DOCS = { "docs/api.md": "# API\n\nPass your API key with each request.\n" };
const reading = (name) =>
  laravel({
    "app/Middleware/Api.php": php`class Api { function ${name}($request) { return $request->input('key'); } }`,
  });
const checking = (path) => flask({ [path]: "def verify_api_key(given):\n    if unknown(given):\n        abort(401)" });

expectRung("credentials.service.1", [
  met(
    "an imported header name",
    actix({ "src/auth.rs": "fn token(req: &Request) -> Token { req\n.headers()\n.get(AUTHORIZATION) }" }),
  ),
  met("an OAuth2 provider", django('INSTALLED_APPS = ["oauth2_provider"]')),
  met("a scheme in the contract", contract("{ type: http, scheme: bearer }")),
  unmet("a cookie in the contract", contract("{ type: apiKey, in: cookie, name: sid }")),
  met("a documented parameter", plus(reading("handle"), KEY_DOCS)),
  unmet("an undocumented one", reading("handle")),
  unmet("the key of an invitation", plus(reading("acceptInvite"), KEY_DOCS)),
  met("a function that checks a key", checking("shop/access.py")),
  unmet("the check of a provider's key", checking("shop/providers/maps.py")),
]);

const withToken = {
  "app/controllers/application_controller.rb": "authenticate_with_http_token { |token| find(token) }",
};
const railsWith = (path, code) => plus(rails({ [path]: code }), withToken);

expectRung("credentials.service.2", [
  met(
    "an owner's key that is replaced",
    guarded(go("keys.go", "func RegenerateApiKey(user *User) { user.Key = random() }")),
  ),
  unmet("the server's one key", guarded(go("keys.go", "func ResetApiKey() { config.Key = random() }"))),
  met("a kind of token that is deleted", guarded(go("tokens.go", "func DeletePermanentToken(id string) {}"))),
  unmet("a session's token", guarded(go("tokens.go", "func DeleteSessionToken(id string) {}"))),
  met("accounts for programs", guarded(go("users.go", 'const UserTypeAPI = "api"'))),
  unmet("accounts for guests", guarded(go("users.go", 'const UserTypeGuest = "guest"'))),
  met("a table made in code", railsWith("lib/tables.rb", "DB.create_table :api_keys do\nend")),
  unmet("a setting of that name", railsWith("lib/tables.rb", "table = settings.fetch(:api_keys)")),
]);

const refusing = (test) => guarded(go("rights.go", `func allow(c *gin.Context) { if ${test} { c.Status(403) } }`));
const settings = (fields) => guarded(go("config.go", `type Config struct {\n${fields}\n}`));

expectRung("credentials.service.3", [
  met("a token's scopes", refusing('!has(token.Scopes, "write")')),
  met("the scope of its claims", refusing('claims.Scope != "write"')),
  unmet("a token's age", refusing("token.Expired")),
  met("a token for each right", settings("AuthTokens []string\nDeleteTokens []string")),
  unmet("one token for uploads", settings("UploadToken string\nPort int")),
]);

const ORDERS = "CREATE TABLE orders (id INTEGER PRIMARY KEY, total INTEGER)";
const storing = (project) => plus(project, { "migrations/001_orders.sql": ORDERS });
const command = (code) => ({
  files: {
    ...python("pass"),
    "sorter/store.py": `def save(db):\n    db.execute("${ORDERS}")\n    db.execute("INSERT INTO orders VALUES (1, 2)")\n${code}`,
  },
  subject: "sorter/store.py",
});
const inserting = (table) => express({ "src/save.js": `db.query("INSERT INTO ${table} (id, body) VALUES ($1, $2)");` });

expectRung("portability.all.1", [
  met(
    "a statement over several lines",
    flask('db.execute("""CREATE TABLE\n  IF NOT EXISTS orders (\n id int, total int)""")'),
  ),
  met("a command that reads its table", command('    db.execute("SELECT total FROM orders")')),
  notApplicable("a command that only writes one", command("")),
  unmet("tables that are made elsewhere", inserting("pastes")),
  notApplicable("sessions that are", inserting("sessions")),
  met("a schema builder", express({ "src/db.js": 'builder.createTable("orders").addColumn("id", INTEGER);' })),
]);

const schema = (field) =>
  storing(express({ "src/shop.graphql": `type Mutation {\n  ${field}(path: String!): Result\n}\n` }));
const handler = (name) => storing(go("handlers/files.go", `func ${name}(w http.ResponseWriter, r *http.Request) {}`));
const switching = (subject) => ({
  files: {
    "go.mod": "module github.com/acme/notes\n",
    "migrations/001_orders.sql": ORDERS,
    "main.go": `package main\nimport ("flag"; "os")\nfunc main() {\nflag.Bool("quiet", false, "Say less")\nflag.Parse()
switch ${subject} {\ncase "export":\nwrite(os.Stdout)\n}\n}`,
  },
  subject: "main.go",
});

expectRung("portability.all.2", [
  met("words that are run together", storing(gin('r.GET("/opmlexport", feeds)'))),
  unmet("a word that only holds one", storing(gin('r.GET("/important", feeds)'))),
  met("a handler by its name", handler("exportHandler")),
  unmet("a handler of settings", handler("settingsExportHandler")),
  met("a GraphQL mutation", schema("exportOrders")),
  unmet("a mutation for a theme", schema("exportTheme")),
  met("a word that a command switches on", switching("os.Args[1]")),
  unmet("a keyword that it reads", switching("lexeme")),
]);

const restoring = (path) => storing(chi(`r.Get("/api/backup/json", backUp)\nr.Post("${path}", restore)`));

expectRung(
  "portability.all.3",
  [
    met("a restore beside a backup", restoring("/api/projects/restore")),
    unmet("one record out of the bin", restoring("/api/projects/{id}/restore"), "imports"),
  ],
  { hasParts: true },
);
