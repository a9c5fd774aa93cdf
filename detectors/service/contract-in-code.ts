import {
  absent,
  collectCode,
  type Fact,
  fieldOf,
  heldBy,
  type Model,
  type Node,
  nameOf,
  type ObjectNode,
  type Project,
  parentOf,
  presentIf,
  type Surface,
} from "../kit/index.ts";
import type { Endpoint } from "../routes/openapi.ts";
import { HTTP_METHODS } from "../routes/route.ts";
import { callTo, library, type Sign, searchSigns, signsIn } from "../signs/signs.ts";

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

export const handWritten = (project: Project, surface: Surface) =>
  collectCode(project, {
    ...DOCUMENT_IN_CODE,
    files: surface.files.filter((path) => DOCUMENT_IN_CODE.path.test(path)),
    find: (code) => signsIn(project, code, DOCUMENT_IN_CODE).flatMap((node) => writtenPaths(project, node) ?? []),
  }).hits;

export function operationsWritten(project: Project, surface: Surface): Endpoint[] {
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

/** Whether the contract is generated from the code. */
export const generatedContract: Model<Fact> = (project) => {
  const surface = project.surface("service");
  return surface ? searchSigns(project, surface, GENERATORS) : absent();
};

export function annotatedInComments(project: Project): Fact {
  const path = project.surface("service")?.files.find((file) => project.mentions(file, ANNOTATED_IN_COMMENTS));
  const mark = path && ANNOTATED_IN_COMMENTS.find((word) => project.mentions(path, [word]));
  return presentIf(path && mark ? [project.citeLine(path, mark)] : [], "OpenAPI annotations");
}

export function annotationCount(project: Project): number {
  return (project.surface("service")?.files ?? [])
    .filter((path) => project.mentions(path, ANNOTATED_IN_COMMENTS))
    .flatMap((path) => project.text(path)?.split("\n") ?? [])
    .filter((line) => ANNOTATED_IN_COMMENTS.some((mark) => line.includes(mark))).length;
}
