// Signs that are too weak alone: each needs the docs and the code to agree.
import { expectRung, express, flask, gin, met, plus, rails, spring, unmet } from "../support-service.mjs";

const saying = (line, project) => plus(project, { "docs/operating.md": `# Operating\n\n${line}\n` });

/** Met with both halves, and unmet with either one, or when the docs only plan it. */
const needsBoth = (title, line, project, without = gin()) => [
  met(title, saying(line, project)),
  unmet(`${title}, in the code alone`, project),
  unmet(`${title}, in the docs alone`, saying(line, without)),
  unmet(`${title}, as a plan`, saying(`- [ ] ${line}`, project)),
];
const go = (path, code) => gin({ [path]: `package main\n${code}` });
const guarded = (project) => plus(project, { "guard.go": "package main\nvar guard = gin.BasicAuth(accounts)" });

const PROBE_DOCS = "Run `curl http://localhost:8080/__shop__/health` to check it.";

expectRung("observability.service.1", [
  ...needsBoth("a path in a constant", PROBE_DOCS, go("paths.go", 'const alivePath = "__shop__/health"')),
  unmet("the path of an upstream", saying(PROBE_DOCS, go("upstream.go", 'const alivePath = "__shop__/health"'))),
  unmet("an administrator's keep-alive", express('app.get("/admin/alive", signedIn, answer);')),
]);

expectRung(
  "observability.service.2",
  needsBoth(
    "a format option",
    "Pass `--log-format json` for machines.",
    go("flags.go", 'var style = option("log-format")'),
  ),
);

expectRung("observability.service.3", [
  ...needsBoth(
    "a path below a prefix",
    "Prometheus metrics are served by the API.",
    gin('r.GET("/api/v1/metrics", report)'),
  ),
  met("a metrics client", flask('def sold():\n    statsd_client.incr("orders")')),
  met("CloudWatch", flask('def sold():\n    cloud.put_metric_data(Namespace="shop", MetricData=points)')),
  unmet("a font's metrics", express('metrics.measure("Hello");')),
]);

const authenticator = (name) => spring({ [`src/main/java/shop/security/${name}.java`]: `public class ${name} {}` });
const lookUp = (source) =>
  rails({
    "app/controllers/feeds_controller.rb": `class FeedsController\ndef user\nUser.find_by(api_key: ${source})\nend\nend`,
  });

expectRung("credentials.service.1", [
  met("an authenticator of tokens", authenticator("TokenAuthenticator")),
  unmet("a client's authenticator", authenticator("ClientTokenAuthenticator")),
  met("Jetty's client certificates", spring("void secure() { factory.setNeedClientAuth(true); }")),
  unmet("client certificates switched off", spring("void secure() { factory.setNeedClientAuth(false); }")),
  met("a user found by the request's key", lookUp("params[:api_key]")),
  unmet("a user found by a stored key", lookUp("saved")),
  ...needsBoth(
    "a header that a helper reads",
    'curl -H "Authorization: Bearer $TOKEN" localhost/api/orders',
    go("auth.go", 'func check(c *gin.Context) { if !valid(pick("Authorization")) { c.Status(401) } }'),
  ),
]);

expectRung("credentials.service.2", [
  ...needsBoth(
    "a function that revokes",
    "You can revoke an API token at any time.",
    guarded(go("tokens.go", "func RevokeToken(id int) { drop(id) }")),
    guarded(gin()),
  ),
  met(
    "a list of revoked users",
    guarded(go("accounts.go", "func checkUserRevoked(key string) bool { return gone[key] }")),
  ),
  met("a route for sync tokens", guarded(gin('r.POST("/sync/deleteauthtoken/:id", remove)'))),
  unmet("signing out", guarded(gin('r.DELETE("/api/token", signOut)'))),
]);

const account = (fields) => go("users.go", `type User struct {\nName string\n${fields}\n}`);

expectRung("credentials.service.3", [
  met("an account's permissions", guarded(account("Password string\nPermissions []string"))),
  unmet("an administrator's flag", guarded(account("Password string\nAdmin bool"))),
  unmet("permissions without a secret", guarded(account("Permissions []string"))),
  unmet(
    "a managed key with all of its owner's permissions",
    plus(guarded(account("Password string\nPermissions []string")), {
      "keys.go": "package main\nfunc RevokeAPIKey(id int) { drop(id) }",
    }),
  ),
  met("a read-only master key", guarded(go("options.go", "type Options struct { ReadOnlyMasterKey string }"))),
]);

expectRung("credentials.service.4", [
  ...needsBoth(
    "a provider's kind",
    "Sign in through OpenID Connect.",
    go("login.go", 'var kinds = list("github", "oidc")'),
  ),
  met("the openid scope", go("login.go", 'var wanted = "openid profile email"')),
  unmet("one vendor's sign-in", go("google_login.go", 'var wanted = "openid profile email"')),
]);

expectRung("events.service.1", [
  unmet("passing a request on", express('res.emit("next");')),
  unmet("an event of starting up", express("bus.fire(new ServerStartedEvent());")),
]);

expectRung("events.service.2", [
  ...needsBoth(
    "an address in the settings",
    "Shop sends a webhook for each order.",
    go("options.go", "type Options struct { WebhookURL string }"),
  ),
  met("webhooks that users remove", express('app.delete("/api/webhooks/:id", remove);')),
  unmet("incoming webhooks that users remove", express('app.delete("/api/incoming/webhooks/:id", remove);')),
  met("a model of outbound webhooks", flask({ "shop/hooks.py": "class OutboundWebhook(Base):\n    pass" })),
  unmet("a provider's sandbox", flask({ "shop/bank_sandbox.py": "def fire_webhook(item):\n    bank.fire(item)" })),
  unmet(
    "a media type that is only tested for",
    go("encode.go", 'const stream = "text/event-stream"\nfunc isLive(kind string) bool { return kind == stream }'),
  ),
]);
