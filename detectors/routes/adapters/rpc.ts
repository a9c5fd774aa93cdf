import { dotted, type Node, nameOf, parentOf, typeNamed } from "../../kit/index.ts";
import { codesWith, type Declaration, type RouteAdapter } from "../route.ts";

/** How a server takes on a service whose methods a schema lists. The first group is the service's name. */
const REGISTRATIONS: { framework: string; words: string[]; call?: RegExp; base?: RegExp }[] = [
  { framework: "grpc", words: ["google.golang.org/grpc"], call: /\.Register(?!Health)(\w{1,80})Server$/ },
  { framework: "grpc", words: ["connectrpc.com", "connect-go"], call: /connect\.New(\w{1,80})Handler$/ },
  { framework: "grpc", words: ["Servicer_to_server"], call: /add_(?!Health)(\w{1,80})Servicer_to_server$/ },
  { framework: "grpc", words: ["tonic::transport"], call: /\.(add_service)$/ },
  { framework: "grpc", words: ["@grpc/grpc-js"], call: /\.(addService)$/ },
  { framework: "grpc", words: ["MapGrpcService"], call: /\.(MapGrpcService)$/ },
  { framework: "grpc", words: ["ImplBase"], base: /Grpc(?:Kt)?\.(\w{1,80})ImplBase/ },
  { framework: "grpc", words: ["grpc::ServerBuilder", "grpcpp"], call: /\.(RegisterService)$/ },
  {
    framework: "graphql",
    words: [
      "ApolloServer",
      "createYoga",
      "graphqlHTTP",
      "mercurius",
      "GraphQLModule",
      "gqlgen/graphql/handler",
      "GraphQLView",
      "GraphQLRouter",
      "AddGraphQLServer",
      "async_graphql",
    ],
    call: /\b(?:ApolloServer|createYoga|graphqlHTTP|GraphQLModule\.forRoot\w{0,5}|handler\.New(?:DefaultServer)?|GraphQLView\.as_view|GraphQLRouter|AddGraphQLServer|Schema\.build)$/,
  },
  {
    framework: "graphql",
    words: ["juniper"],
    call: /\b(?:RootNode\.new|graphql_object|graphql_handler|make_graphql_filter)$/,
  },
  {
    framework: "graphql",
    words: ["graphql-go/graphql", '/graphql-go"'],
    call: /^graphql\.(?:NewSchema|(?:Must)?ParseSchema)$/,
  },
  { framework: "graphql", words: ["ariadne"], call: /^make_executable_schema$/ },
  {
    framework: "graphql",
    words: ["GraphQL.newGraphQL", "GraphQL::executeQuery"],
    call: /^GraphQL\.(?:newGraphQL|executeQuery)$/,
  },
  { framework: "graphql", words: ["graphql-http/lib/use"], call: /^createHandler$/ },
  { framework: "graphql", words: ["@GraphQLApi"], call: /^GraphQLApi$/ },
  { framework: "openapi", words: ["go-openapi/loads"], call: /^(?:operations\.New\w{1,80}API|restapi\.NewServer)$/ },
  { framework: "openapi", words: ["NewStrictHandler"], call: /\.NewStrictHandler(?:WithOptions)?$/ },
  { framework: "graphql", words: ["< GraphQL::Schema"], base: /^GraphQL(?:::|\.)Schema$/ },
  { framework: "graphql", words: ["@QueryMapping", "@DgsQuery"], call: /^(?:QueryMapping|DgsQuery)$/ },
  {
    framework: "openapi",
    words: ["RegisterHandlers", "HandlerFromMux"],
    call: /\.(?:RegisterHandlers(?:WithBaseURL|WithOptions)?|HandlerFromMux)$/,
  },
  { framework: "openapi", words: ["connexion"], call: /\.add_api$/ },
];

const method = (framework: string, path: string, node: Node, handler?: Node): Declaration => ({
  method: "RPC",
  path,
  framework,
  node,
  handler,
  audience: "programs",
});

const REGISTRATION_WORDS = REGISTRATIONS.flatMap(({ words }) => words);
/** Clients import Go's gRPC packages too. */
const GO_REGISTRATION = /\.Register\w{1,80}Server\(|Handler\(/;

export const schemaServices: RouteAdapter = (project, files) => {
  const candidates = files.filter((path) => project.mentions(path, REGISTRATION_WORDS));
  return REGISTRATIONS.flatMap(({ framework, words, call, base }) => {
    const likely = candidates.filter(
      (path) => framework !== "grpc" || !path.endsWith(".go") || project.matches(path, GO_REGISTRATION),
    );
    return codesWith(project, likely, words)
      .flatMap((code) => [
        ...(call ? code.all("call").map((node) => ({ node, match: call.exec(dotted(node.callee)) })) : []),
        ...(base ? code.all("class").map((node) => ({ node, match: base.exec(node.bases.join(" ")) })) : []),
      ])
      .flatMap(({ node, match }) => (match ? [method(framework, `/${match[1] ?? framework}`, node)] : []));
  });
};

const GENERATED_INTERFACE = /^(\w{1,80})Api(?:Delegate)?$/;

/** Spring controllers whose routes are on interfaces that the build makes from an OpenAPI document. */
export const generatedControllers: RouteAdapter = (project, files) =>
  codesWith(
    project,
    files.filter((path) => /\.(?:java|kt)$/.test(path) && project.mentions(path, ["Api {", "Api,", "ApiDelegate"])),
    ["@RestController", "@Controller", "ApiDelegate"],
  )
    .flatMap((code) => code.all("class"))
    .flatMap((node) =>
      node.bases
        .filter((base) => GENERATED_INTERFACE.test(base) && !typeNamed(project, base, node))
        .map((base) => method("openapi", base.replace(GENERATED_INTERFACE, "/$1").toLowerCase(), node)),
    );

const BUILDS_PROCEDURE = /[pP]rocedure\s{0,40}\./;

export const trpcProcedures: RouteAdapter = (project, files) =>
  codesWith(
    project,
    files.filter((path) => /\.[jt]s$/.test(path) && project.matches(path, BUILDS_PROCEDURE)),
    ["router("],
  )
    .flatMap((code) => code.all("call"))
    .filter(
      (call) => /^(?:query|mutation|subscription)$/.test(nameOf(call)) && /procedure\b/i.test(dotted(call.callee)),
    )
    .map((call) => method("trpc", `/${nameOf(parentOf(call))}`, call, call.args[0]));
