import { ancestorsOf, dotted, enclosing, type Node, nameOf, parentOf, within } from "../kit/index.ts";
import { contextOf, isLookedUp, isWritten, lookupOf, textUnder } from "../signs/positions.ts";
import { callTo, factOfSigns, library } from "../signs/signs.ts";

const ABOUT_REQUESTS =
  /\b(?:apis?|routes?|routers?|controllers?|handlers?|views?|requests?|req|endpoints?|server|resources?|middlewares?|dtos?|forms?|web|http|rest)\b/;
const NOT_REQUESTS =
  /\b(?:config|configuration|settings? schema|env|cli|cmd|client|clients|providers?|integrations?)\b/;

function handlesRequests(node: Node): boolean {
  const context = contextOf(node);
  const parameters = enclosing(node, "function")?.parameters ?? [];
  const takesRequest = parameters.some(
    ({ name, type }) => /^(?:req|request)$/.test(name) || /Request\b|Context\b/.test(type ?? ""),
  );
  return takesRequest || (ABOUT_REQUESTS.test(context) && !NOT_REQUESTS.test(context));
}

const NAMES_A_FIELD =
  /^(?:(?:missing|invalid) (?:required )?(?:(?:field|parameter|param|property)[: ]{1,3}["'`]?\w|["'`]?\w{2,30}["'`]? (?:field|parameter|param|value)\b)|["'`]?[a-z]\w{1,30}["'`]? (?:field |parameter |value )?(?:is required|(?:must|should) be ))/i;

const FAULTY_FIELD =
  /\b(?:missing|invalid) (?:required )?["'`]?(?!request|body|payload|input|json|data|credentials?|token|session|format|file|auth|login|password|user\b|or\b|param|field|content|form|argument|signature|api|csrf|state|value)\w{1,30}\b|^["'`]?\w{2,30}["'`]? (?:(?:cannot|can't|must not) be (?:empty|blank|null)|is mandatory)|invalidFields?$/i;
const WHOLE_REQUEST = /^(?:body|request|payload|input|it|this|value|you|options|database|https?|auth\w{0,12}|login) /i;
/** The name is filled in: `missing %s parameter`, or `Invalid field: ` and more text. */
const FILLS_IN_FIELD =
  /\b(?:missing|invalid|unknown) (?:required |value for )?(?:["'`]?[%{$][\w(){}]{1,30}["'`]? (?:field|param)|(?:query |form )?(?:field|parameter|param)s?:? ["'`]?(?:[%{$]|$))/i;
const REJECTS = /bad_?request|unprocessable|invalid_?argument|\b4(?:00|22)\b/i;

const isForOperators = (message: Node) =>
  /log|assert|panic|print|warn|fatal|\b(?:info|debug|trace)\b/i.test(
    textUnder(enclosing(message, "call")?.callee ?? []),
  );

/** The message of a response with status 400 or 422. */
function isInRejection(node: Node): boolean {
  const calls = ancestorsOf(node)
    .slice(0, 4)
    .filter(({ kind }) => kind === "call");
  return calls.some((call) => REJECTS.test(textUnder(call)));
}

export const validation = factOfSigns("api.validation", [
  callTo("Bean Validation", "Valid Validated", {
    triggers: ["@Valid"],
    where: (node) => parentOf(node)?.kind === "binding",
  }),
  callTo(
    "a validation pipe",
    "ValidationPipe ZodValidationPipe zValidator validationResult celebrate readValidatedBody",
    { languages: ["javascript", "typescript"] },
  ),
  callTo("tRPC inputs", "input", { triggers: ["rocedure"], given: /\bz\b|[sS]chema/ }),
  {
    label: "a schema",
    triggers: ["safeParse", "Schema.parse", "schema.parse", "chema.validate", "validateAsync"],
    calls: /\.safeParse(?:Async)?$|chema\.(?:parse|validate)(?:Async)?$/,
    where: handlesRequests,
  },
  {
    label: "route schemas",
    triggers: ["schema:", "validate:"],
    beside: ["fastify", "Joi", "elysia"],
    key: /^(?:body|querystring|payload)$/,
    where: (node) => /^(?:schema|validate)$/.test(nameOf(enclosing(node, "field"))),
  },
  {
    label: "typed parameters",
    triggers: ["from fastapi", "from ninja", "from litestar"],
    calls: /^\w{0,30}(?:app|router|api)\.(?:post|put|patch)$/i,
    where: (node) => {
      const handler = parentOf(node);
      return handler?.kind === "function" && handler.parameters.some(({ type, name }) => type && name !== "request");
    },
  },
  {
    label: "serializers",
    triggers: ["rest_framework"],
    extends: /serializers\.\w{0,20}Serializer\b|^(?:Model)?Serializer\b/,
  },
  callTo("forms", "form.is_valid validate_on_submit use_args use_kwargs model_validate", { where: handlesRequests }),
  {
    label: "validation tags",
    triggers: ['binding:"', 'validate:"'],
    calls: /^tag$/,
    given: /\b(?:binding|validate):"/,
    where: (node) => !NOT_REQUESTS.test(contextOf(node)),
  },
  callTo("a validator", "validation.ValidateStruct protovalidate.New"),
  library("a validator", "github.com/danielgtaylor/huma express-openapi-validator webargs flask_pydantic openapi_core"),
  library(
    "a validator",
    "class-validator valibot superstruct @vinejs/vine marshmallow voluptuous cerberus jsonschema github.com/go-playground/validator github.com/go-ozzo/ozzo-validation github.com/asaskevich/govalidator Respect\\Validation Valitron SimpleValidator Laminas\\InputFilter io.konform garde::",
    {
      where: (node) =>
        handlesRequests(node) || (/\bvalidators?\b/.test(contextOf(node)) && !NOT_REQUESTS.test(contextOf(node))),
    },
  ),
  {
    label: "a schema",
    triggers: ["Joi.", "yup.", "new Ajv"],
    uses: /^(?:(?:@hapi\/)?joi|yup|ajv)$/,
    where: handlesRequests,
  },
  { label: "a validator", triggers: ["Dry::Validation"], extends: /^Dry::Validation::Contract$/ },
  { label: "input filters", triggers: ["InputFilter"], languages: ["php"], extends: /InputFilter$/ },
  { label: "forms", triggers: ["FlaskForm"], extends: /^FlaskForm$/ },
  { label: "a validator", triggers: ["AbstractValidator"], extends: /^AbstractValidator\b/ },
  { label: "model validation", triggers: ["[Required"], calls: /^Required$/, where: handlesRequests },
  {
    label: "Laravel validation",
    triggers: ["->validate(", "Validator::make"],
    calls: /^(?:request|this|request\(\))\.validate$|^Validator\.make$/,
    where: handlesRequests,
  },
  callTo("Laravel validation", "validateWithBag validator", {
    triggers: ["validateWithBag(", "validator($request"],
    languages: ["php"],
  }),
  { label: "Laravel validation", triggers: ["FormRequest"], extends: /FormRequest$/ },
  callTo("Symfony validation", "MapRequestPayload validator.validate form.isValid", { languages: ["php"] }),
  {
    label: "model errors",
    triggers: [".errors"],
    path: /controllers\/|api\//,
    languages: ["ruby"],
    calls: /\.errors$/,
  },
  callTo("declared parameters", "requires", { triggers: ["requires :"], languages: ["ruby"] }),
  {
    label: "a validator",
    triggers: ["Validate"],
    languages: ["rust"],
    calls: /^derive$/,
    given: /\bValidate\b/,
    where: (node) => !NOT_REQUESTS.test(contextOf(node)),
  },
  { label: "Vapor validation", triggers: ["Validatable"], extends: /^Validatable$/ },
  {
    label: "messages that name the field",
    triggers: ["required", "must be", "should be", "invalid", "missing"],
    path: /api|rout|controller|handler|view|server|endpoint|request|valid|^(?:src\/)?(?:app|main|index)\./i,
    pattern:
      /["'`](?:missing|invalid) [^\n]{0,40}(?:field|param|property)|\w["'`]? (?:is required|must be |should be )/i,
    text: NAMES_A_FIELD,
    where: (node) => handlesRequests(node) && !WHOLE_REQUEST.test(textUnder(node)) && !isForOperators(node),
  },
  {
    label: "messages that name the field",
    triggers: ["invalid", "missing", "be empty", "mandatory"],
    pattern: /(?:bad_?request|unprocessable|\b4(?:00|22)\b)[^\n]{0,100}(?:invalid|missing|be empty|mandatory)/i,
    text: FAULTY_FIELD,
    where: isInRejection,
  },
  {
    label: "messages that name the field",
    triggers: ["missing", "invalid", "unknown"],
    pattern: /(?:missing|invalid|unknown) [^\n]{0,40}(?:field|param)/i,
    text: FILLS_IN_FIELD,
    where: (node) => (handlesRequests(node) || isInRejection(node)) && !isForOperators(node),
  },
  callTo(
    "errors by field",
    "getFieldErrors getConstraintViolations getPropertyPath ValidationProblem AddModelError ValidationException.withMessages",
    { where: handlesRequests },
  ),
  { label: "input filters", triggers: ["new InputFilter"], languages: ["php"], calls: /^InputFilter$/ },
  { label: "model validation", triggers: ["[ApiController"], calls: /^ApiController$/ },
]);

const PAGE_PARAMETER =
  /^(?:page|per_?page|page_?(?:size|token|number)|offset|cursor|start(?:_?index)?|skip|(?:starting_)?after|_next)$/i;
const QUERY = /query|param|args|\bGET\b|request|\breq\b|FormValue|input/i;

/** Hono's `c.req.query(…)`, whose parts come outermost first. */
const OF_CONTEXT = /^query req c\b/;

const isRouteDecorator = (call: Node) => nameOf(call) === "get";

function isQueryParameter(node: Node): boolean {
  // Without a limit beside it, `start` or `after` is a time.
  const isAmbiguous = node.kind === "string" && /^(?:start|after)$/.test(node.value);
  if (isAmbiguous && !within(enclosing(node, "function") ?? [], "string").some(({ value }) => value === "limit"))
    return false;
  const lookup = textUnder(lookupOf(node));
  return isLookedUp(node) && QUERY.test(lookup) && (handlesRequests(node) || OF_CONTEXT.test(lookup));
}

/** Whatever the helper is called, a function that reads both from one place is paging a list. */
function isReadWithLimit(offset: Node): boolean {
  const sourceOf = (node: Node) => {
    const read = lookupOf(node);
    const source = read.kind === "index" ? read.object : read.kind === "call" ? read.callee : undefined;
    return source && !isWritten(node) ? dotted(source) : undefined;
  };
  const source = sourceOf(offset);
  const strings = source ? within(enclosing(offset, "function") ?? [], "string") : [];
  return strings.some((one) => one.value === "limit" && sourceOf(one) === source);
}

/** `query.offset` is a page's when the same function reads `query.limit`. */
function hasSizeBeside(offset: Node): boolean {
  const source = offset.kind === "member" ? dotted(offset.object) : "";
  return within(enclosing(offset, "function") ?? [], "member").some(
    ({ name, object }) => /^(?:limit|take|size|count)$/i.test(name) && dotted(object) === source,
  );
}

export const pagination = factOfSigns("api.pagination", [
  {
    label: "Spring Data pages",
    triggers: ["Pageable", "PageRequest"],
    declares: /^Pageable\??$/,
    calls: /^PageRequest\.of$/,
  },
  {
    label: "a pagination class",
    triggers: ["PAGINATION_CLASS", "pagination_class"],
    key: /^(?:DEFAULT_PAGINATION_CLASS|pagination_class)$/,
    given: /^(?!null$)/,
  },
  callTo("a paginator", "paginate simplePaginate cursorPaginate pagy Paginator paginate_queryset add_pagination", {
    pattern: /(?:aginat\w{1,12}|pagy) ?\(/,
    where: (node) => !/\b(?:octokit|client|github)\b/i.test(textUnder(node.kind === "call" ? node.callee : node)),
  }),
  {
    label: "page parameters",
    triggers: ["page", "offset", "cursor", "startindex", "start_index", "limit"],
    pattern:
      /(?:query|params?|args|GET|FormValue|input)\w{0,12}(?:\(\))?(?:\??\.|\[|\()(?:\w{1,12}\(|\w{1,7}, )?["':]?(?:page|per_?page|offset|cursor|start_?index|skip|after|_next|limit)/i,
    text: PAGE_PARAMETER,
    reads: /(?:query|params|Query)\.(?:page|per_?[pP]age|page_?[sS]ize|offset|cursor)$/,
    where: isQueryParameter,
  },
  {
    label: "page parameters",
    triggers: ["page", "offset", "cursor", "startindex", "start_index", "since", "skip"],
    pattern:
      /(?:Query|RequestParam|QueryParam)\b[^\n]{0,60}(?:page|offset|cursor|skip|start_?index)|(?:page|offset|cursor)\w{0,6}: [^\n]{0,40}(?:Query\(|z\.)|(?:form|query|schema):"(?:page|offset|cursor|since)|\b(?:page|offset|skip): int/i,
    key: /^(?:page|per_?page|page_?size|offset|skip|cursor|start_?index|since)$/i,
    where: (node) =>
      /\b(?:From)?Query\b|(?:Request|Query)Param\b|\b(?:form|query|schema):"|\bz\b/.test(textUnder(node)) ||
      (parentOf(node)?.kind === "function" &&
        Boolean(
          enclosing(node, "function")?.annotations?.some((one) => isRouteDecorator(one) || handlesRequests(node)),
        )),
  },
  {
    label: "a paginator",
    triggers: ["Pagination(", "/paginator"],
    calls: /(?:[wW]ith\w{0,12}|[gG]et|[pP]arse|[aA]pply)Pagination$|^paginator\.New$/,
    where: (node) => !/\b(?:client|providers?|integrations?|connectors?|importers?)\b/.test(contextOf(node)),
  },
  {
    label: "a limit and an offset",
    triggers: ['"offset"', "'offset'", ":offset"],
    beside: ['"limit"', "'limit'", ":limit"],
    text: /^offset$/,
    where: (node) => isReadWithLimit(node) && handlesRequests(node),
  },
  {
    label: "page parameters",
    triggers: ["Deserialize", "Content {"],
    pattern: /struct \w{0,40}(?:Query|Params|Pagination)\b/,
    key: /^(?:page|offset|cursor)$/,
    where: (node) => /(?:Query|Params|Pagination)$/.test(nameOf(parentOf(node))) && handlesRequests(node),
  },
  {
    label: "a limit and an offset",
    triggers: [".offset", ".skip", ".Offset", ".Skip", ".cursor"],
    pattern: /\b(?:query|body|params|req|request|dto)\.(?:offset|skip|cursor)\b/i,
    reads: /(?:^|\.)(?:query|body|params|req|request|dto)\.(?:offset|skip|cursor)$/i,
    where: (node) => !NOT_REQUESTS.test(contextOf(node)) && isLookedUp(node) && hasSizeBeside(node),
  },
  {
    label: "page parameters",
    triggers: ["Paged", "Pagina", "Paging", "PageRe", "PageParam", "PageQuery", "PageDto"],
    pattern: /(?:class|struct|type|record|interface) \w{0,30}Pag(?:ed|ina|ing|e[RPQD])/,
    definesType:
      /\bpag(?:e|ed|ing|inated|ination) (?:request|query|params|parameters|dto|input|args|response|result|list)\b|\bpaginator$/,
    where: (node) =>
      !NOT_REQUESTS.test(contextOf(node)) &&
      node.kind === "class" &&
      node.members.some((member) => PAGE_PARAMETER.test(nameOf(member))),
  },
  { label: "page parameters", triggers: ["Query<Pag"], declares: /\bQuery<Pag(?:ing|ination|eParams|eQuery)/ },
  library("a paginator", "flask_paginate fastapi_pagination nestjs-paginate Pagerfanta Knp\\Component\\Pager"),
  {
    label: "page parameters",
    triggers: ["perpage", "per_page", "page_size", "pagesize", "page_token"],
    path: /pagina|paging|search|query|api|request/i,
    key: /^(?:per_?page|page_?size|page_?token)(?:_?(?:query_?)?param)?$/i,
    where: (node) => !NOT_REQUESTS.test(contextOf(node).replace("provider", "")) && node.kind === "binding",
  },
]);
