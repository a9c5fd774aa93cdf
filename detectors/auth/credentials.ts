import { dotted, enclosing, type Node, nameOf, parentOf, wordsOf } from "../kit/index.ts";
import {
  contextOf,
  isCompared,
  isHeaderParameter,
  isLookedUp,
  isWritten,
  lookupOf,
  textUnder,
} from "../signs/positions.ts";
import { callTo, library, type Sign } from "../signs/signs.ts";
import { OAUTH_SERVERS } from "./revoking.ts";

export const CREDENTIAL_HEADER =
  /^(?:http_)?(?:authorization|(?:x[-_])?api[-_]?key|x[-_](?!csrf|xsrf|amz|hub|git|telegram|idempot|cache|page|lock|(?:re|h)?captcha|turnstile|continuation|encryption)(?:\w{1,20}[-_]){0,2}(?:key|token|secret)|private[-_]token|x-auth)$/i;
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
const OUTGOING = /\b(?:client|proxy|transport|round trip|redact|sanitize|log|logger|cors)\b/;

const HOLDS_HEADERS = /header|^(?:META|_SERVER|req|request|ctx|c)$/i;

export const isIncoming = (node: Node) => !OUTGOING.test(contextOf(node));

/** Whether any name of a chain such as `req.headers().get` is that of a request or its headers. */
function reachesHeaders(part: Node): boolean {
  if (part.kind === "call") return reachesHeaders(part.callee);
  return HOLDS_HEADERS.test(nameOf(part)) || (part.kind === "member" && reachesHeaders(part.object));
}

/** Asked of the request's headers, not of a settings map or a request that is about to be sent. */
function isOfIncomingRequest(node: Node): boolean {
  const lookup = lookupOf(node);
  const source = lookup.kind === "index" || lookup.kind === "member" ? lookup.object : lookup;
  return isLookedUp(node) && reachesHeaders(source) && isIncoming(node);
}

export const REFUSALS = ["unauthorized", "401", "forbidden", "403", "AuthenticationFail", "AccessDenied"];
const KEY_NAME = /\b(?:api ?(?:key|token|secret)|(?:auth|access|admin|bearer|master|rpc) (?:key|token|secret))\b/;
const EQUALS =
  /^(?:equals?|ConstantTimeCompare|compare_digest|hash_equals|secure_compare|timingSafeEqual|FixedTimeEquals)$/i;

/** A key that is held against another value, and not against nothing to see whether it is set. */
function isCheckedKey(node: Node): boolean {
  const holder = parentOf(node);
  const key = holder?.kind === "call" && holder.callee === node ? holder : node;
  const test = parentOf(key);
  const isEquality = test?.kind === "operation" && /^[=!]=$/.test(test.operator);
  const sides = isEquality ? test.operands : test?.kind === "call" && EQUALS.test(nameOf(test)) ? test.args : [];
  const isValue = (side: Node) =>
    side.kind !== "literal" && side.kind !== "string" && !/^(?:nil|undefined|None|NULL)$/.test(nameOf(side));
  return (
    sides.includes(key) &&
    sides.every(isValue) &&
    KEY_NAME.test(wordsOf(nameOf(node))) &&
    /\b(?:key|token|secret)$/.test(wordsOf(nameOf(node))) &&
    isIncoming(node) &&
    !/\b(?:csrf|web ?hooks?|update|save|reload|setup|install\w{0,5})\b/.test(contextOf(node))
  );
}

const CONFIGURED_HEADER = /\b(?:(?:api|client|access|admin) keys?|(?:api|access|auth) tokens?|auth) header(?: name)?$/;

/** The header's name is a setting, so only the setting's own name says what it carries. */
function readsConfiguredHeader(call: Node): boolean {
  const [name, more] = call.kind === "call" ? call.args : [];
  return (
    !more &&
    CONFIGURED_HEADER.test(wordsOf(nameOf(name))) &&
    /\b(?:middleware|auth\w{0,10}|guard|verify|require)\b/.test(wordsOf(enclosing(call, "function")?.name ?? "")) &&
    !/\b(?:proxy|user|email|csrf)\b/.test(wordsOf(nameOf(name)))
  );
}

const QUERY = /\b(?:(?:req|request|r|c|ctx)\b.{0,30}(?:query|args|param|get\b|form|input)|params\b|_GET|_REQUEST)/i;

export const isRequestParameter = (name: Node) => isLookedUp(name) && QUERY.test(dotted(lookupOf(name)));

const CHECKS_KEY =
  /^(?:\w{1,12} )?(?:check|verify|validate|authenticate|requires?|valid) (?:api (?:key|token|secret)|bearer)(?: token| auth)?$|^api (?:key|token) (?:required|auth(?: middleware)?)$/;
const OF_PROVIDER =
  /\b(?:providers?|integrations?|plugins?|connectors?|llm|openai|adapters?|settings?|config\w{0,7})\b/;

/** For a server that is built on no library which we know. */
const BY_HAND: Sign[] = [
  {
    label: "a challenge to authenticate",
    triggers: [" realm="],
    text: /^(?:WWW-Authenticate: ?)?(?:Basic|Bearer|Digest) realm=/i,
    where: (node) => !isCompared(node) && !/\b(?:client|parse\w{0,2})\b/.test(contextOf(node)),
  },
  {
    label: "a challenge to authenticate",
    triggers: ["www-authenticate"],
    text: /^WWW-Authenticate$/i,
    where: (node) => isWritten(node) && isIncoming(node),
  },
  {
    label: "bearer tokens",
    triggers: ['"Bearer"', '"Bearer "', "'Bearer'", '"bearer"'],
    path: /auth|middleware|guard|security|server|web/i,
    beside: REFUSALS,
    text: /^bearer ?$/i,
    where: (node) =>
      (isCompared(node) ||
        (/\bbearer\b/.test(wordsOf(enclosing(node, "binding")?.name ?? "")) && !enclosing(node, "function"))) &&
      isIncoming(node) &&
      !/\b(?:token type|oauth)\b/.test(wordsOf(textUnder(parentOf(node) ?? []))),
  },
  {
    label: "a key in the request",
    triggers: ["apikey", "api_key", "auth_token", "api_token"],
    beside: REFUSALS,
    pattern: /[([]["':](?:api_?key|(?:auth|api)_token)["'\]]/i,
    text: /^(?:api_?key|(?:auth|api)_token)$/i,
    where: (node) => isRequestParameter(node) && /auth|verify|valid|require|check|login/.test(contextOf(node)),
  },
  {
    label: "a key that it checks",
    triggers: [
      "apikey",
      "api_key",
      "apitoken",
      "api_token",
      "authtoken",
      "auth_token",
      "admintoken",
      "admin_token",
      "master_key",
    ],
    beside: REFUSALS,
    pattern: /(?:key|token)\)? [!=]==? (?!["']|nil|null)|[!=]==? [\w.$>-]{0,60}(?:key|token)\b|compare|equal/i,
    reads: /(?:key|token|secret)$/i,
    where: isCheckedKey,
  },
  {
    label: "a credential in a request header",
    triggers: ["HeaderName", "header_name", "KeyHeader", "key_header", "TokenHeader", "token_header"],
    beside: REFUSALS,
    pattern: /(?:keys?|tokens?|auth)_?header(?:_?name)?[)\]]/i,
    calls: /^(?:req|request|r|c|ctx)\.(?:req\.|Request\.)?(?:(?:get_?)?header(?:Line)?|headers?\.get|get)$/i,
    where: readsConfiguredHeader,
  },
  {
    label: "a key that it checks",
    triggers: ["apikey", "api_key", "apitoken", "api_token", "bearer", "apisecret", "api_secret"],
    beside: REFUSALS,
    pattern:
      /(?:check|verify|validate|authenticate|requires?|valid)_?(?:api_?(?:key|token|secret)|bearer)|(?:key|token)_?(?:required|auth)/i,
    definesFunction: CHECKS_KEY,
    where: (node) => isIncoming(node) && !OF_PROVIDER.test(contextOf(node)),
  },
  {
    label: "a token in each call",
    triggers: ["validateToken", "validate_token", "verifyToken", "checkToken"],
    path: /rpc/i,
    calls: /(?:^|\.)(?:validate|verify|check)_?token$/i,
  },
];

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
    starter: /^micronaut-security-jwt$|^quarkus-oidc$|^tymon\/jwt-auth$|^devise_token_auth$|oauth2-resource-server$/,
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
