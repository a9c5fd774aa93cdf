import { ancestorsOf, enclosing, type Node, nameOf, parentOf } from "../kit/index.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { callTo, factOfSigns, library } from "../signs/signs.ts";
import { handlesRequests, mayBeOfRequests } from "./requests.ts";

const NAMES_A_FIELD =
  /^(?:(?:missing|invalid) (?:required )?(?:(?:field|parameter|param|property)[: ]{1,3}["'`]?\w|["'`]?\w{2,30}["'`]? (?:field|parameter|param|value)\b)|["'`]?[a-z]\w{1,30}["'`]? (?:field |parameter |value )?(?:is (?:required|not a valid)|(?:must|should) be ))/i;

const FAULTY_FIELD =
  /\b(?:missing|invalid) (?:required )?["'`]?(?!request|body|payload|input|json|data|credentials?|token|session|format|file|auth|login|password|user\b|or\b|param|field|content|form|argument|signature|api|csrf|state|value)\w{1,30}\b|^["'`]?\w{2,30}["'`]? (?:(?:cannot|can't|must not) be (?:empty|blank|null)|is mandatory)|invalidFields?$/i;

const WHOLE_REQUEST =
  /^(?:argument|body|request|payload|input|it|this|value|you|options|database|https?|auth\w{0,12}|login) /i;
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
    label: "a schema",
    triggers: ['"zod', "'zod"],
    pattern: /instanceof (?:z\.)?ZodError|\.parse(?:Async)?\((?:await )?(?:req|request|body)\b/,
    reads: /(?:^|\.)ZodError$/,
    calls: /(?<!JSON)\.parse(?:Async)?$/,
    where: (node) =>
      handlesRequests(node) && (node.kind !== "call" || /\b(?:req|request|body)\b/.test(textUnder(node.args))),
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
    where: mayBeOfRequests,
  },
  callTo("a validator", "validation.ValidateStruct protovalidate.New"),
  library("a validator", "github.com/danielgtaylor/huma express-openapi-validator webargs flask_pydantic openapi_core"),
  library(
    "a validator",
    "class-validator valibot superstruct @vinejs/vine marshmallow colander wtforms schematics express-validator @sinclair/typebox arktype voluptuous cerberus jsonschema github.com/go-playground/validator github.com/go-ozzo/ozzo-validation github.com/asaskevich/govalidator Respect\\Validation Valitron SimpleValidator Laminas\\InputFilter io.konform garde::",
    {
      where: (node) => handlesRequests(node) || (/\bvalidators?\b/.test(contextOf(node)) && mayBeOfRequests(node)),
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
  {
    label: "model validation",
    triggers: ["[Required"],
    calls: /^Required$/,
    where: (node) => handlesRequests(node) && !/(?:Options|Settings)$/.test(nameOf(enclosing(node, "class"))),
  },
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
    // Asking whether there are errors tells the caller of none.
    where: (node) => !/^(?:of_kind|added|any|empty|include|key|present)\?$/.test(nameOf(parentOf(node))),
  },
  callTo("declared parameters", "requires", { triggers: ["requires :"], languages: ["ruby"] }),
  {
    label: "a validator",
    triggers: ["Validate"],
    languages: ["rust"],
    calls: /^derive$/,
    given: /\bValidate\b/,
    where: mayBeOfRequests,
  },
  { label: "Vapor validation", triggers: ["Validatable"], extends: /^Validatable$/ },
  {
    label: "messages that name the field",
    triggers: ["required", "must be", "should be", "invalid", "missing", "not a valid"],
    path: /api|rout|controller|handler|view|server|endpoint|request|valid|^(?:src\/)?(?:app|main|index)\./i,
    pattern:
      /["'`](?:missing|invalid) [^\n]{0,40}(?:field|param|property)|\w["'`]? (?:is required|is not a valid|must be |should be )/i,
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
  {
    label: "errors by field",
    triggers: [
      "invalidElements",
      "invalid-params",
      "invalid_params",
      "invalidParams",
      "invalidFields",
      "invalid_fields",
    ],
    path: /exception|error|problem|valid/i,
    key: /^invalid[-_]?(?:elements|params|fields)$/i,
    where: (node) =>
      node.kind === "field" &&
      ["call", "name", "member"].includes(node.value.kind) &&
      mayBeOfRequests(node) &&
      /\b(?:validation|problem)\b/.test(contextOf(node)),
  },
  { label: "input filters", triggers: ["new InputFilter"], languages: ["php"], calls: /^InputFilter$/ },
  { label: "model validation", triggers: ["[ApiController"], calls: /^ApiController$/ },
]);
