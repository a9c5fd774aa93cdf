import { productSources } from "../files/roles.ts";
import type { Model } from "../kit/index.ts";
import { annotatedRoutes } from "./adapters/annotations.ts";
import { callRoutes } from "./adapters/calls.ts";
import { dispatchedRoutes } from "./adapters/dispatch.ts";
import { fileRoutes } from "./adapters/files.ts";
import { djangoRoutes, tornadoRoutes } from "./adapters/python.ts";
import { railsRoutes } from "./adapters/rails.ts";
import { schemaServices, trpcProcedures } from "./adapters/rpc.ts";
import { isDeprecated, type Route, type RouteAdapter } from "./route.ts";

const ADAPTERS: RouteAdapter[] = [
  callRoutes,
  annotatedRoutes,
  fileRoutes,
  railsRoutes,
  djangoRoutes,
  tornadoRoutes,
  schemaServices,
  trpcProcedures,
  dispatchedRoutes,
];

/** Every route and RPC method that product code declares, whether or not the project is a service. */
export const routes: Model<Route[]> = (project) =>
  ADAPTERS.flatMap((adapter) => adapter(project, project.get(productSources))).map((route) => ({
    ...route,
    deprecated: isDeprecated(route),
  }));
