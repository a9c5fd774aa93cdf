import { searchDocs } from "../docs/search.ts";
import {
  absent,
  codeOf,
  type Fact,
  type FactDetector,
  firstOf,
  type Project,
  present,
  type Surface,
  searchCode,
} from "../kit/index.ts";
import { searchUses, type Usage } from "../signs/usage.ts";
import { type Declaration, PROPERTY_LIST, searchDeclarations } from "./declarations.ts";
import { urlCommands } from "./url-commands.ts";

const LOCAL_API = "a local API";

/** Interfaces whose declaration is also their machine-readable specification. */
const SELF_DESCRIBING: Usage[] = [
  {
    label: "App Intents",
    languages: ["swift"],
    triggers: ["AppIntents"],
    extends: /^(?:AppIntent|AppShortcutsProvider|SetValueIntent|OpenIntent|SetFocusFilterIntent|AudioPlaybackIntent)$/,
  },
  {
    label: "MCP",
    triggers: ["McpServer", "FastMCP", "ServerHandler", "NewMCPServer", "mcp.NewServer"],
    calls: /(?:^|\.)(?:McpServer|FastMCP|NewMCPServer|AddMcpServer|mcp\.NewServer)$/,
    extends: /^(?:rmcp::)?ServerHandler$/,
  },
];

/** These make an OpenAPI document from a local API's routes. */
const OPENAPI_GENERATORS: Usage = {
  label: "OpenAPI",
  triggers: ["zod-openapi", "@fastify/swagger", "swagger-jsdoc", "FastAPI(", "AddSwaggerGen", "AddOpenApi", "utoipa"],
  calls: /(?:^|\.)(?:FastAPI|AddSwaggerGen|AddOpenApi|doc31|utoipa\.path)$/,
  uses: /^(?:@hono\/zod-openapi|@fastify\/swagger|swagger-jsdoc)$/,
};

const INTERFACES: Usage[] = [
  ...SELF_DESCRIBING,
  { label: "AppleScript", triggers: ["NSScriptCommand"], extends: /^NSScriptCommand$/ },
  { label: "Shortcuts", triggers: ["IntentHandling"], extends: /IntentHandling$/ },
  {
    label: "D-Bus",
    triggers: ["QDBusConnection", "dbus_connection_register_object", "skeleton_export", "register_object"],
    calls:
      /\.registerObject$|^g?_?dbus_connection_register_object|^g_dbus_interface_skeleton_export$|(?:conn|connection|bus)\.register_object$/,
  },
  {
    label: "D-Bus",
    languages: ["python"],
    triggers: ["dbus"],
    extends: /^(?:dbus\.service\.Object|ServiceInterface|DbusInterfaceCommon\w{0,5})$/,
  },
  {
    label: "D-Bus",
    languages: ["rust"],
    triggers: ["zbus", "dbus_crossroads"],
    calls: /^(?:zbus\.)?(?:dbus_)?interface$|^Crossroads\.new$/,
  },
  { label: "D-Bus", languages: ["go"], triggers: ["godbus"], calls: /\.Export(?:All|MethodTable)?$/ },
  {
    label: "D-Bus",
    triggers: ["mpris-service", "mpris_server", "dbus-next", "wrapJSObject"],
    uses: /^(?:mpris-service|mpris_server)\b/,
    calls: /^bus\.export$|\.wrapJSObject$/,
  },
  { label: "COM", triggers: ["RegisterTypeForComClients", "ProgId("], calls: /\.RegisterTypeForComClients$|^ProgId$/ },
];

/** These also serve sign-in callbacks and second instances, so they count only when the docs offer them. */
const LOCAL_SERVERS: { listener: Usage; offer: RegExp }[] = [
  {
    listener: {
      label: LOCAL_API,
      triggers: [
        "createServer",
        "express()",
        "SocketServer",
        "ListenAndServe",
        "HttpListener",
        "QTcpServer",
        "NWListener",
        "GCDWebServer",
        "httpserver",
        "axum::serve",
        "tiny_http",
        "warp::serve",
        "fastify(",
        "embeddedServer",
        "UseKestrel",
        "serve_forever",
        "@hono/node-server",
        "new Koa(",
        "Javalin.create",
        "uvicorn.",
        "web.TCPSite",
        "EmbedIO",
        "httplib::Server",
        "HttpServer",
        "soup_server_new",
      ],
      uses: /^@hono\/node-server$/,
      declares: /^httplib::Server$/,
      calls:
        /(?:^|\.)(?:createServer|express|Q?WebSocketServer|ListenAndServe|HttpListener|Q(?:Tcp|Http)Server|NWListener|GCDWebServer|HTTPServer|HttpServer\.(?:create|new)|(?:axum|warp)\.serve|Server\.http|[fF]astify|embeddedServer|UseKestrel|serve_forever|Koa|Javalin\.create|uvicorn\.(?:run|Server)|web\.TCPSite|WebServer|soup_server_new)$/,
      extends: /^Q(?:Tcp|Http)Server$/,
    },
    offer:
      /\b(?:(?:local|REST(?:ful)?|HTTP|web ?socket|web|remote|control|scripting) API|(?:HTTP|REST|RPC) interface|API server|JSON-RPC|remote[- ]control)\b/i,
  },
  {
    listener: {
      label: "a local socket",
      triggers: [
        "createServer",
        "net.Listen",
        "NamedPipeServerStream",
        "QLocalServer",
        "UnixListener",
        "CFMessagePortCreateLocal",
        "NWListener",
      ],
      calls:
        /(?:^|\.)(?:net\.(?:createServer|Listen)|NamedPipeServerStream|QLocalServer|CFMessagePortCreateLocal|UnixListener\.bind|NWListener)$/,
      extends: /^QLocalServer$/,
    },
    offer:
      /\b(?:IPC (?:interface|API|commands?|messages?|socket|server|using|through|via)|control socket|socket (?:protocol|API|interface)|JSON-RPC)\b/i,
  },
];
/** A listener in a module of such a name is there for other programs, whether or not the docs say so. */
const NAMED_AS_OFFERED =
  /(?:^|[/_.-])(?:(?:remote|local|public|external|automation|scripting)[-_]?api|api[-_]?server|remote[-_]?control)/i;
const ANOTHERS_API = /\b(?:OpenAI|GitHub|Google|third[- ]party|compatible|providers?|API (?:key|token)s?)\b/i;
/** A tray icon or menu is an object on the bus too, which only the desktop shell calls. */
const SHELL_OBJECTS = ["StatusNotifierItem", "com.canonical.dbusmenu", "SearchProvider2"];
const PRIVATE_LISTENER = /oauth|login|sign_?in|auth|callback|single_?(?:instance|app)|localpeer|proxy/i;
const DEVELOPER_PAGE = /contribut|architect|(?:^|\/)dev(?:elop\w{0,5})?[/.]/i;

const SCRIPTING: Declaration[] = [
  { label: "AppleScript", file: /\.sdef$/, says: /<(?:command|class) / },
  { label: "Shortcuts", file: /\.intentdefinition$/, says: /<key>INIntentName</ },
];
const SPECIFICATIONS: Declaration[] = [
  ...SCRIPTING,
  { label: "a COM type library", file: /\.[io]dl$/, says: /^\s{0,20}library \w/m },
  { label: "OpenAPI", file: /^(?:openapi|swagger)[\w.-]{0,30}\.(?:ya?ml|json)$/i, says: /\bpaths"?:/ },
];

function localServer(project: Project, { files }: Surface, { listener, offer }: (typeof LOCAL_SERVERS)[number]): Fact {
  const isOffer = (text: string) => offer.test(text) && !ANOTHERS_API.test(text);
  const offered = searchDocs(project, {
    triggers: [
      " api",
      "api server",
      "http interface",
      "rest interface",
      "rpc interface",
      "json-rpc",
      "remote control",
      "remote-control",
      "IPC ",
      "control socket",
      "socket protocol",
      "socket interface",
    ],
    find: ({ path, lines }) =>
      DEVELOPER_PAGE.test(path) ? [] : lines.flatMap((text, index) => (isOffer(text) ? index + 1 : [])),
    limit: 1,
  });
  const candidates = offered.state === "present" ? files : files.filter((path) => NAMED_AS_OFFERED.test(path));
  if (candidates.length === 0) return absent();
  const found = searchUses(project, {
    files: candidates,
    usages: [listener],
    keep: ({ node }) => !PRIVATE_LISTENER.test(codeOf(node).path),
  });
  return found.state === "present"
    ? present([...found.evidence, ...(offered.state === "present" ? offered.evidence : [])], found.detail)
    : found;
}

/** The app is also the project's server, whose routes are meant for programs. */
function ownService(project: Project, { files }: Surface): Fact {
  const service = project.surface("service");
  const place = service?.evidence.find(({ path }) => files.includes(path));
  return place && project.fact("service.routes-for-programs", service).state === "present"
    ? present([place], LOCAL_API)
    : absent();
}

export const automationInterface: FactDetector = {
  id: "desktop.automation-interface",
  detect: (project, surface) =>
    firstOf(
      () => searchDeclarations(project, SCRIPTING),
      () =>
        searchUses(project, {
          files: surface.files,
          usages: INTERFACES,
          keep: ({ node }) => !project.mentions(codeOf(node).path, SHELL_OBJECTS),
        }),
      () =>
        searchDeclarations(project, [
          { label: "AppleScript", file: PROPERTY_LIST, says: /<key>OSAScriptingDefinition</ },
        ]),
      () => ownService(project, surface),
      ...LOCAL_SERVERS.map((server) => () => localServer(project, surface, server)),
      () => urlCommands(project, surface),
    ),
};

/** Copies of the desktop's own interfaces describe what the app calls. MPRIS is one that apps serve. Wayland's names have no dots. */
const OWN_BUS_INTERFACE =
  /<interface name=["'](?=\w{1,60}\.\w)(?!org\.(?:freedesktop|kde\.StatusNotifier|gnome\.(?:SessionManager|SettingsDaemon|ScreenSaver)|bluez)|com\.canonical)/;

function introspection(project: Project, { files }: Surface): Fact {
  return firstOf(
    () =>
      searchDeclarations(project, [
        { label: "D-Bus introspection XML", file: /\.xml(?:\.in)?$/, says: OWN_BUS_INTERFACE },
      ]),
    () =>
      searchCode(project, {
        files,
        triggers: ["<interface name="],
        find: (code) => code.all("string").filter(({ value }) => OWN_BUS_INTERFACE.test(value)),
      }),
  );
}

export const automationSpecified: FactDetector = {
  id: "desktop.automation-specified",
  detect(project, surface) {
    const offered = project.fact(automationInterface.id, surface);
    if (offered.state !== "present") return offered.state === "unknown" ? offered : absent();
    const isLocalApi = offered.detail === LOCAL_API;
    return firstOf(
      () =>
        searchDeclarations(
          project,
          SPECIFICATIONS.filter(({ label }) => label !== "OpenAPI" || isLocalApi),
        ),
      () =>
        searchUses(project, {
          files: surface.files,
          usages: [...SELF_DESCRIBING, ...(isLocalApi ? [OPENAPI_GENERATORS] : [])],
        }),
      () => introspection(project, surface),
    );
  },
};
