import { django, express, fastapi, laravel, plus, rails, spring, symfony } from "../../idioms/support-service.mjs";
import { configured, csharp, documented, expectFact, go, inC, inPhp, java, js, py, ruby } from "./support.mjs";

const [BEARER, BASIC, OWN_TOKENS] = ["bearer tokens", "HTTP basic authentication", "its own OAuth2 tokens"];

expectFact("auth.for-programs", [
  ["a gem for JWTs", BEARER, rails("", "devise<<-jwt~>>")],
  ["a package for JWTs", BEARER, laravel("", "tymon/<<jwt-auth~clock>>")],
  ["Micronaut's module", BEARER, spring("", "io.micronaut.security:micronaut-security<<-jwt~-session>>")],
  ["Quarkus's module", BEARER, spring("", "io.quarkus:quarkus-smallrye-jwt<<~-build>>")],
  ["a stripped scheme", BEARER, js('export const <<tokenOf~logger>> = (value) => value.replace("Bearer ", "");')],
  ["a filter for keys", "API keys", java("class <<ApiKey~Form>>AuthenticationFilter {}")],
  [
    "a header's constant",
    "an API key header",
    java(
      'class Guard { String NAME = "<<X-API-Key~X-Trace>>"; String of(Req r) { return r.getHeader(NAME); } }',
      "Guard",
    ),
  ],
  [
    "a key among Rails's parameters",
    "a key in the request",
    ruby("def caller\nfind(params[:<<bot~page>>_key])\nend", "app/controllers/application_controller.rb"),
  ],
  ["a JWT parsed from a request", "tokens", go("func who() { request.<<ParseFromRequest~Clone>>(r, from, key) }")],
  ["a middleware", BASIC, express('import guard from "express-<<basic-auth~session>>";\n---\napp.use(guard({}));')],
  ["a setting", BASIC, configured("quarkus.http.auth.basic=<<true~false>>")],
  ["PHP's password", BASIC, inPhp("$given = $_SERVER['<<PHP_AUTH_PW~PHP_SELF>>'];")],
  ["Rails's macro", BASIC, ruby("<<http_basic_authenticate_with~layout>> name: NAME")],
  ["Go's reading", BASIC, go("func who() { user, password, ok := incoming.BasicAuth(<<~name, secret>>) }")],
  ["SASL", "the protocol's own authentication", inC("void start() { sasl_<<server~client>>_start(conn, name); }")],
  ["a command", "the protocol's own authentication", inC("void <<auth~get>>Command(client *c) {}")],
  ["optional certificates", "client certificates", go("var mode = tls.<<VerifyClientCertIfGiven~NoClientCert>>")],
  ["Netty's certificates", "client certificates", java("class Tls { Object mode = ClientAuth.<<REQUIRE~NONE>>; }")],
  ["Spring's certificates", "client certificates", configured("server.ssl.client-auth=<<need~none>>")],
  ["a route that revokes", OWN_TOKENS, express('app.post("/oauth/<<revoke~start>>", handle);')],
  ["a provider", OWN_TOKENS, js('import Provider from "<<oidc-provider~config>>";\nnew Provider(issuer);')],
  [
    "a check in each call",
    "a token in each call",
    py("def add(token):\n    <<validate~split>>_token(token)", "shop/rpc.py"),
  ],
]);

/** Keys are revoked and limited only where programs sign in. */
const signedIn = ([title, label, project]) => [
  title,
  label,
  plus(project, { "src/main/resources/application.yml": "server.ssl.client-auth: need\n" }),
];

expectFact(
  "auth.revocable",
  [
    [
      "Sanctum",
      "managed keys",
      inPhp(
        "use Laravel\\<<Sanctum\\HasApiTokens~Scout\\Searchable>>;\nclass User { use <<HasApiTokens~Searchable>>; }",
      ),
    ],
    ["a token for each app", "a token for each client", go("func add() { auth.Generate<<Application~Reset>>Token() }")],
    ["a statement", "managed keys", js('db.run("<<DELETE FROM~SELECT id FROM>> api_keys WHERE id = ?");')],
    [
      "a procedure",
      "a method that revokes one",
      js("export const keys = router({ <<expire~list>>ApiKey: procedure.mutation(run) });"),
    ],
    [
      "Better Auth's plugin",
      "managed keys",
      js('import { apiKey, admin } from "better-auth/plugins";\nexport const plugins = [<<apiKey~admin>>()];'),
    ],
    ["a bot's key", "a key for each bot", ruby("def <<reset~show>>_bot_key\nend", "app/models/user.rb")],
    [
      "a command that deletes an account",
      "an account for each client",
      inC('void run() { <<strcasecmp(name, ~puts(>>"deluser"); }', undefined, "src/acl.c"),
    ],
  ].map(signedIn),
);

expectFact(
  "auth.scoped",
  [
    ["a permission class", "scopes", py("class Orders:\n    permission_classes = [<<TokenHasScope~IsAuthenticated>>]")],
    [
      "a refused scope",
      "scopes",
      js('const errors = ["unsupported_grant_type"];\n<<fail(~show(code === >>"invalid_scope");'),
    ],
    ["IdentityServer", "scopes", csharp('class Setup { object scope = new <<ApiScope~LogScope>>("orders"); }')],
    ["a route's ability", "abilities", laravel("Route::get('/a', 'A@b')->middleware('<<ability:read~verified>>');")],
    ["a protocol's lists", "access lists", inC("int <<acl_check~check_acl_password>>(client *c) { return 0; }")],
    ["Doorkeeper", "scopes", ruby("def guard\ndoorkeeper_authorize!(<<:write~>>)\nend")],
    [
      "a key with full access",
      "a key with a group's rights",
      js("allow(key.fullAccess);", "src/<<api-key~folder>>.js"),
    ],
    ["a viewer", "a read-only role", js('export const <<roles~panes>> = ["editor", "viewer"];', "src/users.js")],
  ].map(signedIn),
);

const OFFERED = "Users <<can~cannot>> sign in through OIDC.";

expectFact("auth.federation", [
  ["pac4j", "SAML", java("import org.pac4j.<<saml~http>>.Config;\nclass Extra { Object made = new Config(); }")],
  ["a SCIM library", "SCIM", js('import Users from "<<scimmy~users>>";\nUsers.declare();')],
  ["a SAML library", "SAML", js('import sso from "<<samlify~simplify>>";\nsso.ServiceProvider({});')],
  ["a Socialite provider", "OIDC", laravel("", "socialiteproviders/<<keycloak~discord>>")],
  ["a provider's gem", "OIDC", rails("", "doorkeeper<<-openid_connect~-i18n>>")],
  ["an OmniAuth strategy", "OIDC or SAML", rails("", "omniauth<<_openid_connect~-github>>")],
  ["a provider for Django", "OIDC or SAML", django("", "django-<<oidc-provider~filter>>")],
  ["a SAML bundle", "OIDC or SAML", symfony("", "acme/<<saml~mail>>-bundle")],
  ["Quarkus", "OIDC or SAML", spring("", "io.quarkus:quarkus-oidc<<~-client>>")],
  ["a sign-in route", "OIDC or SAML", express('app.get("/<<oidc~github>>/login", start);')],
  ["Authlib", "OIDC", fastapi('oauth.register("idp", <<server_metadata_url~api_base_url>>=address)')],
  ["a provider's type", "OIDC", go("type OIDC<<Provider~Error>> struct{}", "oidc.go")],
  ["a grant", "OAuth2 client credentials", ruby("grant_flows %w[<<client_credentials~implicit>>]")],
  [
    "a NextAuth provider",
    "OIDC",
    js('import "next-auth";\nexport const provider = { <<wellKnown~authorization>>: url };'),
  ],
  [
    "a provider's setting",
    "OIDC or SAML",
    js("export const id = process.env.<<OIDC~GITHUB>>_CLIENT_ID;", "src/config.js"),
  ],
  ["allauth, when the docs offer it", "OIDC", documented(django('APPS = ["allauth.socialaccount"]'), OFFERED)],
  ["Arctic, when the docs offer it", "OIDC", documented(js('import { Okta } from "arctic";\nnew Okta();'), OFFERED)],
  ["OmniAuth, when the docs offer it", "OIDC", documented(ruby("config.omniauth(name, options)"), OFFERED)],
]);
