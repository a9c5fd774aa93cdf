import { repositoryName } from "../files/repository-name.ts";
import { productSources } from "../files/roles.ts";
import {
  asList,
  asText,
  type Evidence,
  entriesOf,
  fieldOf,
  folderOf,
  isRecord,
  joinPath,
  literally,
  type Model,
  memo,
  type Node,
  type Project,
  pick,
} from "../kit/index.ts";
import { presentsAsServer } from "../service/hosting.ts";
import { isShipped } from "../service/packaging.ts";
import { HTTP_METHODS, joinRoute, type Route, segmentsOf } from "./route.ts";
import { routes } from "./routes.ts";

export interface Operation {
  method: string;
  /** As the document spells it, without its base path. */
  path: string;
  /** The same for every spelling of the operation: `GET /users/{}`. */
  key: string;
  deprecated: boolean;
  evidence: Evidence;
}

export type Endpoint = Pick<Operation, "method" | "path">;

export interface OpenApiDocument {
  path: string;
  title: string;
  /** Swagger's `basePath`, or the path of the first server. */
  basePath: string;
  operations: Operation[];
  /** False when a `$ref` led outside the repository or to nothing. */
  isComplete: boolean;
  /** The line that declares webhooks or callbacks. */
  events?: Evidence;
}

export const DATA_FILE = /\.(?:json|ya?ml)$/i;
const LIKELY_NAME = /api|swagger|spec|oas|contract|schema|rest|v\d|(?:^|\/)docs?\//i;
const VERSION_KEY = /(?:^|[{,])[ \t]{0,8}["']?(?:openapi|swagger)["']? {0,2}: {0,2}["']?[23]/m;
const NOT_OURS = /(?:^|\/)(?:third[-_]?party|external|vendors?|upstream|mocks?|stubs?|templates?)\//i;
const USUAL_PLACE = /^(?:(?:api|docs?|specs?|openapi|swagger|v\d)\/){0,2}(?:openapi|swagger)\.\w{1,4}$/;
/** A document kept as a module of the documentation, which exports one object. */
const DOCS_MODULE = /(?:^|\/)docs?\/(?:api\/)?(?:api|openapi|swagger)\.[cm]?[jt]s$/;
const MAX_REFERENCES = 20;
const FEW_ROUTES = 10;
const SAMPLED_OPERATIONS = 40;
const PARAMETER = /\{[^}]{0,100}\}/g;

const lettersOf = (text: string) => text.toLowerCase().replace(/[\s_.-]/g, "");

/** Every OpenAPI document that isn't a fixture, an example or vendored. It may describe someone else's API. */
export const openApiDocuments: Model<OpenApiDocument[]> = (project) =>
  project.paths
    .filter((path) => (DATA_FILE.test(path) && LIKELY_NAME.test(path)) || DOCS_MODULE.test(path))
    .filter((path) => (isShipped(project, path) || USUAL_PLACE.test(path)) && !NOT_OURS.test(path))
    .filter((path) => project.matches(path, VERSION_KEY))
    .flatMap((path) => readDocument(project, path) ?? [])
    .sort((a, b) => b.operations.length - a.operations.length);

/** The documents that describe the project's own API: they share routes with its code, its routes come from them, or they bear its name. */
export const ownOpenApiDocuments: Model<OpenApiDocument[]> = (project) => {
  const documents = project.get(openApiDocuments);
  const declared = documents.length > 0 ? project.get(routes) : [];
  const isContractFirst = declared.some(({ framework }) => framework === "openapi" || framework === "grpc");
  const name = lettersOf(repositoryName(project));
  return documents.filter(({ operations, title, path: file }) => {
    if (isContractFirst) return true;
    const bearsName = lettersOf(title).includes(name);
    if (declared.length === 0 && bearsName) return true;
    const mayBeUnread = declared.length < FEW_ROUTES && documents.length === 1 && USUAL_PLACE.test(file);
    if ((bearsName || mayBeUnread) && presentsAsServer(project) && isSpokenOf(project, operations)) return true;
    return declared.length > 0 && sharesRoutes(operations, declared);
  });
};

function sharesRoutes(operations: Operation[], declared: Route[]): boolean {
  const named = operations.filter((operation) => segmentsFor(operation).some((segment) => segment !== "{}"));
  const sample = named.filter((_, index) => index % Math.ceil(named.length / SAMPLED_OPERATIONS) === 0);
  const served = sample.filter((operation) => declared.some((route) => describes(operation, route)));
  // A path or two in common, below different prefixes, can be chance.
  const isExact = (operation: Operation) =>
    declared.some(
      (route) => describes(operation, route) && segmentsFor(route).length <= segmentsFor(operation).length + 1,
    );
  return (served.length > 2 || served.some(isExact)) && served.length >= Math.min(sample.length, declared.length) / 4;
}

/** The code has a word of the paths, so the document is not left over from another API. */
function isSpokenOf(project: Project, operations: Operation[]): boolean {
  const endings = operations
    .slice(0, FEW_ROUTES)
    .flatMap(({ path }) => segmentsOf(path).findLast((one) => one !== "{}") ?? []);
  const words = endings.flatMap((ending) => [`/${ending}`, `"${ending}"`, `'${ending}'`]);
  return words.length > 0 && project.get(productSources).some((path) => project.mentions(path, words));
}

/** The operations of the project's own contract. */
export const openApiOperations: Model<Operation[]> = (project) =>
  project.get(ownOpenApiDocuments).flatMap(({ operations }) => operations);

const segmentsByHolder = new WeakMap<Endpoint, string[]>();

const segmentsFor = (holder: Endpoint) => memo(segmentsByHolder, holder, () => segmentsOf(holder.path));

/** Either path may lack a prefix that the other has, so they are compared from the end. */
export function describes(operation: Endpoint, route: Endpoint): boolean {
  // A resource's one `update` action answers both.
  const isUpdate = route.method === "PUT" && operation.method === "PATCH";
  if (route.method !== "ANY" && route.method !== operation.method && !isUpdate) return false;
  const [left, right] = [segmentsFor(operation), segmentsFor(route)];
  const shared = Math.min(left.length, right.length);
  if (shared === 0) return left.length === right.length;
  for (let back = 1; back <= shared; back++) if (left.at(-back) !== right.at(-back)) return false;
  return left.length === right.length || left.slice(-shared).some((segment) => segment !== "{}");
}

function readDocument(project: Project, file: string): OpenApiDocument | undefined {
  const root = DATA_FILE.test(file) ? project.data(file) : exportedDocument(project, file);
  if (!asText(pick(root, "openapi") ?? pick(root, "swagger"))) return undefined;
  const server = asText(pick(asList(pick(root, "servers"))[0], "url"))?.replace(/^\w{0,10}:?\/\/[^/]{0,200}/, "");
  const basePath = joinRoute(asText(pick(root, "basePath")) ?? server ?? "");
  const document: OpenApiDocument = {
    path: file,
    title: asText(pick(root, "info", "title")) ?? "",
    basePath,
    operations: [],
    isComplete: true,
  };
  const follow = (from: Place): Place => {
    const place = dereference(project, from);
    document.isComplete &&= place.value !== undefined;
    return place;
  };
  const hooks = ["webhooks", "x-webhooks"].find((key) => entriesOf(pick(root, key)).length > 0);
  if (hooks) document.events = project.citeLine(file, new RegExp(`^[ \\t]{0,4}["']?${hooks}["']?:`));

  const paths = follow({ file, value: pick(root, "paths") ?? {} });
  for (const [path, value] of entriesOf(paths.value).filter(([key]) => key.startsWith("/"))) {
    const item = follow({ file: paths.file, value });
    for (const [verb, entry] of entriesOf(item.value)) {
      const method = verb.toUpperCase();
      if (!HTTP_METHODS.includes(method)) continue;
      const operation = follow({ file: item.file, value: entry ?? {} });
      if (pick(operation.value, "callbacks")) document.events ??= project.citeLine(operation.file, "callbacks");
      document.operations.push({
        method,
        path,
        key: `${method} ${joinRoute(path).replace(PARAMETER, "{}")}`,
        deprecated: pick(operation.value, "deprecated") === true,
        // Finding the line costs a pass over the file, and few are ever cited.
        get evidence() {
          return project.citeLine(
            paths.file,
            keyPattern(path),
            ...(item.file === paths.file ? [keyPattern(verb)] : []),
          );
        },
      });
    }
  }
  return document;
}

function exportedDocument(project: Project, file: string): unknown {
  const root = project
    .code(file)
    ?.all("object")
    .find((node) => fieldOf(node, "openapi", "swagger"));
  return root && dataIn(root);
}

function dataIn(node: Node): unknown {
  if (node.kind === "string" || node.kind === "literal") return node.value;
  if (node.kind === "array") return node.items.map(dataIn);
  const fields = node.kind === "object" ? node.fields.filter((one) => one.kind === "field") : [];
  return Object.fromEntries(fields.map(({ name, value }) => [name, dataIn(value)]));
}

function keyPattern(key: string): RegExp {
  return new RegExp(`(?:^|[\\s"'{,])${literally(key)}["']? ?:`);
}

interface Place {
  file: string;
  value: unknown;
}

/** Follows `$ref` inside the repository. The value is missing for a URL, a dead end or a loop. */
function dereference(project: Project, start: Place): Place {
  let { file, value } = start;
  for (let hops = 0; hops < MAX_REFERENCES; hops++) {
    const reference = asText(pick(value, "$ref"));
    if (reference === undefined) return { file, value: isRecord(value) ? value : undefined };
    const [target = "", pointer = ""] = reference.split("#");
    if (target) file = joinPath(folderOf(file), target);
    const keys = pointer.split("/").slice(1).map(unescapeKey);
    value = project.has(file) && DATA_FILE.test(file) ? pick(project.data(file), ...keys) : undefined;
  }
  return { file, value: undefined };
}

function unescapeKey(key: string): string {
  return key.replace(/%7B/gi, "{").replace(/%7D/gi, "}").replaceAll("~1", "/").replaceAll("~0", "~");
}
