import type { Project } from "../kit/index.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign } from "../signs/signs.ts";
import { introduction, pitchOf, STANDARD_PROTOCOL } from "./pitch.ts";

const PROFILER_PORT = /:6060\b/;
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
    where: (node) => !PROFILER_PORT.test(textUnder(node)),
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
  callTo("JVM", "ServerConnector Undertow.builder ArmeriaServerConfigurator Quarkus.run Tomcat"),
  { label: "a servlet", triggers: ["extends HttpServlet"], extends: /^HttpServlet$/ },
  { label: "Dropwizard", triggers: ["io.dropwizard"], extends: /^Application</ },
  callTo("Go", "fasthttp.Server web.ListenAndServe beego.Run ListenAndServeQUIC", { languages: ["go"] }),
  callTo(
    "Python",
    "make_server run_simple cherrypy.quickstart cherrypy.engine.start waitress.serve WSGIServer web.run_app HTTPServer ThreadingHTTPServer",
    {
      languages: ["python"],
    },
  ),
  { label: "Python", triggers: ["WSGIServer", "HTTPServer"], extends: /(?:WSGI|HTTP)Server$/, languages: ["python"] },
  callTo("Rust", "serve_connection serve_connection_with_upgrades", { languages: ["rust"], beside: ["hyper"] }),
  callTo("ASP.NET", "HttpListener WebHostBuilder WebHost.CreateDefaultBuilder", { languages: ["csharp"] }),
  {
    label: "PHP",
    triggers: ["<?php"],
    path: /(?:^|\/)index\.php$/,
    calls: /^(?:require|include)(?:_once)?$/,
    given: /^(?!.{0,200}maintenance)/,
  },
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
  callTo("C or C++", "lws_create_context onion_listen h2o_accept", { languages: ["c", "cpp"] }),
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
  { label: "a socket", triggers: ["public QTcpServer"], extends: /QTcpServer\b/ },
  library(
    "a protocol server",
    "github.com/gliderlabs/ssh github.com/charmbracelet/wish github.com/tidwall/redcon github.com/panjf2000/gnet github.com/fclairamb/ftpserverlib aiosmtpd pyftpdlib smtp-server ftp-srv aedes",
  ),
  callTo("a protocol server", "ListenAndServe ActivateAndServe", { beside: ["dns.Server{", "smtp.NewServer("] }),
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
  callTo("a socket", "loop.create_server listenTCP TCP4ServerEndpoint create_datagram_endpoint", {
    languages: ["python"],
  }),
  callTo("a socket", "accept", { languages: ["python"], triggers: [".accept()"], beside: ["AF_INET"] }),
  callTo("a socket", "Accept AcceptAsync BeginAccept", { languages: ["csharp"], beside: ["SocketType.Stream"] }),
  callTo("a socket", "createNetServer EventMachine.start_server EM.start_server"),
  callTo("a socket", "recv_from", { languages: ["rust"], beside: ["UdpSocket::bind"] }),
  callTo("a socket", "recvfrom recvmmsg", { languages: ["c", "cpp"], beside: ["bind("] }),
];

/** Any library's way to take an address. Clients bind too, so other signs have to show that this is a server. */
export const ANY_LISTENER: Sign = {
  label: "a listener",
  triggers: ["listen", "Listen", "serve", "Serve", "bind", "Bind"],
  pattern: /(?:[lL]isten\w{0,12}|[sS]erver?|[bB]ind)(?:Async)? ?\([^\n]{0,80}(?:[pP]ort|PORT|[aA]ddr|:\d{2,5})/,
  calls: /(?:^|[._]|[a-z](?=[A-Z]))(?:[lL]isten(?:_?(?:on|On|tcp|TCP|UDP|Packet))?|[sS]erver?|[bB]ind)(?:Async)?$/,
  given: /port\b|addr|:\d{2,5}\b/i,
};

const HTTP_MODULE = /(?:^|\/)http[/_-]?(?:server|request|response|connection)\w{0,12}\.\w{1,4}$/i;
const NAMES_HTTP = /\b(?:HTTP|web) ?(?:server|proxy)|over (?:HTTP|the web)/i;

/** A server that accepts sockets only to read HTTP from them has no protocol of its own. */
export function speaksOnlyHttp(project: Project, files: string[], listener: string): boolean {
  const said = project.get(introduction);
  if (/http|web/i.test(listener) || NAMES_HTTP.test(said)) return true;
  const isAboutProtocol = STANDARD_PROTOCOL.test(said) && pitchOf(project) === "server";
  return !isAboutProtocol && files.filter((path) => HTTP_MODULE.test(path)).length > 1;
}

/** Only the answering side of JSON-RPC writes "invalid request". An MCP or LSP mode is not the service. */
export const JSON_RPC_ERRORS: Sign = {
  label: "JSON-RPC",
  triggers: ["-32600"],
  equals: -32600,
  where: (node) => !/\b(?:mcp|lsp|client)\b/.test(contextOf(node)) && !isCompared(node),
};
