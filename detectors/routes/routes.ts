import { productSources } from "../files/roles.ts";
import { codeOf, type Model } from "../kit/index.ts";
import { presentsAsServer } from "../service/hosting.ts";
import { annotatedRoutes, conventionalActions } from "./adapters/annotations.ts";
import { callRoutes } from "./adapters/calls.ts";
import { dispatchedRoutes } from "./adapters/dispatch.ts";
import { fileRoutes } from "./adapters/files.ts";
import { djangoRoutes, tornadoRoutes } from "./adapters/python.ts";
import { railsRoutes } from "./adapters/rails.ts";
import { generatedControllers, schemaServices, trpcProcedures } from "./adapters/rpc.ts";
import { symfonyRoutes } from "./adapters/symfony.ts";
import { tabledRoutes } from "./adapters/tables.ts";
import { AUXILIARY_FILE, type Declaration, isDeprecated, type Route, type RouteAdapter } from "./route.ts";

const ADAPTERS: RouteAdapter[] = [
  callRoutes,
  annotatedRoutes,
  conventionalActions,
  fileRoutes,
  railsRoutes,
  djangoRoutes,
  tornadoRoutes,
  schemaServices,
  generatedControllers,
  trpcProcedures,
  dispatchedRoutes,
  symfonyRoutes,
];
const FEW_ROUTES = 10;

/** One handler for a whole API, which does its own dispatching. */
const isApiRoot = ({ method, path }: Declaration) => method === "ANY" && /^\/api(?:\/v\d)?(?:\/\*)?$/.test(path);
const isBelowApi = ({ path }: Declaration) => path.includes("/api/");

/** Every route and RPC method that product code declares, whether or not the project is a service. */
export const routes: Model<Route[]> = (project) => {
  const files = project.get(productSources);
  const known = ADAPTERS.flatMap((adapter) => adapter(project, files));
  // Tables are told by their shape alone, so they are read only for a server whose routes are otherwise missing.
  const real = known.filter(({ node }) => !AUXILIARY_FILE.test(codeOf(node).path));
  const isApiUnread = real.length < FEW_ROUTES || (real.some(isApiRoot) && real.filter(isBelowApi).length < FEW_ROUTES);
  const tabled = isApiUnread && presentsAsServer(project) ? tabledRoutes(project, files) : [];
  const declared = new Set(known.map(({ node }) => node));
  return [...known, ...tabled.filter(({ node }) => !declared.has(node))].map((route) => ({
    ...route,
    deprecated: isDeprecated(route),
  }));
};
