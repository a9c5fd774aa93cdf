import { type Node, nameOf, parentOf } from "../kit/index.ts";
import { contextOf, isHeaderParameter, isLookedUp, lookupOf } from "../signs/positions.ts";
import { callTo, factOfSigns, library } from "../signs/signs.ts";

const CREDENTIAL_HEADER =
  /^(?:http_)?(?:authorization|(?:x[-_])?api[-_]?key|x[-_](?!csrf|xsrf|amz|hub|git|telegram)(?:\w{1,20}[-_]){0,2}(?:key|token)|private[-_]token|x-auth)$/i;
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
  /(?:header|meta|env|server)\w{0,9}(?:\(\))?(?:\??\.|->|\[|\()[\w.:]{0,20}[(["']{0,2}(?:\w{1,20}[.:]{1,2})?(?:http_|header)?(?:authorization|x[-_](?:\w{1,20}[-_]){0,2}(?:api)?(?:key|token)|api[-_]?key|x-auth|(?:auth|token)_?header)|\.(?:get|header)\((?:["']|[\w.:]{1,30})authorization/i;
const CHECKS_REQUESTS = /(?:auth(?:entication|n)?|middlewares?|guard|decorators|security)\.\w{1,5}$/i;
const OUTGOING = /\b(?:client|proxy|transport|round trip|redact|sanitize|log|logger|cors)\b/;

/** Asked of the request's headers, not of a settings map or a request that is about to be sent. */
function isOfIncomingRequest(node: Node): boolean {
  const holder = lookupOf(node);
  const source =
    holder?.kind === "call"
      ? holder.callee
      : holder?.kind === "index" || holder?.kind === "member"
        ? holder.object
        : undefined;
  const names: string[] = [];
  for (
    let part = source;
    part;
    part = part.kind === "member" ? part.object : part.kind === "call" ? part.callee : undefined
  )
    names.push(nameOf(part));
  return (
    isLookedUp(node) &&
    /header|^(?:META|_SERVER|req|request|ctx|c)$/im.test(names.join("\n")) &&
    !OUTGOING.test(contextOf(node))
  );
}

export const forPrograms = factOfSigns(
  "auth.for-programs",
  [
    callTo(
      "bearer tokens",
      "OAuth2PasswordBearer OAuth2AuthorizationCodeBearer HTTPBearer HTTPTokenAuth jwt_required oauth2ResourceServer AddJwtBearer ExtractJwt.fromAuthHeaderAsBearerToken doorkeeper_authorize! authenticate_with_http_token authenticate_or_request_with_http_token bearerToken BearerTokenAuthenticationFilter",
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
      starter: /oauth2?-server-bundle$|^lexik\/jwt-authentication|^devise-jwt$|^quarkus-smallrye-jwt$/,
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
        /\.(?:authorization|HeaderAuthorization)$|(?:^|\.)(?:auth(?:orization)?|api_?key|token)_?header(?:_?name)?$/i,
      where: isOfIncomingRequest,
    },
    {
      label: "bearer tokens",
      triggers: ["bearer"],
      pattern: /(?:prefix|starts_?with|replace|split|fold|match|===?)[^\n]{0,60}bearer/i,
      text: /^\^?bearer\b.{0,20}$/i,
      where: (node) =>
        /prefix|starts?_?with|replace|split|EqualFold|match|sub/i.test(nameOf(parentOf(node))) &&
        !OUTGOING.test(contextOf(node)),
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
      where: (node) => parentOf(node)?.kind === "binding" && !OUTGOING.test(contextOf(node)),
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
      reads:
        /(?:RequireAndVerifyClientCert|SSL_VERIFY_FAIL_IF_NO_PEER_CERT|\.RequireCertificate|WebPkiClientVerifier)$/,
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
  ],
  CHECKS_REQUESTS,
);
