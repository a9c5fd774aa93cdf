import { codeOf, type Model, type Project } from "../../kit/index.ts";
import { servesPrograms } from "../../routes/audience.ts";
import { type OpenApiDocument, openApiDocuments, ownOpenApiDocuments } from "../../routes/openapi.ts";
import { type Route, segmentsOf } from "../../routes/route.ts";
import { routes } from "../../routes/routes.ts";
import { generatedContract } from "../../service/contract-in-code.ts";
import type { ContractKind, Item } from "../contract.ts";

const plainPath = (path: string) => segmentsOf(path).join("/");
const fullPath = (basePath: string, path: string) => plainPath(`${basePath}/${path}`);

const hasDocuments = (project: Project) =>
  project.surface("service") !== undefined && project.get(ownOpenApiDocuments).length > 0;

/** Which documents are the project's own is decided once, on today's code: a release's routes are dear to read. */
export function documentContract(project: Project): ContractKind {
  const documents: Model<OpenApiDocument[]> = (release) => {
    const own = project.get(ownOpenApiDocuments);
    const keys = new Set(own.flatMap(({ operations }) => operations.map(({ key }) => key)));
    const isForerunner = ({ path, operations }: OpenApiDocument) =>
      own.some((document) => document.path === path) ||
      operations.filter(({ key }) => keys.has(key)).length > operations.length / 2;
    return release.get(openApiDocuments).filter(isForerunner);
  };
  return {
    name: "OpenAPI operations",
    dependsOn: () =>
      project.get(ownOpenApiDocuments).map(({ path, operations }) => [path, operations.map(({ key }) => key)]),
    applies: hasDocuments,
    read: (release) =>
      release.get(documents).flatMap(({ path: file, basePath, operations }) =>
        operations.map(({ method, path, deprecated }) => ({
          kind: "operation",
          key: [method, fullPath(basePath, path)],
          name: `${method} ${path}`,
          deprecated,
          path: file,
          line: [path, method.toLowerCase()],
        })),
      ),
    isGone({ key: [method], name, path }, _before, after) {
      const later = after.get(documents);
      const wentUnread = after.has(path) && !later.some((document) => document.path === path);
      // A prefix that moved between the paths and the server's address changes no operation.
      const ending = `/${fullPath("", name.slice(name.indexOf(" ") + 1))}`;
      const isRebased = later.some(({ basePath, operations }) =>
        operations.some(
          (other) =>
            other.method === method && [basePath, ""].some((base) => `/${fullPath(base, other.path)}` === ending),
        ),
      );
      return later.length > 0 && !wentUnread && !isRebased && later.every(({ isComplete }) => isComplete);
    },
  };
}

const isResolved = ({ path, method }: Route) => !path.includes("{}") && method !== "RPC";

/** A route for any method says nothing new beside one that names its method. */
function withoutRepeats(declared: Route[]): Route[] {
  const named = new Set(declared.filter(({ method }) => method !== "ANY").map(({ path }) => plainPath(path)));
  return declared.filter((route) => route.method !== "ANY" || !named.has(plainPath(route.path)));
}

function routeItem({ method, path, deprecated, node }: Route): Item {
  const key = [method, plainPath(path)];
  return { kind: "operation", key, name: `${method} ${path}`, deprecated, path: codeOf(node).path, line: node.line };
}

/** Where the contract is generated from the code, the routes are the operations. */
export const routeContract: ContractKind = {
  name: "API operations",
  applies: (project) =>
    project.surface("service") !== undefined &&
    !hasDocuments(project) &&
    project.get(generatedContract).state === "present",
  // Whether a route was part of the contract takes reading its handler, so that is asked only of one that went.
  read: (release) => withoutRepeats(release.get(routes).filter(isResolved)).map(routeItem),
  isGone({ key: [method, path = ""], name }, before, after) {
    // Prefixes can't always be resolved, so a route with the same ending may be this one.
    const mayBeIt = (route: Route) => {
      const ending = plainPath(route.path.split("{}").at(-1) ?? "");
      const [longer = "", shorter = ""] = [`/${path}`, `/${ending}`].sort((a, b) => b.length - a.length);
      return (
        (method === "ANY" || [method, "ANY"].includes(route.method)) &&
        (longer === shorter || (/\/[^{]/.test(shorter) && longer.endsWith(shorter)))
      );
    };
    return (
      after.get(routes).length > 0 &&
      !after.get(routes).some(mayBeIt) &&
      before.get(routes).some((route) => `${route.method} ${route.path}` === name && servesPrograms(before, route)) &&
      [before, after].every((release) => release.get(generatedContract).state === "present")
    );
  },
};
