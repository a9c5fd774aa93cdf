/** A framework whose routes are declared by calls such as `app.get("/users", handler)`. */
export interface Framework {
  name: string;
  modules: string[];
  /** Text that shows it is in use, where its modules' names don't. */
  words?: string[];
  /** Its calls are bare or reach it through extensions, so a file that names it is enough. */
  byFile?: true;
}

export interface Family {
  files: RegExp;
  /** The text of a file that declares or mounts routes matches this. */
  declares: RegExp;
  frameworks: Framework[];
}

const npm = (name: string, ...others: string[]): Framework => {
  const modules = [name, ...others];
  return { name, modules, words: modules.flatMap((module) => [`"${module}"`, `'${module}'`]) };
};
const python = (name: string, ...others: string[]): Framework => {
  const modules = [name, ...others];
  return { name, modules, words: modules.flatMap((module) => [`from ${module}`, `import ${module}`]) };
};
const named = (name: string, ...modules: string[]): Framework => ({ name, modules });
const byFile = (name: string, ...words: string[]): Framework => ({ name, modules: [], words, byFile: true });

export const FAMILIES: Family[] = [
  {
    files: /\.[cm]?[jt]sx?$/,
    declares:
      /\.(?:get|post|put|patch|delete|del|all|route|use)(?:<[^(]{1,400})?\(\s{0,40}(?:\[?["'`][/*]|`\$)|\bhandler[:(,]|\.route\([[{]|(?:app|[rR]outer|server|fastify)\.(?:get|post|put|patch|delete|register)\(/,
    frameworks: [
      npm("express", "express-promise-router"),
      npm("koa", "@koa/router", "koa-router"),
      npm("fastify"),
      npm("hono", "@hono/zod-openapi"),
      npm("@hapi/hapi", "hapi"),
      npm("elysia"),
      npm("restify"),
      npm("polka"),
      npm("@tinyhttp/app"),
      npm("h3"),
      npm("itty-router"),
      npm("@adonisjs/core/services/router", "@ioc:Adonis/Core/Route"),
      { name: "http", modules: [], words: ["createServer", "Bun.serve", "Deno.serve"] },
    ],
  },
  {
    files: /\.py$/,
    declares:
      /@[\w.]{0,60}\b(?:get|post|put|patch|delete|route|api_route|websocket)\(|\.add_(?:url_rule|api_route|route|get|post|put|delete|resource)\(|Route\(|web\.(?:get|post|put|delete)\(|include_router|register_blueprint/,
    frameworks: [
      python("flask", "flask_restful", "flask_restx", "flask_smorest", "apiflask"),
      python("fastapi"),
      python("starlette"),
      python("aiohttp"),
      python("ninja"),
      python("litestar"),
      python("quart"),
      python("sanic"),
      python("bottle"),
      python("falcon"),
      { name: "wsgi", modules: [], words: ["werkzeug", "wsgiref", "http.server"] },
    ],
  },
  {
    files: /\.go$/,
    declares:
      /\.(?:GET|POST|PUT|PATCH|DELETE|Any|Handle|HandleFunc|HandlerFunc|Methods?|Group|Mount|Route)\(|huma\.Operation\{|\.(?:Get|Post|Put|Patch|Delete|All)\((?:"\/|"",|\w{1,40} ?\+ ?"\/)/,
    frameworks: [
      named("gin", "github.com/gin-gonic/gin"),
      named("echo", "github.com/labstack/echo"),
      named("chi", "github.com/go-chi/chi"),
      named("gorilla", "github.com/gorilla/mux"),
      named("fiber", "github.com/gofiber/fiber"),
      named("httprouter", "github.com/julienschmidt/httprouter"),
      named("iris", "github.com/kataras/iris"),
      named("huma", "github.com/danielgtaylor/huma"),
      named("hertz", "github.com/cloudwego/hertz"),
      named("fasthttp", "github.com/fasthttp/router"),
      { name: "net/http", modules: ["net/http"], words: ["http.ResponseWriter", "http.Handle", "http.NewServeMux"] },
    ],
  },
  {
    files: /\.rs$/,
    declares: /\.(?:route|nest|at)\(|web::(?:resource|scope)|warp::path/,
    frameworks: [
      byFile("axum", "axum"),
      byFile("actix", "actix_web"),
      byFile("poem", "poem::"),
      byFile("warp", "warp::"),
    ],
  },
  {
    files: /\.(?:java|kt)$/,
    declares: /\b(?:get|post|put|patch|delete|GET|POST|PUT|DELETE|webSocket|sse)(?:<\w{1,60}>)?(?:\("| \{)/,
    frameworks: [
      byFile("ktor", "io.ktor.server.routing", "io.ktor.routing"),
      byFile("javalin", "io.javalin"),
      byFile("vert.x", "io.vertx.ext.web.Router"),
      byFile("spark", "spark.Spark"),
      byFile("spring", "web.reactive.function.server", "web.servlet.function"),
    ],
  },
  {
    files: /\.cs$/,
    declares: /\.Map(?:Get|Post|Put|Patch|Delete|Methods)\(/,
    frameworks: [byFile("asp.net", ".MapGet(", ".MapPost(", ".MapPut(", ".MapPatch(", ".MapDelete(", ".MapMethods(")],
  },
  {
    files: /\.swift$/,
    declares: /\.(?:get|post|put|patch|delete|webSocket) ?[({]/,
    frameworks: [byFile("vapor", "import Vapor"), byFile("hummingbird", "import Hummingbird")],
  },
  {
    files: /\.(?:rb|ru)$/,
    declares: /^[ \t]{0,40}(?:get|post|put|patch|delete)[ (]/m,
    frameworks: [byFile("sinatra", "Sinatra::", "'sinatra", '"sinatra'), byFile("grape", "Grape::API")],
  },
  {
    files: /\.php$/,
    declares: /Route::|\$(?:app|group|router|routes|route)->(?:get|post|put|patch|delete|any|map)\(/,
    frameworks: [
      { name: "laravel", modules: ["Illuminate.Support.Facades.Route", "Route"], words: ["Route::"] },
      { name: "slim", modules: ["Slim"], words: ["Slim\\"] },
      { name: "lumen", modules: ["Laravel.Lumen"], words: ["Laravel\\Lumen"] },
    ],
  },
  {
    files: /\.(?:c|cc|cpp|cxx|h|hpp)$/,
    declares:
      /(?:\.|->)(?:Get|Post|Put|Patch|Delete|route) {0,4}\(|CROW_ROUTE|METHOD_|_handler\(|evhttp_set_cb|Handler\(/,
    frameworks: [
      byFile("cpp-httplib", "httplib"),
      byFile("crow", "CROW_ROUTE"),
      byFile("drogon", "drogon"),
      byFile("libevent", "evhttp_set_cb"),
      byFile("civetweb", "mg_set_request_handler"),
      byFile("qt", "QHttpServer"),
    ],
  },
];

export function wordsFor(framework: Framework): string[] {
  return framework.words ?? framework.modules;
}
