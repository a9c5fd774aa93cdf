import { axum, django, express, fastify, nest, symfony } from "../../idioms/support-service.mjs";
import { configured, csharp, expectFact, go, inPhp, java, js, py, ruby } from "./support.mjs";

const [PROBLEM, FRAMEWORK, HANDLER] = ["problem details", "the framework's errors", "a shared handler"];

expectFact("api.error-shape", [
  ["the media type", PROBLEM, js('<<res.type(~show(type === >>"application/problem+json");')],
  [
    "ASP.NET's type",
    PROBLEM,
    csharp("class <<Errors~ErrorClient>> { object Of() => new ProblemDetails(); }", "Errors"),
  ],
  ["Spring's setting", PROBLEM, configured("spring.mvc.problemdetails.enabled=<<true~false>>")],
  ["Spring's advice", HANDLER, java("@<<RestControllerAdvice~Configuration>> class Extra {}")],
  [
    "Nest's exceptions",
    "NestJS's errors",
    nest({
      "src/find.ts": 'import { NotFoundException } from "<<@nestjs/common~./own>>";\nthrow new NotFoundException();',
    }),
  ],
  ["a JSON-RPC server", "JSON-RPC errors", py("from jsonrpc<<server~client>> import run\nrun()")],
  ["API Platform", FRAMEWORK, symfony("", "api-platform/<<core~admin>>")],
  [
    "Fastify's handler",
    HANDLER,
    fastify('app.setErrorHandler((error, _, reply) => reply.type("<<application/json~text/plain>>"));'),
  ],
  [
    "Grape",
    FRAMEWORK,
    ruby("class Orders < Grape::API\ndef find\n<<error!~warn>>(:gone, 404)\nend\nend", "app/api/orders.rb"),
  ],
  ["Nitro", FRAMEWORK, js("export default defineEventHandler(() => { throw <<createError~new Error>>(gone); });")],
  [
    "Micronaut's exception",
    FRAMEWORK,
    java(
      "import io.micronaut.http.exceptions.*;\nclass Extra { void find() { throw new <<HttpStatus~Uri>>Exception(gone); } }",
    ),
  ],
  [
    "Micronaut's body",
    FRAMEWORK,
    java("import io.micronaut.http.hateoas.*;\nclass Extra { Object body = new <<JsonError~Link>>(gone); }"),
  ],
  ["a controller's Problem", FRAMEWORK, csharp("class Orders { object Find() => <<Problem~Content>>(gone); }")],
  [
    "a helper for bad requests",
    "a shared helper",
    go("func BadRequest(w Writer) { write<<JSON~Text>>(w) }", "respond.go"),
  ],
  [
    "a helper that responds",
    "a shared helper",
    go('import "encoding/json"\nfunc <<find~client>>() { RespondWithError(w, gone) }'),
  ],
]);

expectFact("api.validation", [
  ["tRPC", "tRPC inputs", js("export const add = procedure.input(<<z.object({})~(raw) => raw>>);")],
  ["a form", "forms", py("def <<add(request)~migrate()>>:\n    form.is_valid()")],
  ["ozzo", "a validator", go("func check() { validation.<<ValidateStruct~NewError>>(order) }")],
  ["Valibot", "a validator", js('import { parse } from "valibot";\nparse(shape, given);', "src/<<routes~config>>.js")],
  ["dry-validation", "a validator", ruby("class OrderRules < Dry::Validation::<<Contract~Macro>>\nend")],
  ["a filter's class", "input filters", inPhp("class Order extends <<Input~Output>>Filter {}")],
  ["a filter", "input filters", inPhp("$rules = new <<Input~Output>>Filter();")],
  ["FluentValidation", "a validator", csharp("class OrderRules : Abstract<<Validator~Mapper>><Order> {}")],
  [
    "a required member",
    "model validation",
    csharp("class Api<<Request~Options>> { [Required] public int Id { get; set; } }"),
  ],
  ["an error bag", "Laravel validation", inPhp("$given-><<validateWithBag~only>>('order', $rules);")],
  ["a form request", "Laravel validation", inPhp("class AddOrder extends <<FormRequest~Command>> {}")],
  ["Grape", "declared parameters", ruby("params do\n<<requires~optional>> :total\nend", "app/api/orders.rb")],
  [
    "a message",
    "messages that name the field",
    express('app.post("/api/a", (req) => fail("<<total~body>> is required"));'),
  ],
]);

expectFact("api.pagination", [
  ["a helper", "a paginator", go("func <<list~importer>>() { query.WithPagination(page) }")],
  [
    "a query's type",
    "page parameters",
    axum({ "src/handlers.rs": "#[derive(Deserialize)]\nstruct ListParams { <<page~name>>: u32 }" }),
  ],
  ["a library", "a paginator", py("from flask_<<paginate~babel>> import Pages\nPages()")],
  ["a page's size", "page parameters", go("const perPage = 50", "<<paging~api_client>>.go")],
]);

expectFact("api.error-codes", [
  ["an enumeration", "error codes", java("enum <<Error~Country>>Code { GONE }")],
  ["a field", "error codes", java("class ApiError { int status; String <<code~text>>; }", "ApiError")],
]);

expectFact("api.idempotency", [
  [
    "a middleware",
    "a middleware",
    express('import { once } from "express-<<idempotency~session>>";\n---\napp.use(once());'),
  ],
  [
    "a field of the request",
    "an idempotency key",
    js("export const <<add~job>> = (req) => seen(req.body.idempotencyKey);"),
  ],
]);

expectFact("api.rate-limit", [
  ["Laravel", "a rate limiter", inPhp("RateLimiter::<<for~clear>>('api', $limit);")],
  ["throttle classes", "throttling", django('REST_FRAMEWORK = {"DEFAULT_THROTTLE_CLASSES": [<<"shop.Throttle"~>>]}')],
]);

expectFact("api.dry-run", [["a route", "a route", express('app.post("/api/orders/<<dry-run~run>>", check);')]]);

expectFact("service.versioned-api", [
  ["Nest", "API versioning", nest("app.enable<<Versioning~Cors>>();")],
  ["a versioning class", "API versioning", django('REST_FRAMEWORK = {"DEFAULT_<<VERSIONING~METADATA>>_CLASS": name}')],
  ["a prefix's constant", "a versioned prefix", js('export const root = "/api/v1";', "src/<<routes~weather>>.js")],
  ["a table of paths", "versioned paths", py('PATHS = ["api/v1/a"<<, "api/v1/b", "api/v1/c"~>>]', "shop/urls.py")],
]);

const GENERATOR = "an OpenAPI generator";

expectFact("service.contract", [
  ["a schema view", "Django REST framework", django("view = get_<<schema~home>>_view()")],
  ["Fuego", GENERATOR, go('import "github.com/<<go-fuego~acme>>/fuego"\nvar made = fuego.NewServer()')],
  [
    "routes from a document",
    "an OpenAPI document that drives its routes",
    js('import { start } from "express-openapi<<~-validator>>";\nstart({});'),
  ],
]);

const MCP = "an MCP server";

expectFact("service.second-way-in", [
  ["the SDK", MCP, js('import { Side } from "@modelcontextprotocol/sdk/<<server~client>>/index.js";\nnew Side();')],
  ["rmcp", MCP, axum("use rmcp::*;\nimpl <<Server~Client>>Handler for Shop {}\n---\n")],
  ["mcp-go", MCP, go('import side "github.com/mark3labs/mcp-go/<<server~client>>"\nvar made = side.New()')],
  ["a route", MCP, express('app.<<post~get>>("/mcp", answer);')],
  [
    "a client's flag",
    "a CLI with machine-readable output",
    go('var as = flag.<<Bool~String>>("json", no, "")', "shopctl/flags.go"),
  ],
]);
