import { type Detectors, type Node, parentOf } from "../kit/index.ts";
import { contextOf, isCompared, isHeaderParameter, isLookedUp, isWritten } from "../signs/positions.ts";
import { callTo, factOfSigns, library } from "../signs/signs.ts";
import { errorCodes } from "./error-codes.ts";
import { errorShape } from "./errors.ts";
import { pagination } from "./pagination.ts";
import { validation } from "./validation.ts";

const AS_CLIENT =
  /\b(?:clients?|sdk|retry|retries|backoff|fetcher|fetch|crawler|scraper|downloader|transports?|integrations?|providers?|cors)\b/;
const isServerSide = (node: Node) => !AS_CLIENT.test(contextOf(node));

const NAMES_HEADER = /^(?:name|alias|value)$|header/i;

/** Read from the request here, or named by a constant of the server's. */
function isAccepted(node: Node): boolean {
  const holder = parentOf(node);
  const isDeclared = (holder?.kind === "binding" || holder?.kind === "field") && NAMES_HEADER.test(holder.name);
  return (isLookedUp(node) || isDeclared) && !isWritten(node) && isServerSide(node);
}

const idempotency = factOfSigns("api.idempotency", [
  {
    label: "Idempotency-Key",
    triggers: ["idempotency"],
    text: /^(?:http_)?(?:x[-_])?idempotency[-_]key$/i,
    where: isAccepted,
  },
  library(
    "a middleware",
    "github.com/gofiber/fiber/v2/middleware/idempotency github.com/gofiber/fiber/v3/middleware/idempotency express-idempotency idempotency_header_middleware IdempotentAPI",
  ),
  {
    label: "Idempotency-Key",
    triggers: ["idempotency_key"],
    languages: ["python"],
    key: /^(?:x_)?idempotency_key$/,
    where: isHeaderParameter,
  },
  {
    label: "a middleware",
    triggers: ["idempotency"],
    path: /middleware|filter|interceptor/i,
    definesFunction: /\bidempotency\b/,
    where: (node) =>
      node.kind === "function" && /^req(?:uest)?$/.test(node.parameters[0]?.name ?? "") && isServerSide(node),
  },
  {
    label: "an idempotency key",
    triggers: ["idempotency"],
    reads: /^(?:req|request|input|body|params|dto)\.(?:\w{1,20}\.)?(?:Get)?idempotency_?key$/i,
    where: (node) => isLookedUp(node) && isServerSide(node) && !/\b(?:queues?|jobs?|workers?)\b/.test(contextOf(node)),
  },
]);

const rateLimit = factOfSigns("api.rate-limit", [
  library(
    "a rate limiter",
    "express-rate-limit @fastify/rate-limit @nestjs/throttler koa-ratelimit hono-rate-limiter flask_limiter slowapi fastapi_limiter github.com/go-chi/httprate github.com/didip/tollbooth github.com/ulule/limiter github.com/gofiber/fiber/v2/middleware/limiter tower_governor actix_governor io.ktor.server.plugins.ratelimit",
  ),
  callTo("a rate limiter", "middleware.RateLimiter middleware.RateLimiterWithConfig RateLimiter.for Attack.throttle"),
  {
    label: "a rate limiter",
    triggers: ["rate_limit to:", "Rack::Attack"],
    languages: ["ruby"],
    calls: /^(?:rate_limit|throttle)$/,
  },
  {
    label: "throttling",
    triggers: ["THROTTLE_CLASSES", "throttle_classes"],
    key: /^(?:DEFAULT_THROTTLE_CLASSES|throttle_classes)$/,
    given: /\S/,
  },
  { label: "throttling", triggers: ["'throttle:"], text: /^throttle:/ },
  {
    label: "status 429",
    triggers: ["429", "TooManyRequests", "too_many_requests"],
    pattern: /[(=:, ]429\b|too_?many_?requests/i,
    equals: 429,
    text: /^too_many_requests$/,
    reads: /(?:TooManyRequests|TOO_MANY_REQUESTS|\.tooManyRequests)(?:Error|Exception|HttpException)?$/,
    where: (node) => !isCompared(node) && isServerSide(node) && !isInList(node),
  },
]);

/** A table of statuses, such as those to retry. A pair of body and status is a response. */
function isInList(node: Node): boolean {
  const holder = parentOf(node);
  return (
    (holder?.kind === "array" && parentOf(holder)?.kind !== "jump") ||
    (holder?.kind === "field" && holder.value !== node) ||
    holder?.kind === "binding"
  );
}

const DRY_RUN = /^(?:x-)?(?:dry[-_]?run|validate[-_]?only)$/i;

const dryRun = factOfSigns("api.dry-run", [
  { label: "a route", route: /\/(?:dry[-_]?runs?|validate[-_]only)(?:\/|$)/i },
  {
    label: "a route",
    route:
      /^(?:POST|PUT) .{0,200}\/(?:polic(?:y|ies)|acls?|config(?:uration)?s?|rules?|schemas?|workflows?|pipelines?|jobs?|flows?|imports?)\/(?:check|validate|lint|simulate)$/i,
  },
  {
    label: "a parameter",
    triggers: ["dryrun", "dry_run", "dry-run", "validateonly", "validate_only"],
    path: /api|rout|controller|handler|view|server|endpoint|request|dto|^(?:src\/)?(?:app|main|index)\./i,
    text: DRY_RUN,
    reads: /(?:query|body|params|req|request|dto|input)\.(?:Get)?(?:dry_?run|validate_?only)$/i,
    key: DRY_RUN,
    where: (node) =>
      !/\b(?:cli|cmd|commands?|flags?|migrat\w{1,6})\b/.test(contextOf(node)) &&
      (node.kind === "binding" ? isRequestField(node) : isLookedUp(node)),
  },
]);

function isRequestField(node: Node): boolean {
  const owner = parentOf(node);
  return owner?.kind === "class"
    ? /Request|Params|Query|Dto/i.test(owner.name)
    : owner?.kind === "function" && Boolean(owner.annotations?.length) && owner.parameters.some((one) => one === node);
}

const conditionalRequests = factOfSigns("api.conditional-requests", [
  {
    label: "a precondition header",
    triggers: ["-match", "_match", "IfNoneMatch", "IfMatch", "modified-since", "modified_since"],
    pattern: /if[-_]?(?:none[-_]?match|match\b|(?:un)?modified[-_]since)/i,
    text: /^(?:http_)?if[-_](?:none[-_]match|match|(?:un)?modified[-_]since)$/i,
    reads: /\.(?:If(?:None)?Match|IF_(?:NONE_)?MATCH|if_(?:none_)?match)$/,
    where: isAccepted,
  },
  callTo(
    "the framework's ETags",
    "fresh_when stale? checkNotModified ShallowEtagHeaderFilter evaluatePreconditions make_conditional isNotModified",
  ),
  library(
    "the framework's ETags",
    "@fastify/etag hono/etag koa-conditional-get github.com/gofiber/fiber/v2/middleware/etag io.ktor.server.plugins.conditionalheaders",
  ),
  { label: "the framework's ETags", triggers: ["ConditionalGetMiddleware"], text: /ConditionalGetMiddleware$/ },
  { label: "the framework's ETags", triggers: ["decorators.http"], calls: /^(?:etag|condition|last_modified)$/ },
]);

export const api: Detectors = {
  facts: [errorShape, validation, pagination, errorCodes, idempotency, rateLimit, dryRun, conditionalRequests],
};
