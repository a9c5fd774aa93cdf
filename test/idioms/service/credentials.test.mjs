import {
  actix,
  aspnet,
  axum,
  chi,
  django,
  echo,
  expectRung,
  express,
  fastapi,
  flask,
  gin,
  hono,
  ktor,
  laravel,
  met,
  nest,
  plus,
  rails,
  spring,
  symfony,
  unmet,
  vapor,
} from "../support-service.mjs";

const sanctum = (call) =>
  laravel(
    `Route::post('/tokens', fn (Request $request) => $request->user()->${call}->plainTextToken);
Route::delete('/tokens/{id}', fn (Request $request, $id) => $request->user()->tokens()->where('id', $id)->delete())->middleware('auth:sanctum');`,
    "laravel/sanctum",
  );
const doorkeeper = (settings) =>
  plus(rails({ "config/initializers/doorkeeper.rb": `Doorkeeper.configure do\n${settings}\nend` }, "doorkeeper"), {
    "app/controllers/api_controller.rb":
      "class ApiController < ActionController::API\nbefore_action :doorkeeper_authorize!\nend",
  });
const RAILS_SIGN_IN = {
  "app/controllers/api_controller.rb":
    "class ApiController < ActionController::API\ndef authenticate\nauthenticate_or_request_with_http_token { |token| User.find_by(token:) }\nend\nend",
};
const GIN_SIGN_IN = 'r.Use(func(c *gin.Context) { check(c.GetHeader("Authorization")) })';
const SHARED_SECRET =
  'app.use((req, res, next) => req.get("x-api-key") === process.env.API_KEY ? next() : res.sendStatus(401));';

expectRung("credentials.service.1", [
  met(
    "a token from a getter that is compared",
    symfony(
      "function check($given) { if (!hash_equals($this->getApiToken(), $given)) throw new AccessDeniedException(); }",
    ),
  ),
  met(
    "actix's bearer extractor",
    actix(
      "use actix_web_httpauth::extractors::bearer::BearerAuth;\nasync fn me(req: HttpRequest) { BearerAuth::extract(&req); }\n---\n",
    ),
  ),
  met("a basic challenge", gin('w.Header().Set(challenge, `Basic realm="shop"`)')),
  met("a challenge header", express('app.use((req, res) => res.setHeader("WWW-Authenticate", scheme));')),
  unmet("reading another server's challenge", express('const scheme = response.headers.get("WWW-Authenticate");')),
  met(
    "a key that is compared",
    gin({
      "guard.go":
        "package main\nfunc guard(c *gin.Context) { if given(c) != settings.APIKey { c.AbortWithStatus(401) } }",
    }),
  ),
  unmet(
    "a key that only has to be set",
    gin({
      "mail.go":
        'package main\nfunc mail(c *gin.Context) { if settings.APIKey == "" || equal(c) { c.AbortWithStatus(403) } }',
    }),
  ),
  met(
    "a key in the query",
    flask('def require_key():\n    if not known(request.args.get("apikey")):\n        abort(401)'),
  ),
  unmet(
    "a key saved from a form",
    flask('def save_mailer():\n    mailer.key = request.form.get("api_key") or abort(403)'),
  ),
  met(
    "a scheme that is compared",
    gin({
      "auth.go": 'package main\nfunc guard(c *gin.Context) { if scheme(c) != "Bearer" { c.AbortWithStatus(401) } }',
    }),
  ),
  unmet(
    "the type of a token that it was given",
    gin({
      "auth.go": 'package main\nfunc fetch(c *gin.Context) { if got.TokenType != "Bearer" { c.AbortWithStatus(401) } }',
    }),
  ),
  met("gRPC metadata", gin('token, _ := auth.AuthFromMD(ctx, "bearer")')),
  met(
    "Rack's basic authentication",
    rails({ "config/initializers/auth.rb": "Rails.application.config.middleware.use Rack::Auth::Basic" }),
  ),
  met("Node's client certificates", express("https.createServer({ requestCert: true }, app);")),
  unmet("client certificates turned off", express("https.createServer({ requestCert: false }, app);")),
  met(
    "the exporter toolkit's listener",
    gin('import "github.com/prometheus/exporter-toolkit/web"\n---\nweb.ListenAndServe(server, flags, logger)'),
  ),
  met(
    "DRF's setting",
    django(
      'REST_FRAMEWORK = {"DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.TokenAuthentication"]}',
    ),
  ),
  met(
    "FastAPI's APIKeyHeader",
    fastapi('from fastapi.security import APIKeyHeader\n---\nkey = APIKeyHeader(name="X-Key")'),
  ),
  met(
    "flask-jwt-extended",
    flask(
      'from flask_jwt_extended import jwt_required\n---\n@app.get("/me")\n@jwt_required()\ndef me():\n    return {}',
    ),
  ),
  met("Rails' HTTP token", rails(RAILS_SIGN_IN)),
  met(
    "Sanctum's guard",
    laravel("Route::get('/me', fn () => auth()->user())->middleware('auth:sanctum');", "laravel/sanctum"),
  ),
  met(
    "Symfony's access_token firewall",
    symfony({
      "config/packages/security.yaml":
        "security:\n  firewalls:\n    api:\n      access_token:\n        token_handler: App\\Security\\Handler",
    }),
  ),
  met(
    "Spring's resource server",
    spring(
      "SecurityFilterChain chain(HttpSecurity http) { return http.oauth2ResourceServer(o -> o.jwt(withDefaults())).build(); }",
    ),
  ),
  met(
    "Ktor's bearer provider",
    ktor(
      'import io.ktor.server.auth.*\n---\ninstall(Authentication) { bearer("api") { authenticate { users.find(it.token) } } }',
    ),
  ),
  met("AddJwtBearer", aspnet("builder.Services.AddAuthentication().AddJwtBearer();\n---\n")),
  met("Echo's KeyAuth", echo('import "github.com/labstack/echo/v4/middleware"\n---\nr.Use(middleware.KeyAuth(check))')),
  met(
    "client certificates in Go",
    chi('import "crypto/tls"\n---\nserver.TLSConfig = &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert}'),
  ),
  met(
    "axum's typed header",
    axum(
      "use axum_extra::{headers::{authorization::Bearer, Authorization}, TypedHeader};\nasync fn me(TypedHeader(auth): TypedHeader<Authorization<Bearer>>) { check(auth.token()); }\n---\n",
    ),
  ),
  met(
    "actix-web-httpauth",
    actix("use actix_web_httpauth::middleware::HttpAuthentication;\n---\n.wrap(HttpAuthentication::bearer(validator))"),
  ),
  met(
    "Hono's bearerAuth",
    hono('import { bearerAuth } from "hono/bearer-auth";\n---\napp.use("/api/*", bearerAuth({ token }));'),
  ),
  met(
    "a Vapor authenticator",
    vapor(
      "struct Keys: AsyncBearerAuthenticator { func authenticate(bearer: BearerAuthorization, for request: Request) async throws {} }\n---\n",
    ),
  ),
  met("a header read by hand", express(SHARED_SECRET)),
  unmet(
    "sending a bearer token",
    gin('req, _ := http.NewRequest("GET", stripe, nil)\nreq.Header.Set("Authorization", "Bearer "+key)'),
  ),
  unmet("a header allowed by CORS", express('app.use(cors({ allowedHeaders: ["Authorization", "X-API-Key"] }));')),
  unmet(
    "session cookies",
    django(
      'REST_FRAMEWORK = {"DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"]}',
    ),
  ),
  unmet("a CSRF token", flask('def check():\n    return request.headers.get("X-CSRF-Token") == session["csrf"]')),
  unmet(
    "Ktor's client with a bearer token",
    ktor(
      "import io.ktor.client.plugins.auth.providers.*\n---\nval client = HttpClient { install(Auth) { bearer { loadTokens { tokens } } } }",
    ),
  ),
  met(
    "Nest's JWT strategy",
    nest({
      "src/jwt.strategy.ts":
        'import { ExtractJwt, Strategy } from "passport-jwt";\nexport class Jwt extends PassportStrategy(Strategy) { constructor() { super({ jwtFromRequest: ExtractJwt.fromAuthHeaderAsBearerToken() }); } }',
    }),
  ),
  met(
    "a FastAPI header parameter",
    fastapi("from fastapi import Header\n---\ndef caller(x_api_key: str = Header()):\n    return find(x_api_key)"),
  ),
  met(
    "a Rust header constant",
    axum("async fn guard(headers: HeaderMap) { check(headers.get(header::AUTHORIZATION)); }\n---\n"),
  ),
  met(
    "ASP.NET's TryGetValue",
    aspnet(
      'app.Use((context, next) => context.Request.Headers.TryGetValue("X-Api-Key", out var key) && Known(key) ? next() : Deny(context));',
    ),
  ),
  unmet(
    "GitLab's webhook token",
    gin('r.POST("/hooks/gitlab", func(c *gin.Context) { check(c.GetHeader("X-Gitlab-Token")) })'),
  ),
  unmet("a captcha token", express('app.post("/signup", (req, res) => verify(req.get("x-captcha-token")));')),
  unmet("an idempotency key", express('app.post("/pay", (req, res) => pay(req.get("x-idempotency-key")));')),
  unmet(
    "Laravel's withToken",
    laravel("Route::get('/rates', fn () => Http::withToken(config('bank.key'))->get('https://bank.example/rates'));"),
  ),
]);

const guardedGin = (files) => plus(gin(files), { "auth.go": "package main\nvar guard = gin.BasicAuth(accounts)" });

expectRung("credentials.service.2", [
  met("a route for app passwords", guardedGin('r.DELETE("/api/app-passwords/:id", remove)')),
  met("a route for OAuth2 clients", guardedGin('r.DELETE("/api/oauth/clients/:id", remove)')),
  unmet("a route for customers", guardedGin('r.DELETE("/api/clients/:id", remove)')),
  met(
    "a command that removes a token",
    guardedGin(`import "github.com/spf13/cobra"\n---\nroot := &cobra.Command{Use: "shop"}
token := &cobra.Command{Use: "token"}\ntoken.AddCommand(&cobra.Command{Use: "remove"})\nroot.AddCommand(token)\nroot.Execute()`),
  ),
  met(
    "a table of named tokens",
    guardedGin({ "init.sql": "CREATE TABLE tokens (\nuser_id INT,\nname TEXT,\nhash TEXT\n);" }),
  ),
  unmet("a table of login tokens", guardedGin({ "init.sql": "CREATE TABLE tokens (\nuser_id INT,\nhash TEXT\n);" })),
  unmet("named device tokens", guardedGin({ "init.sql": "CREATE TABLE device_tokens (\nuser_id INT,\nname TEXT\n);" })),
  met(
    "a model of named tokens",
    guardedGin({ "models/token.go": "package models\ntype Token struct {\nUserID int\nName string\n}" }),
  ),
  unmet(
    "a lexer's token",
    guardedGin({ "models/token.go": "package models\ntype Token struct {\nLine int\nName string\n}" }),
  ),
  met(
    "an OAuth2 server written by hand",
    guardedGin({
      "grants.go": 'package main\nconst badGrant = "unsupported_grant_type"\nconst badClient = "invalid_client"',
    }),
  ),
  unmet(
    "another server's OAuth2 errors",
    guardedGin({
      "mail.go":
        'package main\nfunc retry(e string) bool { return e == "unsupported_grant_type" || e == "invalid_client" }',
    }),
  ),
  met("Sanctum's personal tokens", sanctum("createToken($request->name)")),
  met("Doorkeeper", doorkeeper("orm :active_record")),
  met(
    "django-oauth-toolkit",
    django(
      'INSTALLED_APPS = ["oauth2_provider"]\nREST_FRAMEWORK = {"DEFAULT_AUTHENTICATION_CLASSES": ["oauth2_provider.contrib.rest_framework.OAuth2Authentication"]}',
      "django-oauth-toolkit",
    ),
  ),
  met(
    "djangorestframework-api-key",
    django(
      'INSTALLED_APPS = ["rest_framework_api_key"]\nREST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework_api_key.permissions.HasAPIKey"]}',
      "djangorestframework-api-key",
    ),
  ),
  met("Rails resources", plus(rails("resources :api_keys, only: %i[index create destroy]"), RAILS_SIGN_IN)),
  met(
    "routes in a gin group",
    gin(`${GIN_SIGN_IN}\nkeys := r.Group("/api/service-accounts")\nkeys.POST("", create)\nkeys.DELETE("/:id", remove)`),
  ),
  met(
    "revoking by POST",
    spring(
      '@PostMapping("/api/tokens") Token issue(@RequestHeader("Authorization") String bearer) { return tokens.issue(); }\n@PostMapping("/api/tokens/{id}/revoke") void revoke(@PathVariable long id) { tokens.revoke(id); }',
    ),
  ),
  met(
    "OpenIddict's server",
    aspnet(
      'builder.Services.AddOpenIddict().AddServer(o => o.SetTokenEndpointUris("connect/token").SetRevocationEndpointUris("connect/revoke")).AddValidation();\n---\n',
      "OpenIddict.AspNetCore",
    ),
  ),
  unmet("one shared secret", express(SHARED_SECRET)),
  unmet(
    "a JWT from logging in",
    fastapi(
      'import jwt\nfrom fastapi.security import OAuth2PasswordBearer\n---\nbearer = OAuth2PasswordBearer("token")\n@app.post("/token")\ndef login(form):\n    return {"access_token": jwt.encode({"sub": form.username}, KEY)}',
    ),
  ),
  unmet(
    "push notification tokens",
    express(
      `${SHARED_SECRET}\napp.post("/api/push-tokens", savePushToken);\napp.delete("/api/push-tokens/:id", deletePushToken);`,
    ),
  ),
  unmet(
    "password reset tokens",
    django({
      "shop/reset.py":
        "def key(request):\n    return request.headers.get('X-API-Key')\ndef create_reset_token(user):\n    return PasswordResetToken.objects.create(user=user)\ndef delete_reset_token(token):\n    token.delete()",
    }),
  ),
  unmet(
    "a key-value store's keys",
    gin(`${GIN_SIGN_IN}\nr.POST("/api/keys/:key", put)\nr.DELETE("/api/keys/:key", remove)`),
  ),
]);

expectRung("credentials.service.3", [
  met(
    "the insufficient_scope error",
    guardedGin({ "guard.go": 'package main\nfunc refuse(c *gin.Context) { c.String(403, "insufficient_scope") }' }),
  ),
  unmet(
    "another server's insufficient_scope",
    guardedGin({ "mail.go": 'package main\nfunc retry(e string) bool { return e == "insufficient_scope" }' }),
  ),
  met(
    "a key with policies",
    guardedGin({ "models/key.go": "package models\ntype APIKey struct {\nPolicies []string\n}" }),
  ),
  met("Sanctum's abilities", sanctum("createToken($request->name, ['orders:read'])")),
  met("Doorkeeper's scopes", doorkeeper("default_scopes :read\noptional_scopes :write")),
  met(
    "FastAPI's Security scopes",
    fastapi(
      'from fastapi import Security\nfrom fastapi.security import OAuth2PasswordBearer\n---\nbearer = OAuth2PasswordBearer(tokenUrl="token")\n@app.get("/me")\ndef me(user=Security(current_user, scopes=["me:read"])):\n    return user',
    ),
  ),
  met(
    "Spring's SCOPE_ authority",
    spring(`SecurityFilterChain chain(HttpSecurity http) { return http.oauth2ResourceServer(o -> o.jwt(withDefaults())).build(); }
@PreAuthorize("hasAuthority('SCOPE_orders:write')") @PostMapping("/api/orders") void create() {}`),
  ),
  met(
    "a scope claim policy",
    aspnet(
      'builder.Services.AddAuthentication().AddJwtBearer();\nbuilder.Services.AddAuthorization(o => o.AddPolicy("read", p => p.RequireClaim("scope", "orders:read")));\n---\n',
    ),
  ),
  met(
    "a read-only key in Go",
    gin(
      'type APIKey struct {\nHash string\nReadOnly bool\n}\n---\nr.Use(func(c *gin.Context) { if find(c.GetHeader("X-API-Key")).ReadOnly && c.Request.Method != "GET" { c.AbortWithStatus(403) } })',
    ),
  ),
  met(
    "Auth0's requiredScopes",
    express(
      'import { auth, requiredScopes } from "express-oauth2-jwt-bearer";\n---\napp.post("/api/orders", auth(), requiredScopes("write:orders"), create);',
    ),
  ),
  unmet("a token that can do everything", sanctum("createToken($request->name)")),
  unmet(
    "scopes asked of Google",
    express(`${SHARED_SECRET}\napp.get("/login", passport.authenticate("google", { scope: ["email"] }));`),
  ),
  unmet(
    "a query scope on the token model",
    rails({
      ...RAILS_SIGN_IN,
      "app/models/api_token.rb":
        "class ApiToken < ApplicationRecord\nscope :active, -> { where(revoked_at: nil) }\nvalidates :name, uniqueness: { scope: :user_id }\nend",
    }),
  ),
  unmet(
    "a dependency injection scope",
    aspnet(
      "builder.Services.AddAuthentication().AddJwtBearer();\nbuilder.Services.AddScoped<TokenService>();\n---\nusing var scope = app.Services.CreateScope();",
    ),
  ),
]);

expectRung("credentials.service.4", [
  met("a sign-in route for OIDC", express('app.get("/api/auth/oidc", signIn);')),
  unmet("a settings route for OIDC", express('app.get("/api/docs/oidc", page);')),
  met("pac4j", spring("import org.pac4j.oidc.client.OidcClient;\n---\nOidcClient client = new OidcClient(config);")),
  met("go-oidc", chi('import "github.com/coreos/go-oidc/v3/oidc"\n---\nprovider, _ := oidc.NewProvider(ctx, issuer)')),
  met(
    "a Django backend",
    django('AUTHENTICATION_BACKENDS = ["mozilla_django_oidc.auth.OIDCAuthenticationBackend"]', "mozilla-django-oidc"),
  ),
  met(
    "Authlib with discovery",
    flask(
      'from authlib.integrations.flask_client import OAuth\n---\nOAuth(app).register("sso", server_metadata_url=ISSUER + "/.well-known/openid-configuration")',
    ),
  ),
  met(
    "OmniAuth SAML",
    rails(
      {
        "config/initializers/omniauth.rb":
          'Rails.application.config.middleware.use OmniAuth::Builder do\nprovider :saml, idp_sso_service_url: ENV["IDP"]\nend',
      },
      "omniauth-saml",
    ),
  ),
  met(
    "Spring's saml2Login",
    spring("SecurityFilterChain chain(HttpSecurity http) { return http.saml2Login(withDefaults()).build(); }"),
  ),
  met(
    "AddOpenIdConnect",
    aspnet("builder.Services.AddAuthentication().AddOpenIdConnect(o => o.Authority = issuer);\n---\n"),
  ),
  met(
    "the openidconnect crate",
    axum(
      "use openidconnect::core::CoreProviderMetadata;\n---\nlet provider = CoreProviderMetadata::discover_async(issuer, &http).await;",
      "openidconnect",
    ),
  ),
  met(
    "SCIM routes",
    laravel(
      "Route::prefix('scim/v2')->group(function () { Route::post('Users', [ScimController::class, 'store']); });",
    ),
  ),
  met(
    "granting client credentials",
    express(
      'app.post("/oauth/token", (req, res) => { if (req.body.grant_type === "client_credentials") res.json(issue(req.body)); });',
    ),
  ),
  unmet(
    "using client credentials elsewhere",
    fastapi(
      'import httpx\n---\ndef paypal_token():\n    return httpx.post(PAYPAL, data={"grant_type": "client_credentials"})',
    ),
  ),
  unmet(
    "GitHub sign-in, which is plain OAuth2",
    express('import { Strategy } from "passport-github2";\n---\npassport.use(new Strategy(options, verify));'),
  ),
  unmet(
    "an LDAP bind",
    gin('import "github.com/go-ldap/ldap/v3"\n---\nconn, _ := ldap.DialURL(url)\nconn.Bind(user, password)'),
  ),
  met(
    "Spring Boot's issuer setting",
    spring({
      "src/main/resources/application.properties": "spring.security.oauth2.client.provider.sso.issuer-uri=${ISSUER}",
    }),
  ),
  met(
    "Passport's client credentials",
    laravel(
      String.raw`use Laravel\Passport\Http\Middleware\CheckClientCredentials;
Route::get('/stock', [Stock::class, 'index'])->middleware(CheckClientCredentials::class);`,
      "laravel/passport",
    ),
  ),
  unmet("Steam sign-in", express('app.get("/auth/steam/return", passport.authenticate("steam"));')),
  unmet(
    "Spring's client credentials for outgoing calls",
    spring({
      "src/main/resources/application.properties":
        "spring.security.oauth2.client.registration.bank.authorization-grant-type=client_credentials",
    }),
  ),
]);
