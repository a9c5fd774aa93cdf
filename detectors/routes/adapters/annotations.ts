import {
  annotationOf,
  type CallNode,
  type ClassNode,
  type Code,
  dotted,
  enclosing,
  type FunctionNode,
  fieldOf,
  nameOf,
  type Project,
  positionalArguments,
  typeNamed,
} from "../../kit/index.ts";
import { codesWith, type Declaration, joinRoute, methodsIn, orAny, pathText, type RouteAdapter } from "../route.ts";

/** A framework whose routes are annotations on methods. */
interface Style {
  name: string;
  files: RegExp;
  words: string[];
  /** A route's annotation. Its first group is the HTTP method, where the name has one. */
  route: RegExp;
  /** The annotations that hold a path: the class's prefix, or the method's own beside its verb. */
  paths: string[];
  /** Without one of these on the class or method, the handler's result decides whom it serves. */
  forPrograms: string[] | "always";
}

const JVM = /\.(?:java|kt)$/;
const CAPITALISED_VERB = /^(Get|Post|Put|Patch|Delete|Head|Options)$|^(?:All|Sse)$/;

const STYLES: Style[] = [
  {
    name: "spring",
    files: JVM,
    words: ["springframework.web.bind.annotation"],
    route: /^(?:(Get|Post|Put|Patch|Delete)|Request)Mapping$/,
    paths: ["RequestMapping"],
    forPrograms: ["RestController", "ResponseBody"],
  },
  {
    name: "jax-rs",
    files: JVM,
    words: [".ws.rs."],
    route: /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/,
    paths: ["Path"],
    forPrograms: "always",
  },
  {
    name: "micronaut",
    files: JVM,
    words: ["io.micronaut.http.annotation"],
    route: CAPITALISED_VERB,
    paths: ["Controller"],
    forPrograms: "always",
  },
  {
    name: "armeria",
    files: JVM,
    words: ["armeria.server.annotation"],
    route: CAPITALISED_VERB,
    paths: ["PathPrefix", "Path"],
    forPrograms: "always",
  },
  {
    name: "nestjs",
    files: /\.[cm]?[jt]s$/,
    words: ["@Controller(", "@JsonController(", "@RestController(", "@Route("],
    route: CAPITALISED_VERB,
    paths: ["Controller", "JsonController", "RestController", "Route"],
    forPrograms: "always",
  },
  {
    name: "asp.net",
    files: /\.cs$/,
    words: ["[Http", "[Route(", " HttpGet", " HttpPost"],
    route: /^Http(Get|Post|Put|Patch|Delete|Head|Options)$|^Route$/,
    paths: ["Route", "RoutePrefix"],
    forPrograms: ["ApiController"],
  },
  {
    name: "symfony",
    files: /\.php$/,
    words: ["#[Rest\\"],
    route: CAPITALISED_VERB,
    paths: ["Route"],
    forPrograms: "always",
  },
  { name: "symfony", files: /\.php$/, words: ["#[Route("], route: /^Route$/, paths: ["Route"], forPrograms: [] },
  {
    name: "cherrypy",
    files: /\.py$/,
    words: ["@cherrypy.expose"],
    route: /^expose$/,
    paths: [],
    forPrograms: ["json_out"],
  },
  {
    name: "rocket or actix",
    files: /\.rs$/,
    words: ["get", "post", "put", "patch", "delete"].flatMap((verb) => [`#[${verb}("`, `::${verb}("/`]),
    route: /^(get|post|put|patch|delete|head)$/,
    paths: [],
    forPrograms: [],
  },
];

/** These describe a remote service to call with the same annotations. */
const CLIENTS = ["FeignClient", "RegisterRestClient", "Client", "HttpExchange"];

/** PHP's OpenAPI attributes are named after the verbs too. */
const DOCUMENTATION = /^(?:OA|OAT|OpenApi)\./;

export const annotatedRoutes: RouteAdapter = (project, files) =>
  STYLES.flatMap((style) => {
    const sources = files.filter((path) => style.files.test(path));
    return codesWith(project, sources, style.words).flatMap((code) =>
      code.all("function").flatMap((handler) => routesOf(project, handler, style)),
    );
  });

function routesOf(project: Project, handler: FunctionNode, style: Style): Declaration[] {
  const isMark = (one: CallNode) => style.route.test(nameOf(one)) && !DOCUMENTATION.test(dotted(one.callee));
  const marks = handler.annotations?.filter(isMark) ?? [];
  if (marks.length === 0) return [];
  const owner = enclosing(handler, "class");
  if (owner && annotationOf(owner, ...CLIENTS)) return [];
  const verbs = marks.filter((mark) => style.route.exec(nameOf(mark))?.[1]);
  const prefix = prefixOf(project, owner, style);
  const audience = audienceOf(handler, owner, style);
  // CherryPy serves a method under its own name.
  const unstated = style.name === "cherrypy" && handler.name !== "index" ? (handler.name ?? "") : "";
  return (verbs.length > 0 ? verbs : marks).flatMap((node) => {
    const verb = style.route.exec(nameOf(node))?.[1]?.toUpperCase();
    const own = pathIn(project, node) ?? pathIn(project, annotationOf(handler, ...style.paths)) ?? unstated;
    const isAbsolute = style.name === "asp.net" && /^~?\//.test(own);
    const path = joinRoute(isAbsolute ? "" : prefix, own.replace(/^~|\?<.{0,200}$/g, ""))
      .replace("[controller]", controllerName(owner))
      .replace("[action]", handler.name ?? "");
    const methods = verb ? [verb] : orAny(methodsIn(project, fieldOf(node, "method", "methods")));
    return methods.map((method) => ({ method, path, framework: style.name, node, handler, audience }));
  });
}

function audienceOf(handler: FunctionNode, owner: ClassNode | undefined, style: Style): Declaration["audience"] {
  const { name, forPrograms } = style;
  const isApi =
    forPrograms === "always" ||
    [owner, handler].some((one) => one && annotationOf(one, ...forPrograms)) ||
    (owner && ownApiMark(owner)) ||
    owner?.bases.some((base) => /ControllerBase|ApiController/.test(base));
  if (isApi) return "programs";
  const namesView = name === "spring" && /^(?:String|ModelAndView)$/.test(handler.returns ?? "");
  return namesView ? "people" : undefined;
}

/** A controller's own prefix, or that of the class it extends. */
function prefixOf(project: Project, owner: ClassNode | undefined, { paths }: Style): string {
  if (!owner) return "";
  const own = annotationOf(owner, ...paths);
  const mark = own ? undefined : ownApiMark(owner);
  if (mark) return joinRoute("api", pathIn(project, mark) ?? "[controller]");
  const base = own ? undefined : typeNamed(project, owner.bases[0] ?? "", owner);
  return pathIn(project, own ?? (base && annotationOf(base, ...paths))) ?? "";
}

/** An attribute of the project's own, such as `[V1ApiController("users")]`, that stands for the route and the mark. */
function ownApiMark(owner: ClassNode): CallNode | undefined {
  return owner.annotations?.find((annotation) => /\wApiController$/.test(nameOf(annotation)));
}

function pathIn(project: Project, annotation: CallNode | undefined): string | undefined {
  if (!annotation) return undefined;
  const argument = positionalArguments(annotation)[0] ?? fieldOf(annotation, "value", "path", "uri", "template");
  return pathText(project, argument?.kind === "object" ? fieldOf(argument, "path") : argument);
}

function controllerName(owner: ClassNode | undefined): string {
  return owner?.name.replace(/Controller$/, "") ?? "";
}

/** ASP.NET MVC routes every public method of a controller that has no annotation. */
export const conventionalActions: RouteAdapter = (project, files) => {
  const actionsOf = (code: Code) =>
    code.all("function").flatMap((handler) => {
      const owner = enclosing(handler, "class");
      const isAction = handler.modifiers?.includes("public") && /ActionResult/.test(handler.returns ?? "");
      if (!isAction || handler.annotations?.some((mark) => /^(?:Http|Route|NonAction)/.test(nameOf(mark)))) return [];
      const path = joinRoute(controllerName(owner), handler.name ?? "");
      return [{ method: "GET", path, framework: "asp.net", node: handler, handler }];
    });
  const controllers = files.filter((path) => path.endsWith("Controller.cs"));
  return codesWith(project, controllers, ["View("]).flatMap(actionsOf);
};
