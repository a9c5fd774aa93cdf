import { callTo, type Sign } from "../signs/signs.ts";

const SCRIPT = ["javascript", "typescript"];

/** Starting an HTTP or RPC server, or making the application object that a host will start. */
export const HTTP_LISTENERS: Sign[] = [
  callTo("Spring Boot", "SpringBootApplication SpringApplication.run runApplication Micronaut.run"),
  callTo(
    "ASP.NET",
    "WebApplication.CreateBuilder WebApplication.CreateSlimBuilder WebApplication.Create ConfigureWebHostDefaults UseKestrel UseStartup",
  ),
  callTo("Go", "ListenAndServe ListenAndServeTLS http.Serve grpc.NewServer gin.Default gin.New echo.New fiber.New", {
    languages: ["go"],
  }),
  { label: "Go", triggers: ["http.Server{"], calls: /\.Serve(?:TLS)?$/ },
  callTo("Node.js", "listen NestFactory.create Bun.serve Deno.serve Hapi.server", {
    languages: SCRIPT,
    triggers: [".listen(", "NestFactory", "Bun.serve", "Deno.serve", "Hapi.server"],
    where: (node) => node.kind === "call" && node.args.length > 0,
  }),
  callTo("Node.js", "express Fastify fastify Koa Hono Elysia startStandaloneServer", {
    languages: SCRIPT,
    pattern: /\b(?:express|[fF]astify|Koa|Hono|Elysia|startStandaloneServer)[(<]/,
  }),
  callTo(
    "Python",
    "Flask FastAPI Starlette Quart Sanic Litestar Bottle falcon.App web.Application uvicorn.run serve_forever grpc.server get_wsgi_application get_asgi_application",
    {
      languages: ["python"],
      triggers: [
        "Flask(",
        "FastAPI(",
        "Starlette(",
        "Quart(",
        "Sanic(",
        "Litestar(",
        "Bottle(",
        "falcon.App",
        "web.Application(",
        "uvicorn.run",
        "serve_forever",
        "grpc.server",
        "sgi_application",
      ],
    },
  ),
  callTo(
    "Rust",
    "axum.serve Server.bind HttpServer.new rocket.build rocket.custom warp.serve Server.builder Server.http",
    {
      languages: ["rust"],
      triggers: ["axum::serve", "Server::", "rocket::build", "rocket::custom", "warp::serve"],
    },
  ),
  callTo(
    "JVM",
    "embeddedServer EngineMain.main Javalin.create createHttpServer HttpServer.create ServerBuilder.forPort",
  ),
  callTo("PHP", "AppFactory.create"),
  { label: "PHP", triggers: ["<?php"], path: /(?:^|\/)index\.php$/, calls: /^(?:require|include)(?:_once)?$/ },
  callTo("Vapor", "app.execute app.run app.runService", { triggers: ["import Vapor", "import Hummingbird"] }),
  callTo("C or C++", "mg_http_listen MHD_start_daemon evhttp_bind_socket mg_start addListener listen run", {
    languages: ["c", "cpp"],
    triggers: [
      "mg_http_listen",
      "MHD_start_daemon",
      "evhttp_bind_socket",
      "mg_start",
      "httplib::Server",
      "crow::",
      "drogon::app",
    ],
  }),
  {
    label: "Rack",
    triggers: ["Sinatra::", "Grape::API", "Rails::Application"],
    extends: /^(?:Sinatra::|Grape::API|Rails::Application)/,
  },
];

/** Accepting connections below HTTP. */
export const SOCKET_LISTENERS: Sign[] = [
  callTo("a socket", "accept accept4 uv_accept evconnlistener_new_bind async_accept nextPendingConnection", {
    languages: ["c", "cpp"],
    pattern: /\b(?:accept4?|uv_accept|evconnlistener_new_bind|async_accept|nextPendingConnection) ?\(/,
    given: /\S \S/,
  }),
  callTo("a socket", "Accept AcceptTCP ReadFromUDP", {
    languages: ["go"],
    triggers: [".Accept()", ".AcceptTCP()", "ReadFromUDP"],
  }),
  callTo("a socket", "accept incoming", { languages: ["rust"], triggers: ["TcpListener"] }),
  callTo(
    "a socket",
    "ServerBootstrap ServerSocket ServerSocketChannel.open TcpListener TCPServer ThreadingTCPServer asyncio.start_server stream_socket_server NWListener",
    {
      triggers: [
        "ServerBootstrap",
        "ServerSocket",
        "new TcpListener",
        "TCPServer",
        "start_server",
        "stream_socket_server",
        "NWListener",
      ],
    },
  ),
  callTo("a socket", "net.createServer tls.createServer", {
    where: (node) => node.kind === "call" && node.args.length > 0,
  }),
];
