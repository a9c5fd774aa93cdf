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
  fastify,
  flask,
  gin,
  hono,
  ktor,
  laravel,
  met,
  plus,
  rails,
  spring,
  symfony,
  unmet,
  vapor,
} from "../support-service.mjs";

const AGENT_DOCS = {
  "AGENTS.md": "# Shop\n\nRun the tests with `make test` before you commit. Routes live beside their handlers.\n",
};
const controller = (body) => ({
  "app/controllers/carts_controller.rb": `class CartsController < ApplicationController\n${body}\nend`,
});

const echoAnswering = (answer) =>
  echo(`func httpErrorHandler(err error, c echo.Context) { ${answer} }
---
r.HTTPErrorHandler = httpErrorHandler
r.GET("/api/carts", func(c echo.Context) error { return echo.NewHTTPError(404, "no cart") })`);

expectRung("ergonomics.service.1", [
  met("Echo's errors through a JSON handler", echoAnswering("c.JSON(500, err)")),
  unmet("Echo's errors through a text handler", echoAnswering("c.String(500, err.Error())"), "plain text"),
  met(
    "Express error middleware",
    express("app.use((err, req, res, next) => res.status(500).json({ error: err.message }));"),
  ),
  met("Hono's onError", hono("app.onError((err, c) => c.json({ message: err.message }, 500));")),
  met(
    "Flask's errorhandler",
    flask("@app.errorhandler(Exception)\ndef failed(e):\n    return jsonify(error=str(e)), 500"),
  ),
  met(
    "Rails' rescue_from",
    rails(
      controller(
        "rescue_from ActiveRecord::RecordNotFound do |e|\nrender json: { error: e.message }, status: :not_found\nend",
      ),
    ),
  ),
  met(
    "Spring's advice",
    spring({
      "src/main/java/shop/Failures.java":
        "@ControllerAdvice class Failures { @ExceptionHandler(Missing.class) ResponseEntity<Fault> missing(Missing e) { return ResponseEntity.status(404).body(new Fault(e.getMessage())); } }",
    }),
  ),
  met(
    "Ktor's StatusPages",
    ktor(
      "import io.ktor.server.plugins.statuspages.*\n---\ninstall(StatusPages) { exception<Throwable> { call, cause -> call.respond(HttpStatusCode.InternalServerError, ErrorResponse(cause.message)) } }",
    ),
  ),
  met(
    "axum's IntoResponse",
    axum(
      'impl IntoResponse for AppError { fn into_response(self) -> Response { (self.status, Json(json!({ "error": self.message }))).into_response() } }\n---\n',
    ),
  ),
  met("Vapor's Abort", vapor('app.get("api", "carts") { req -> Cart in throw Abort(.notFound, reason: "no cart") }')),
  unmet(
    "http.Error's plain text",
    chi('r.Get("/api/carts", func(w http.ResponseWriter, q *http.Request) { http.Error(w, "no cart", 404) })'),
  ),
  unmet("an error page", express('app.use((err, req, res, next) => res.status(500).render("error", { error: err }));')),
  unmet(
    "Flask's error template",
    flask('@app.errorhandler(404)\ndef missing(e):\n    return render_template("404.html", error=e), 404'),
  ),
  unmet(
    "StatusPages with text",
    ktor(
      'import io.ktor.server.plugins.statuspages.*\n---\ninstall(StatusPages) { exception<Throwable> { call, cause -> call.respondText("500: $cause") } }',
    ),
  ),
  met(
    "gin's AbortWithStatusJSON",
    gin(
      'r.GET("/api/carts", func(c *gin.Context) { c.AbortWithStatusJSON(http.StatusNotFound, gin.H{"error": "no cart"}) })',
    ),
  ),
  met(
    "actix's ResponseError",
    actix(
      "impl ResponseError for ApiError { fn error_response(&self) -> HttpResponse { HttpResponse::build(self.status).json(self) } }\n---\n",
    ),
  ),
  met(
    "Symfony's JsonResponse",
    symfony("#[Route('/api/carts')] public function cart() { return new JsonResponse(['error' => 'no cart'], 404); }"),
  ),
  unmet(
    "IntoResponse as text beside JSON routes",
    axum(
      "impl IntoResponse for AppError { fn into_response(self) -> Response { (StatusCode::INTERNAL_SERVER_ERROR, self.to_string()).into_response() } }\n---\n",
    ),
  ),
  unmet(
    "Fastify's handler sending text",
    fastify('app.setErrorHandler((error, request, reply) => reply.type("text/plain").send(error.message));'),
  ),
]);

expectRung(
  "ergonomics.service.2",
  [
    met(
      "pydantic with skip and limit",
      fastapi(
        'from pydantic import BaseModel\n---\nclass Cart(BaseModel):\n    name: str\n@app.post("/carts")\ndef create(cart: Cart):\n    return cart\n@app.get("/carts")\ndef carts(skip: int = 0, limit: int = 20):\n    return []',
      ),
    ),
    met(
      "a DRF serializer and paginator",
      django({
        "shop/api.py":
          "from rest_framework import pagination, serializers, viewsets\nclass CartSerializer(serializers.Serializer):\n    name = serializers.CharField()\nclass Carts(viewsets.ModelViewSet):\n    serializer_class = CartSerializer\n    pagination_class = pagination.CursorPagination",
      }),
    ),
    met(
      "Rails errors and Kaminari",
      rails(
        controller(
          "def index\nrender json: Cart.page(params[:page])\nend\ndef create\nrender json: @cart.errors, status: :unprocessable_entity unless @cart.save\nend",
        ),
        "kaminari",
      ),
    ),
    met(
      "Laravel's validate and paginate",
      laravel(
        "Route::post('/carts', fn (Request $request) => $request->validate(['name' => 'required']));\nRoute::get('/carts', fn () => Cart::paginate(20));",
      ),
    ),
    met(
      "Symfony's MapRequestPayload",
      symfony(String.raw`use Symfony\Component\HttpKernel\Attribute\MapRequestPayload;
---
#[Route('/api/carts', methods: ['POST'])] public function create(#[MapRequestPayload] CartDto $cart) {}
#[Route('/api/carts')] public function carts(Request $request) { return $this->json($this->carts->page($request->query->getInt('page', 1))); }`),
    ),
    met(
      "@Valid and Pageable",
      spring(
        'import jakarta.validation.Valid;\nimport org.springframework.data.domain.Pageable;\n---\n@PostMapping("/carts") void create(@Valid @RequestBody Cart cart) {}\n@GetMapping("/carts") Page<Cart> carts(Pageable pageable) { return carts.findAll(pageable); }',
      ),
    ),
    met(
      "ApiController's annotations",
      aspnet({
        "Shop/Carts.cs": `using System.ComponentModel.DataAnnotations;
using Microsoft.AspNetCore.Mvc;
public class NewCart { [Required] public string Name { get; set; } }
[ApiController, Route("carts")] public class CartsController : ControllerBase {
[HttpPost] public void Create(NewCart cart) {}
[HttpGet] public IActionResult List([FromQuery] int page, [FromQuery] int pageSize) => Ok(); }`,
      }),
    ),
    met(
      "gin's binding tags",
      gin(
        'type Cart struct { Name string `json:"name" binding:"required"` }\n---\nr.POST("/carts", func(c *gin.Context) { if err := c.ShouldBindJSON(&Cart{}); err != nil { c.JSON(400, gin.H{"error": err.Error()}) } })\nr.GET("/carts", func(c *gin.Context) { list(c.DefaultQuery("page", "1")) })',
      ),
    ),
    met(
      "Fastify's schemas",
      fastify(
        'app.post("/carts", { schema: { body: { type: "object", required: ["name"] } } }, create);\napp.get("/carts", async (request) => list(request.query.cursor, request.query.limit));',
      ),
    ),
    met(
      "Hono's zValidator",
      hono(
        'import { zValidator } from "@hono/zod-validator";\n---\napp.post("/carts", zValidator("json", Cart), create);\napp.get("/carts", (c) => c.json(list(c.req.query("offset"))));',
      ),
    ),
    met(
      "the validator crate and Query",
      axum(
        "use validator::Validate;\n#[derive(Deserialize, Validate)]\nstruct Cart { #[validate(length(min = 1))] name: String }\n#[derive(Deserialize)]\nstruct Paging { page: u32, per_page: u32 }\nasync fn create(Json(cart): Json<Cart>) -> Result<(), AppError> { Ok(cart.validate()?) }\nasync fn carts(Query(paging): Query<Paging>) {}\n---\n",
        "validator",
      ),
    ),
    met(
      "Vapor's Validatable and paginate",
      vapor(
        'extension Cart: Validatable { static func validations(_ v: inout Validations) { v.add("name", as: String.self, is: !.empty) } }\n---\napp.post("carts") { req in try Cart.validate(content: req) }\napp.get("carts") { req in try await Cart.query(on: req.db).paginate(for: req) }',
      ),
    ),
    unmet(
      "zod only for the environment",
      express(
        'import { z } from "zod";\n---\nconst env = z.object({ PORT: z.string() }).parse(process.env);\napp.get("/carts", (req, res) => res.json(list(req.query.page)));',
        "zod",
      ),
      "valid",
    ),
    unmet(
      "paging through GitHub",
      laravel(
        "Route::post('/sync', function (Request $request) { $request->validate(['org' => 'required']); return Http::get('https://api.github.com/repos', ['page' => 2, 'per_page' => 100]); });",
      ),
      "pagina",
    ),
  ],
  { hasParts: true },
);

const PROBLEMS = "builder.Services.AddProblemDetails();";
const LIMITER = "builder.Services.AddRateLimiter(o => o.RejectionStatusCode = StatusCodes.Status429TooManyRequests);";
const KEYED = 'app.MapPost("/pay", ([FromHeader(Name = "Idempotency-Key")] string key) => Pay(key));';
const CODED =
  'app.use((err, req, res, next) => res.status(400).json({ error: { code: "invalid_cart", message: err.message } }));';
const READS_KEY = 'app.post("/pay", (req, res) => res.json(pay(req.get("Idempotency-Key"))));';

expectRung(
  "ergonomics.service.3",
  [
    met("ASP.NET's problem details and limiter", aspnet(`${PROBLEMS}\n${LIMITER}\n---\n${KEYED}`)),
    met(
      "express-rate-limit",
      express(
        `import rateLimit from "express-rate-limit";\n---\napp.use(rateLimit({ limit: 9 }));\n${READS_KEY}\n${CODED}`,
      ),
    ),
    met(
      "Spring's ProblemDetail",
      spring(`import org.springframework.http.*;\n---\n@PostMapping("/pay") void pay(@RequestHeader("Idempotency-Key") String key) {}
@ExceptionHandler(Throttled.class) ProblemDetail slow() { return ProblemDetail.forStatus(HttpStatus.TOO_MANY_REQUESTS); }`),
    ),
    met(
      "Rails' rate_limit",
      rails(
        controller(
          'rate_limit to: 10, within: 1.minute\ndef create\nreturn if Cart.exists?(key: request.headers["Idempotency-Key"])\nrender json: { error: { code: "out_of_stock", message: "None left" } }, status: :conflict\nend',
        ),
      ),
    ),
    met(
      "Laravel's throttle",
      laravel(
        "Route::post('/pay', function (Request $request) { pay($request->header('Idempotency-Key'));\nreturn response()->json(['code' => 'card_declined', 'message' => 'Declined'], 402); })->middleware('throttle:60,1');",
      ),
    ),
    met(
      "slowapi and a header parameter",
      fastapi(
        'from fastapi import Header, HTTPException\nfrom slowapi import Limiter\n---\nlimiter = Limiter(key_func=address)\n@app.post("/pay")\n@limiter.limit("5/minute")\ndef pay(idempotency_key: str = Header()):\n    raise HTTPException(402, detail={"code": "card_declined", "message": "Declined"})',
      ),
    ),
    met(
      "httprate and an error struct",
      chi(
        'import "github.com/go-chi/httprate"\ntype APIError struct {\nCode string `json:"code"`\nMessage string `json:"message"`\n}\n---\nr.Use(httprate.LimitByIP(100, time.Minute))\nr.Post("/pay", func(w http.ResponseWriter, q *http.Request) { pay(q.Header.Get("Idempotency-Key")); json.NewEncoder(w).Encode(APIError{Code: "card_declined"}) })',
      ),
    ),
    unmet(
      "backing off from another server's 429",
      express(
        `${READS_KEY}\n${CODED}\nconst reply = await fetch(bank);\nif (reply.status === 429) await sleep(reply.headers.get("Retry-After"));`,
      ),
      "429",
    ),
    unmet(
      "sending Stripe an idempotency key",
      aspnet(`${PROBLEMS}\n${LIMITER}\n---\nstripeRequest.Headers.Add("Idempotency-Key", Guid.NewGuid().ToString());`),
      "idempoten",
    ),
    unmet(
      "a code that repeats the status",
      gin(
        'r.POST("/pay", func(c *gin.Context) { pay(c.GetHeader("Idempotency-Key")); c.JSON(429, gin.H{"code": 429, "message": "slow down"}) })',
      ),
      "code",
    ),
  ],
  { hasParts: true },
);

expectRung(
  "ergonomics.service.4",
  [
    met(
      "Rails' stale?",
      plus(
        rails(
          controller(
            "def show\nrender json: @cart if stale?(@cart)\nend\ndef update\n@cart.save unless params[:dry_run]\nend",
          ),
        ),
        AGENT_DOCS,
      ),
    ),
    met(
      "Spring's checkNotModified",
      plus(
        spring(
          '@GetMapping("/cart") Cart cart(WebRequest request) { return request.checkNotModified(tag) ? null : cart; }\n@PutMapping("/cart") void put(@RequestParam boolean validateOnly) {}',
        ),
        AGENT_DOCS,
      ),
    ),
    met(
      "Hono's etag",
      plus(
        hono(
          'import { etag } from "hono/etag";\n---\napp.use(etag());\napp.post("/carts", (c) => save(c.req.query("dryRun")));',
        ),
        AGENT_DOCS,
      ),
    ),
    met(
      "Django's condition decorator",
      plus(
        django({
          "shop/views.py":
            'from django.views.decorators.http import condition\n@condition(etag_func=tag)\ndef cart(request):\n    return save(request.GET.get("dry_run"))',
        }),
        AGENT_DOCS,
      ),
    ),
    unmet(
      "sending If-None-Match to a feed",
      plus(
        gin(
          'r.POST("/carts", func(c *gin.Context) { save(c.Query("dry_run")) })\nfeed.Header.Set("If-None-Match", etag)',
        ),
        AGENT_DOCS,
      ),
      "conditional",
    ),
    unmet(
      "a dry run only in a management command",
      plus(
        django({
          "shop/settings.py": 'MIDDLEWARE = ["django.middleware.http.ConditionalGetMiddleware"]',
          "shop/management/commands/prune.py":
            'class Command(BaseCommand):\n    def add_arguments(self, parser):\n        parser.add_argument("--dry-run")\n    def handle(self, *args, **options):\n        prune(options["dry_run"])',
        }),
        AGENT_DOCS,
      ),
      "dry",
    ),
  ],
  { hasParts: true },
);
