import { absent, citeEach, codeOf, type FactDetector, firstOf, nameOf, parentOf, presentIf } from "../kit/index.ts";
import { ownOpenApiDocuments } from "../routes/openapi.ts";
import { callTo, type Sign, searchSigns } from "../signs/signs.ts";
import { server } from "./server.ts";

const VERSION_SEGMENT =
  /^(?:\/[\w.{}-]{1,40}){0,2}\/v(?:\d{1,2}(?:\.\d|alpha\d?|beta\d?)?|\{version[^/]{0,40})(?:\/|$)|^\/api\/\d(?:\.\d)?\//i;
const VERSIONED_PATH = /^[/^]?api\/v\d{1,2}(?:\/|$)/;
const VERSIONING: Sign[] = [
  callTo("API versioning", "enableVersioning AddApiVersioning ApiVersion"),
  { label: "API versioning", triggers: ["DEFAULT_VERSIONING_CLASS"], key: /^DEFAULT_VERSIONING_CLASS$/ },
  {
    label: "a versioned prefix",
    triggers: ['"/v1"', "'/v1'", '"/v2"', "'/v2'", "/api/v"],
    pattern: /(?:use|[mM]ount|[gG]roup|[pP]refix|nest|[rR]oute)\([^\n]{0,60}["']\/(?:api\/)?v\d\/?["']/,
    calls: /\.(?:use|[mM]ount|(?:Map)?[gG]roup|(?:With|Path|Strip|setGlobal)Prefix|nest|[rR]oute)$/,
    withText: /^\/(?:api\/)?v\d\/?$/,
  },
  {
    label: "a versioned prefix",
    triggers: ["/api/v"],
    text: /^\/api\/v\d{1,2}\/?$/,
    path: /rout|server|main|app|url|config|settings/i,
  },
  {
    label: "versioned paths",
    triggers: ["api/v"],
    text: VERSIONED_PATH,
    path: /(?:rout|urls|endpoint)[^/]{0,40}$/i,
    where: (node) =>
      /^(?:prefix|scope|namespace)$/.test(nameOf(parentOf(node))) ||
      codeOf(node)
        .all("string")
        .filter(({ value }) => VERSIONED_PATH.test(value)).length >= 3,
  },
];

export const versionedApi: FactDetector = {
  id: "service.versioned-api",
  detect(project) {
    const [found, surface] = [project.get(server), project.surface("service")];
    if (!found || !surface) return absent();
    const versioned = found.routes.filter(({ path }) => VERSION_SEGMENT.test(path));
    // One route that imitates another product's API versions nothing.
    const enough = versioned.length >= Math.min(3, found.routes.length / 4) ? versioned.slice(0, 3) : [];
    const documents = () => project.get(ownOpenApiDocuments).filter(({ basePath }) => VERSION_SEGMENT.test(basePath));
    return firstOf(
      () => presentIf(citeEach(project, enough), enough[0]?.path),
      () => presentIf(documents().map(({ path, basePath }) => project.citeLine(path, basePath))),
      () => searchSigns(project, surface, VERSIONING),
    );
  },
};
