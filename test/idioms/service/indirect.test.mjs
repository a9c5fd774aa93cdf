import { chi, expectRung, express, flask, met, spring, unmet } from "../support-service.mjs";

const token = (field) =>
  chi({
    "db/token.go": `package db\ntype AccessToken struct {\n  Hash string\n  ${field} uint\n}`,
    "auth/auth.go":
      'package auth\nfunc Check(w http.ResponseWriter, r *http.Request) {\n  if !known(r.Header.Get("X-API-Key")) { w.WriteHeader(http.StatusUnauthorized) }\n}',
  });
const accounts = (test) =>
  express({
    "src/user.js": "export class User {\n  password = '';\n  permissions = 0;\n}",
    "src/auth.js": `export function check(req, res, next) {\n  if (${test}) next(); else res.sendStatus(401);\n}`,
  });

expectRung("credentials.service.3", [
  met("a scope for each resource", token("ScopeOrders"), "db/token.go"),
  unmet("the id of what a token belongs to", token("ScopeID")),
  met(
    "an account's rights, where the key finds the account",
    accounts('users.find(req.header("X-API-Key"))'),
    "src/user.js",
  ),
  unmet("an account's rights beside one shared key", accounts('req.header("X-API-Key") === settings.apiKey')),
]);

const probe = (line) => express({ "src/probes.js": `export function mount(server, url) { ${line}; }` });
const options = (field) => chi({ "options/options.go": `package options\nvar Defaults = Options{${field}}` });

expectRung("observability.service.1", [
  met("a path behind a prefix helper", probe('server.get(url("/ready"), (res) => res.end("OK"))')),
  unmet("a request to such a path", probe('client.get(url("/ready"), (res) => res.resume())')),
  met("a setting for the probe's path", options('ReadyPath: "/ready"')),
  unmet("the path of the ping program", options('PingPath: "/bin/ping"')),
]);

const counter = (folder) =>
  chi({ [`${folder}/send.go`]: `package ${folder}\nfunc (c *Sink) Incr(stat string) { c.send(stat, "%d|c", 1) }` });

expectRung("observability.service.3", [
  met("a home-made StatsD counter", counter("statsd")),
  unmet("the same format elsewhere", counter("table")),
]);

const response = (answer) =>
  express({
    "api/responses/notFound.js": `module.exports = function notFound(message) {\n  const { res } = this;\n  return res.status(404).${answer};\n};`,
  });

expectRung("ergonomics.service.1", [
  met("a custom response in JSON", response("json({ code: 'E_NOT_FOUND', message })")),
  unmet("a custom response that is a page", response("view('404')")),
]);

const signalling = (name) =>
  flask({ "shop/orders.py": `class Orders:\n    def add(self, order):\n        self.signal("${name}", order)` });

expectRung("events.service.1", [
  met("a signal that names a change", signalling("orders.new:after-save")),
  unmet("a signal for a process", signalling("SIGTERM")),
]);

const sockets = (call) => express({ "src/cards.js": `export function move(card) { sails.sockets.${call}; }` });
const javalin = (name) =>
  spring({
    "src/main/java/shop/Routes.java": `package shop;\nimport static io.javalin.apibuilder.ApiBuilder.*;\nclass Routes { void define() { ${name}("orders", Orders::watch); } }`,
  });

expectRung("events.service.2", [
  met("a broadcast to a Sails room", sockets("broadcast('board', 'cardUpdate', card)")),
  unmet("a look at a socket's id", sockets("getId(card)")),
  met("a socket in Javalin's route builder", javalin("ws")),
  unmet("a plain route in that builder", javalin("get")),
]);
