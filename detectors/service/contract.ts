import { readme } from "../docs/files.ts";
import {
  absent,
  citeEach,
  codeOf,
  counted,
  type Evidence,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  measured,
  type Project,
  present,
  presentIf,
  unknown,
} from "../kit/index.ts";
import { packageOf } from "../packages/packages.ts";
import { apiRoutes } from "../routes/audience.ts";
import { describes, type Endpoint, openApiOperations, ownOpenApiDocuments } from "../routes/openapi.ts";
import type { Route } from "../routes/route.ts";
import { type Sign, searchSigns } from "../signs/signs.ts";
import {
  annotatedInComments,
  annotationCount,
  generatedContract,
  handWritten,
  operationsWritten,
} from "./contract-in-code.ts";
import { SOCKET_LISTENERS } from "./listeners.ts";
import { isShipped } from "./packaging.ts";
import { introduction, STANDARD_PROTOCOL } from "./pitch.ts";
import { servedRoutes, server } from "./server.ts";

const PROTOCOL_FILE =
  /(?:^|[/_-])(mqtt|amqp|stomp|smtp|imap|pop3|ldap|ftp|xmpp|irc|rtmp|rtsp|resp|pgwire)(?:[/_.-]|server)/i;
const OPENS_LISTENER: Sign = { label: "a socket", triggers: ["Listen("], calls: /Listen$/, given: /^tcp/ };
const SCHEMA_METHOD = /^[ \t]{0,20}rpc \w/gm;
const FEW_BESIDE_A_SCHEMA = 15;
/** These are for the orchestrator, so a contract may leave them out. */
const HEALTH_PROBE = /\/(?:health(?:z|-?check)?|readyz?|livez|readiness|liveness)$/i;
const SIGN_IN = /\b(?:o?auth2?|login|logout|register|reset|refresh|health\w{0,5})\b/i;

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
