import { enclosing, nameOf, parentOf, wordsOf } from "../kit/index.ts";
import { contextOf, isHeaderParameter, isLookedUp } from "../signs/positions.ts";
import { callTo, library, type Sign } from "../signs/signs.ts";
import { BY_HAND } from "./by-hand.ts";
import { CREDENTIAL_HEADER, isIncoming, isOfIncomingRequest, OUTGOING, REFUSALS } from "./incoming.ts";
import { OAUTH_SERVERS } from "./oauth-servers.ts";

const HEADER_WORDS = [
  "authorization",
  "api-key",
  "api_key",
  "-token",
  "X-",
  "authheader",
  "auth_header",
  "keyheader",
  "tokenheader",
];
const READS_HEADER =
  /(?:header|meta|env|server)\w{0,9}(?:\(\))?(?:\??\.|->|\[|\()[\w.:]{0,20}[(["']{0,2}(?:\w{1,20}[.:]{1,2})?(?:http_|header)?(?:authorization|x[-_](?:\w{1,20}[-_]){0,2}(?:api)?(?:key|token|secret)|api[-_]?key|x-auth|(?:auth|token)_?header)|\.(?:get|header)\((?:["']|[\w.:]{0,30})authorization|\b(?:req|request|c|ctx)\.get\(["']x-[\w-]{0,40}(?:key|token|secret)/i;

export const CHECKS_CREDENTIALS: Sign[] = [
  callTo(
    "bearer tokens",
    "OAuth2PasswordBearer OAuth2AuthorizationCodeBearer HTTPBearer HTTPTokenAuth jwt_required oauth2ResourceServer AddJwtBearer AddBearerToken AddIdentityApiEndpoints AddMicrosoftIdentityWebApi ExtractJwt.fromAuthHeaderAsBearerToken doorkeeper_authorize! authenticate_with_http_token authenticate_or_request_with_http_token bearerToken BearerTokenAuthenticationFilter",
  ),
  callTo("API keys", "APIKeyHeader APIKeyQuery middleware.KeyAuth middleware.KeyAuthWithConfig"),
  library(
    "bearer tokens",
    "passport-http-bearer passport-headerapikey express-jwt express-oauth2-jwt-bearer koa-jwt @fastify/jwt @fastify/bearer-auth hono/bearer-auth hono/jwt hapi-auth-jwt2 github.com/labstack/echo-jwt github.com/appleboy/gin-jwt github.com/go-chi/jwtauth",
  ),
  {
    label: "token authentication",
    triggers: ["TokenAuthentication", "JWTAuthentication", "OAuth2Authentication"],
    text: /\.\w{0,20}(?:Token|JWT|OAuth2)Authentication$/,
    extends: /TokenAuthentication$/,
  },
  { label: "bearer tokens", triggers: [":doorkeeper_authorize!"], text: /^doorkeeper_authorize!$/ },
  {
    label: "a credential in a request header",
    triggers: ["from fastapi"],
    beside: ["Header("],
    key: CREDENTIAL_HEADER,
    where: isHeaderParameter,
  },
  { label: "API keys", triggers: ["HasAPIKey"], text: /\.HasAPIKey$/, reads: /^HasAPIKey$/ },
  callTo("bearer tokens", "AddValidation", { triggers: ["AddOpenIddict"] }),
  { label: "bearer tokens", triggers: ["auth:sanctum", "auth:api"], text: /^auth:(?:sanctum|api)$/ },
  { label: "bearer tokens", triggers: ["io.ktor.server.auth"], calls: /^(?:jwt|bearer)$/ },
  {
    label: "bearer tokens",
    triggers: ["Authenticator", "Authenticatable"],
    languages: ["swift"],
    extends: /Bearer|ModelTokenAuthenticatable|JWTAuthenticator/,
  },
  {
    label: "bearer tokens",
    triggers: ["Authorization<Bearer>"],
    calls: /^TypedHeader$/,
    declares: /Authorization<Bearer>/,
  },
  {
    label: "bearer tokens",
    starter: /oauth2?-server-bundle$|^lexik\/jwt-authentication|^devise-jwt$|\bquarkus-smallrye-jwt$/,
  },
  {
    label: "bearer tokens",
    setting:
      /^spring\.security\.oauth2\.resourceserver\.|^mp\.jwt\.verify|^security\.firewalls\.\w{1,40}\.(?:jwt|access_token)/,
  },
  {
    label: "a credential in a request header",
    triggers: HEADER_WORDS,
    pattern: READS_HEADER,
    text: CREDENTIAL_HEADER,
    reads:
      /(?:^|\.)(?:authorization|HeaderAuthorization)$|(?:^|\.)(?:auth(?:orization)?|api_?key|token)_?header(?:_?name)?$/i,
    where: isOfIncomingRequest,
  },
  {
    label: "bearer tokens",
    triggers: ["bearer"],
    pattern: /(?:prefix|starts_?with|replace|split|fold|match|===?)[^\n]{0,60}bearer/i,
    text: /^\^?bearer\b.{0,20}$/i,
    where: (node) =>
      /prefix|starts?_?with|replace|split|EqualFold|match|sub/i.test(nameOf(parentOf(node))) && isIncoming(node),
  },
  {
    label: "API keys",
    triggers: ["apikey", "api_key", "apitoken", "api_token"],
    pattern: /(?:verify|authenticate|by)_?(?:with_?)?api_?(?:key|token)/i,
    calls: /(?:^|\.)(?:(?:verify|authenticate)_?(?:with_?|by_?)?|\w{0,12}user_?by_?|find_?by_?)api_?(?:key|token)$/i,
    where: (node) => !/\b(?:client|providers?|integrations?)\b/.test(contextOf(node)),
  },
  {
    label: "API keys",
    triggers: ["AuthenticationFilter", "AuthenticationHandler", "AuthMiddleware", "Guard"],
    pattern: /class \w{0,20}(?:Api|API|Token|Bearer|Jwt|JWT)/,
    definesType: /\b(?:api key|api token|bearer|jwt) (?:auth\w{0,12} )?(?:filter|handler|middleware|guard)$/,
  },
  {
    label: "an API key header",
    triggers: ["x-api-key", "x-auth-token", "x-api-token"],
    path: /auth|middleware|guard|security/i,
    beside: ["getHeader", "Header.Get(", "GetHeader(", "headers.get(", "Headers.TryGetValue"],
    text: CREDENTIAL_HEADER,
    where: (node) => parentOf(node)?.kind === "binding" && isIncoming(node),
  },
  {
    label: "a key in the request",
    triggers: ["params[:"],
    path: /authenticat|api_?(?:base_)?controller|application_controller/,
    pattern: /params\[:\w{1,12}_(?:key|token)\]/,
    text: /^(?:api|bot|access|auth)_(?:key|token)$/,
    where: isLookedUp,
  },
  callTo("tokens", "request.ParseFromRequest", { languages: ["go"] }),
  {
    label: "client certificates",
    triggers: [
      "RequireAndVerifyClientCert",
      "SSL_VERIFY_FAIL_IF_NO_PEER_CERT",
      "ClientCertificateMode",
      "WebPkiClientVerifier",
    ],
    reads: /(?:RequireAndVerifyClientCert|SSL_VERIFY_FAIL_IF_NO_PEER_CERT|\.RequireCertificate|WebPkiClientVerifier)$/,
  },
  callTo(
    "HTTP basic authentication",
    "httpBasic HttpAuthentication.basic HttpAuthentication.bearer r.BasicAuth req.BasicAuth Request.BasicAuth gin.BasicAuth HTTPBasic authenticate_or_request_with_http_basic",
    { pattern: /httpBasic ?[({]|HttpAuthentication::|\.BasicAuth\(|HTTPBasic\(|with_http_basic/ },
  ),
  library(
    "HTTP basic authentication",
    "express-basic-auth passport-http hono/basic-auth @fastify/basic-auth koa-basic-auth github.com/gofiber/fiber/v2/middleware/basicauth",
  ),
  {
    label: "HTTP basic authentication",
    setting: /^quarkus\.http\.auth\.basic=true|^security\.firewalls\.\w{1,40}\.http_basic/,
  },
  {
    label: "HTTP basic authentication",
    triggers: ["PHP_AUTH_PW", "BasicAuthentication"],
    text: /^PHP_AUTH_PW$|^rest_framework\.authentication\.BasicAuthentication$/,
  },
  callTo("the protocol's own authentication", "sasl_server_start"),
  {
    label: "the protocol's own authentication",
    triggers: ["authCommand"],
    languages: ["c", "cpp"],
    definesFunction: /^auth command$/,
  },
  library(
    "bearer tokens",
    "actix_web_httpauth axum_auth io.dropwizard.auth flask_httpauth github.com/gofiber/contrib/jwt github.com/auth0/go-jwt-middleware",
  ),
  callTo(
    "bearer tokens",
    "AuthFromMD get_authorization_header AuthenticationHeaderValue.TryParse ValidateRequestHeaderLayer.bearer JWTAuthHandler.create keyauth.New",
  ),
  {
    label: "bearer tokens",
    starter: /\bmicronaut-security-jwt$|\bquarkus-oidc$|^tymon\/jwt-auth$|^devise_token_auth$|oauth2-resource-server$/,
  },
  callTo(
    "HTTP basic authentication",
    "http_basic_authenticate_with middleware.BasicAuth middleware.BasicAuthWithConfig BasicAuthHandler.create",
  ),
  {
    label: "HTTP basic authentication",
    triggers: [".BasicAuth()"],
    calls: /\.BasicAuth$/,
    where: (node) => node.kind === "call" && node.args.length === 0 && parentOf(node)?.kind === "assign",
  },
  { label: "HTTP basic authentication", triggers: ["Rack::Auth::Basic"], reads: /^Rack\.Auth\.Basic$/ },
  callTo("client certificates or basic authentication", "web.ListenAndServe web.Serve web.ServeMultiple", {
    triggers: ["exporter-toolkit/web"],
  }),
  { label: "client certificates", triggers: ["VerifyClientCertIfGiven"], reads: /\.VerifyClientCertIfGiven$/ },
  { label: "client certificates", triggers: ["requestCert"], key: /^requestCert$/, given: /^true$/ },
  callTo("client certificates", "setNeedClientAuth setWantClientAuth", { given: /^(?!false)/ }),
  { label: "client certificates", triggers: ["ClientAuth.REQUIRE"], reads: /(?:^|\.)ClientAuth\.REQUIRED?$/ },
  { label: "client certificates", setting: /^(?:server|quarkus\.http)\.ssl\.client-auth=(?!none)/ },
  {
    label: "an authenticator",
    triggers: ["Authenticator"],
    pattern: /(?:class|struct|type) \w{0,20}(?:Token|Bearer|Basic|Key|Jwt|JWT)Authenticator\b/,
    definesType: /\b(?:token|bearer|basic|api key|jwt) authenticator$/,
    where: (node) =>
      !OUTGOING.test(`${contextOf(node)} ${wordsOf(nameOf(node))}`) &&
      /\b(?:security|server|auth)\b/.test(contextOf(node)),
  },
  callTo("a key in the request", "find_by find_by!", {
    triggers: ["find_by(api_", "find_by!(api_", "find_by(auth", "find_by(access_token"],
    given: /^(?:api|auth(?:entication)?|access)_(?:key|token) .{0,60}\b(?:params|headers)\b/,
  }),
  {
    label: "a credential in a request header",
    triggers: ["authorization"],
    languages: ["javascript", "typescript", "python", "ruby"],
    pattern: /authorization[^}\n]{0,80}\} = [\w.]{1,20}\.headers|\brequest\.authorization\b/,
    reads: /^(?:request\.)?authorization$/,
    where: (node) =>
      isIncoming(node) &&
      (node.kind === "member" ? isLookedUp(node) : nameOf(enclosing(node, "assign")?.value) === "headers"),
  },
  {
    label: "a credential in a request header",
    triggers: ["FromHeader("],
    languages: ["csharp"],
    text: CREDENTIAL_HEADER,
    where: (node) => nameOf(enclosing(node, "call")) === "FromHeader",
  },
  {
    label: "a key in the request",
    triggers: ["query.api", "query.access"],
    beside: REFUSALS,
    reads: /^(?:req|request|ctx)\.query\.(?:api_?(?:key|token)|access_?token)$/i,
    where: (node) => isLookedUp(node) && isIncoming(node),
  },
  { label: "HTTP basic authentication", triggers: ["basic-auth"], uses: /^basic-auth$/ },
  { label: "HTTP basic authentication", triggers: ["io.ktor.server.auth"], calls: /^(?:basic|digest)$/ },
  {
    label: "API keys",
    triggers: ["ninja.security"],
    extends: /^(?:HttpBearer|HttpBasicAuth|APIKey(?:Header|Query))$/,
  },
  ...OAUTH_SERVERS,
  ...BY_HAND,
];
