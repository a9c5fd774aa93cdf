import { readme } from "../docs/files.ts";
import {
  absent,
  citeEach,
  codeOf,
  collectCode,
  counted,
  type Evidence,
  type Fact,
  type FactDetector,
  fieldOf,
  fileNameOf,
  firstOf,
  heldBy,
  type Model,
  measured,
  type Node,
  nameOf,
  type ObjectNode,
  type Project,
  parentOf,
  present,
  presentIf,
  type Surface,
  unknown,
} from "../kit/index.ts";
import { packageOf } from "../packages/packages.ts";
import { apiRoutes } from "../routes/audience.ts";
import { describes, type Endpoint, openApiOperations, ownOpenApiDocuments } from "../routes/openapi.ts";
import { HTTP_METHODS, type Route } from "../routes/route.ts";
import { callTo, library, type Sign, searchSigns, signsIn } from "../signs/signs.ts";
import { SOCKET_LISTENERS } from "./listeners.ts";
import { introduction, isShipped, STANDARD_PROTOCOL } from "./pitch.ts";
import { servedRoutes, server } from "./server.ts";

const DOCUMENT_IN_CODE = {
  label: "an OpenAPI document built in code",
  triggers: ["openapi"],
  pattern: /openapi["']? ?(?::|=>?) ?["']3\./i,
  key: /^openapi$/i,
  given: /^3\.\d/,
  path: /openapi|swagger|oas|spec|docs?\b/i,
};

const GENERATORS: Sign[] = [
  callTo("FastAPI", "FastAPI NinjaAPI Litestar APIFlask", {
    languages: ["python"],
    where: (node) =>
      node.kind !== "call" ||
      !node.args.some((one) => one.kind === "field" && one.name === "openapi_url" && one.value.kind === "literal"),
  }),
  {
    label: "FastAPI",
    triggers: ["(FastAPI)", "(NinjaAPI)", "NinjaExtraAPI("],
    extends: /^(?:FastAPI|NinjaAPI)$/,
    calls: /^NinjaExtraAPI$/,
  },
  library(
    "an OpenAPI generator",
    "drf_spectacular drf_yasg flask_smorest flask_restx flask_openapi3 apispec aiohttp_apispec spectree sanic_ext flask_swagger flasgger flask_restplus flask_apispec quart_schema cornice_swagger flask_rebar",
  ),
  callTo("Django REST framework", "get_schema_view"),
  { label: "an OpenAPI generator", triggers: ["drf_spectacular"], text: /^drf_spectacular\.openapi\./ },
  callTo(
    "an OpenAPI generator",
    "SwaggerModule.createDocument OpenAPIHono generateOpenApiDocument OpenApiGeneratorV3 OpenApiGeneratorV31 openAPISpecs openAPIRouteHandler",
  ),
  library(
    "an OpenAPI generator",
    "@fastify/swagger fastify-swagger hapi-swagger @elysiajs/swagger @elysiajs/openapi tsoa @loopback/rest @orpc/openapi @ts-rest/open-api routing-controllers-openapi feathers-swagger adonis-autoswagger chanfana express-oas-generator",
  ),
  library(
    "an OpenAPI generator",
    "github.com/danielgtaylor/huma github.com/go-fuego/fuego github.com/swaggest/rest github.com/emicklei/go-restful-openapi goa.design/goa github.com/wI2L/fizz",
  ),
  library("an OpenAPI generator", "utoipa aide:: poem_openapi rocket_okapi paperclip:: dropshot apistos salvo::oapi", {
    languages: ["rust"],
  }),
  callTo(
    "an OpenAPI generator",
    "AddSwaggerGen AddOpenApi AddOpenApiDocument AddSwaggerDocument SwaggerDocument EnableSwagger add_swagger_documentation",
  ),
  callTo("an OpenAPI generator", "OpenApiInfo", { triggers: ["io.ktor.openapi"] }),
  library(
    "an OpenAPI generator",
    "io.github.smiley4.ktor io.bkbn.kompendium io.javalin.openapi.plugin VaporToOpenAPI io.swagger.v3.jaxrs2 org.http4k.contract.openapi ApiPlatform\\Metadata",
  ),
  {
    label: "an OpenAPI generator",
    starter:
      /springdoc-openapi|springfox-|smallrye-openapi|micronaut-openapi|knife4j|swagger-jaxrs|dropwizard-swagger|oas_rails|dedoc\/scramble|nelmio\/api-doc|knuckleswtf\/scribe/,
  },
  library("an OpenAPI document that drives its routes", "openapi-backend express-openapi", {
    uses: /^(?:openapi-backend|express-openapi)$/,
    calls: /^OpenAPIBackend$/,
  }),
  { ...DOCUMENT_IN_CODE, where: (node, project) => !writtenPaths(project, node) && annotationCount(project) === 0 },
];

/** The `paths` beside a document's version, where they are spelled out and not computed from the routes. */
function writtenPaths(project: Project, version: Node): ObjectNode | undefined {
  const document = parentOf(version);
  const value = document?.kind === "object" ? fieldOf(document, "paths") : undefined;
  const paths = value && heldBy(project, value);
  if (paths?.kind !== "object" || paths.fields.length === 0) return undefined;
  return paths.fields.every((one) => one.kind === "field" && one.name.startsWith("/")) ? paths : undefined;
}

const handWritten = (project: Project, surface: Surface) =>
  collectCode(project, {
    ...DOCUMENT_IN_CODE,
    files: surface.files.filter((path) => DOCUMENT_IN_CODE.path.test(path)),
    find: (code) => signsIn(project, code, DOCUMENT_IN_CODE).flatMap((node) => writtenPaths(project, node) ?? []),
  }).hits;

function operationsWritten(project: Project, surface: Surface): Endpoint[] {
  return handWritten(project, surface)
    .flatMap(({ fields }) => fields)
    .flatMap((entry) => {
      const item = entry.kind === "field" ? heldBy(project, entry.value) : entry;
      const methods = item.kind === "object" ? item.fields.map((one) => nameOf(one).toUpperCase()) : HTTP_METHODS;
      return methods.map((method) => ({ method, path: nameOf(entry) }));
    });
}

/** Annotations that a tool reads from comments describe only the routes that have them. */
const ANNOTATED_IN_COMMENTS = [
  "// @Router ",
  "swagger:operation",
  "swagger:route",
  "* @openapi",
  "* @swagger",
  ...["Get", "Post", "Put", "Patch", "Delete"].map((verb) => `OA\\${verb}(`),
];

const PROTOCOL_FILE =
  /(?:^|[/_-])(mqtt|amqp|stomp|smtp|imap|pop3|ldap|ftp|xmpp|irc|rtmp|rtsp|resp|pgwire)(?:[/_.-]|server)/i;
const OPENS_LISTENER: Sign = { label: "a socket", triggers: ["Listen("], calls: /Listen$/, given: /^tcp/ };
const SCHEMA_METHOD = /^[ \t]{0,20}rpc \w/gm;
const FEW_BESIDE_A_SCHEMA = 15;
/** These are for the orchestrator, so a contract may leave them out. */
const HEALTH_PROBE = /\/(?:health(?:z|-?check)?|readyz?|livez|readiness|liveness)$/i;
const SIGN_IN = /\b(?:o?auth2?|login|logout|register|reset|refresh|health\w{0,5})\b/i;

/** Whether the contract is generated from the code. */
export const generatedContract: Model<Fact> = (project) => {
  const surface = project.surface("service");
  return surface ? searchSigns(project, surface, GENERATORS) : absent();
};

function ownFiles(project: Project, name: RegExp): string[] {
  return project.paths.filter((path) => name.test(fileNameOf(path)) && isShipped(project, path));
}

/** A schema that the server's methods are made from. It covers them by construction. */
function schemaOfMethods(project: Project): Fact {
  const served = (framework: string) => project.get(server)?.routes.find((route) => route.framework === framework);
  const [grpc, graphql] = [served("grpc"), served("graphql")];
  // A helper daemon's methods say nothing of the main server.
  const isMain = grpc && packageOf(project, codeOf(grpc.node).path) === project.get(server)?.package;
  const protos = isMain ? ownFiles(project, /\.proto$/).filter((path) => project.mentions(path, ["rpc "])) : [];
  if (protos.length > 0)
    return present(
      protos.slice(0, 3).map((path) => project.citeLine(path, /^service /)),
      "protobuf",
    );
  return presentIf(graphql ? [project.cite(graphql.node)] : [], "GraphQL");
}

function standardProtocol(project: Project): Fact {
  const found = project.get(server);
  if (!found?.hasWireProtocol) return absent();
  const name = STANDARD_PROTOCOL.exec(project.get(introduction))?.[0];
  if (name) return present([...found.evidence, project.citeLine(project.get(readme) ?? "", name)], name);
  const files = found.files.filter((path) => PROTOCOL_FILE.test(path));
  const listener = searchSigns(project, { kind: "service", files }, [...SOCKET_LISTENERS, OPENS_LISTENER]);
  const spoken = listener.state === "present" ? PROTOCOL_FILE.exec(listener.evidence[0]?.path ?? "")?.[1] : undefined;
  return spoken ? present(listener.evidence, spoken.toUpperCase()) : absent();
}

function checkedIn(project: Project): Fact {
  const documents = project.get(ownOpenApiDocuments).slice(0, 3);
  return presentIf(
    documents.map(({ path }) => project.citeLine(path, /(?:openapi|swagger)["']? ?:/)),
    "OpenAPI",
  );
}

const ASYNC_API_FILE = /(?:api|events?|spec)[\w.-]{0,40}\.(?:json|ya?ml)$/i;
const ASYNC_API_VERSION = /^[ \t{]{0,8}["']?asyncapi["']? ?: ?["']?[23]/m;

/** AsyncAPI documents of the project's own. */
export function asyncApiDocuments(project: Project): Fact {
  const documents = ownFiles(project, ASYNC_API_FILE).filter((path) => project.matches(path, ASYNC_API_VERSION));
  return presentIf(
    documents.map((path) => project.citeLine(path, ASYNC_API_VERSION)),
    "AsyncAPI",
  );
}

export const contract: FactDetector = {
  id: "service.contract",
  detect: (project, surface) =>
    firstOf(
      () => checkedIn(project),
      () => project.get(generatedContract),
      () => schemaOfMethods(project),
      () => standardProtocol(project),
      () => asyncApiDocuments(project),
      () => annotatedInComments(project),
      () => presentIf(citeEach(project, handWritten(project, surface)), "OpenAPI"),
    ),
};

function annotatedInComments(project: Project): Fact {
  const path = project.surface("service")?.files.find((file) => project.mentions(file, ANNOTATED_IN_COMMENTS));
  const mark = path && ANNOTATED_IN_COMMENTS.find((word) => project.mentions(path, [word]));
  return presentIf(path && mark ? [project.citeLine(path, mark)] : [], "OpenAPI annotations");
}

function annotationCount(project: Project): number {
  return (project.surface("service")?.files ?? [])
    .filter((path) => project.mentions(path, ANNOTATED_IN_COMMENTS))
    .flatMap((path) => project.text(path)?.split("\n") ?? [])
    .filter((line) => ANNOTATED_IN_COMMENTS.some((mark) => line.includes(mark))).length;
}

export const contractCoverage: FactDetector = {
  id: "service.contract-coverage",
  detect(project, surface) {
    const whole = firstOf(
      () => project.get(generatedContract),
      () => standardProtocol(project),
    );
    if (whole.state === "present") return measured(1, `by ${whole.detail}`, whole.evidence);
    const described = project.fact("service.contract", surface);
    if (described.state === "unknown") return described;
    if (described.state !== "present") return measured(0, "there is no contract", []);

    const http = servedRoutes(project, project.get(apiRoutes)).filter(
      ({ method, path }) => !["RPC", "HEAD", "OPTIONS"].includes(method) && !/swagger|openapi|\*$/.test(path),
    );
    const inFiles = project.get(openApiOperations);
    const operations: Endpoint[] = inFiles.length > 0 ? inFiles : operationsWritten(project, surface);
    const schema = schemaOfMethods(project);
    const isSchemaFirst =
      schema.state === "present" || project.get(server)?.routes.some(({ framework }) => framework === "openapi");
    if (isSchemaFirst && http.filter(({ path }) => !SIGN_IN.test(path)).length < FEW_BESIDE_A_SCHEMA)
      return measured(1, "its methods are made from the schema", described.evidence);
    const annotated = operations.length === 0 ? annotationCount(project) : 0;
    if (annotated > 0 && http.length > 0) {
      const detail = `${counted(annotated, "annotation")} for ${counted(http.length, "route")}`;
      return measured(Math.min(1, annotated / http.length), detail, described.evidence);
    }
    if (schema.state === "present" && schema.detail === "protobuf" && operations.length === 0) {
      const methods = ownFiles(project, /\.proto$/).flatMap(
        (path) => project.text(path)?.match(SCHEMA_METHOD) ?? [],
      ).length;
      const detail = `${counted(methods, "RPC method")}, and none of ${counted(http.length, "HTTP route")}`;
      return measured(methods / (methods + http.length), detail, described.evidence, citeEach(project, http, 5));
    }
    if (http.length === 0 || operations.length === 0) {
      return unknown(
        "its routes could not be matched with the contract",
        "check in the OpenAPI document of its routes",
        described.evidence,
      );
    }
    return shareDescribed(project, http, operations, described.evidence);
  },
};

function shareDescribed(project: Project, http: Route[], operations: Endpoint[], evidence: Evidence[]): Fact {
  const undescribed = http.filter((route) => !operations.some((operation) => describes(operation, route)));
  const missing = undescribed.filter(({ path }) => !HEALTH_PROBE.test(path));
  const covered = http.length - undescribed.length;
  const total = Math.max(1, covered + missing.length);
  return measured(covered / total, `${covered} of ${counted(total, "route")}`, evidence, citeEach(project, missing, 5));
}
