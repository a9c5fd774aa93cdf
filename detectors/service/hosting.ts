// Signs that users host the product. Each is common enough elsewhere, but several seldom agree outside a server.
import { type DesktopApp, desktopApp } from "../desktop/app.ts";
import { readme } from "../docs/files.ts";
import { productSources, projectFiles } from "../files/roles.ts";
import type { Evidence, Model, Project } from "../kit/index.ts";
import { programs } from "../packages/programs.ts";
import { deployment, isOperated, systemUnit, TELLS_TO_HOST, WEB_ROOTS } from "./packaging.ts";
import { introduction, ownName, pitchOf, readmeSays } from "./pitch.ts";

const RUNS_STANDALONE = /\bas an? (?:stand-?alone|separate) (?:HTTP |web )?(?:server|service)\b/i;
const LOCAL_ADDRESS = /\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0):\d{2,5}|\b(?:listens?|listening|runs?) on port \d/i;
const NAMES_PORT =
  /\bport (?:number )?to (?:listen|bind|serve)|\bdefault port\b|\b(?:listen(?:ing)?|bind)[-_ ]?(?:port|addr)|--(?:http-)?(?:port|listen|bind)\b/i;
const STARTS_SERVER = /\b(?:start|run|launch)(?:s|n?ing)? (?:the|a|your) (?:[\w-]{1,30} )?(?:server|daemon)\b/i;
const SHOWS_REQUESTS = /\bcurl [^\n]{0,200}(?:localhost|127\.0\.0\.1)|\b(?:GET|POST|PUT|DELETE)[ `|*]{1,8}\/\w/;
const BEHIND_PROXY = /reverse[- ]proxy|proxy_pass/i;
const HAS_WEB_INTERFACE = /\bweb[- ]?(?:ui|interface|dashboard|console|admin)\b|\badmin (?:panel|interface|ui)\b/i;
const FIRST_SIGN_IN = /\bdefault (?:admin )?(?:login|password|user(?:name)?)\b|\badmin (?:user|account|password)\b/i;
const LIVE_DEMO = /https:\/\/demo\./;
const DEPLOYS = /docker[- ]compose up|heroku\.com\/deploy|render\.com\/deploy|pikapods|yunohost|cloudron/i;
const SAMPLE_SETTINGS = [".env.example", ".env.sample", ".env.dist", ".env.template", "example.env"];
const SETS_ADDRESS = /^(?:(?:APP_|HTTP_|SERVER_)?PORT|APP_URL)=/m;
const INTERFACE_FILE = /(?:openapi|swagger)[\w.-]{0,30}\.(?:json|ya?ml)$|(?:^|\/)protocol\.(?:md|txt|rst)$/i;
const PROXY_FILE =
  /nginx[\w.-]{0,30}\.(?:conf|md|rst)|Caddyfile|\.htaccess|reverse[-_]?prox[\w-]{1,20}\.(?:mdx?|rst)$/i;
const HOSTING_PAGE = /self[-_]?host[\w/-]{0,60}\.(?:mdx?|rst)$/i;
const PLATFORM_FILE = /(?:^|\/)(?:Chart\.yaml|Procfile|fly\.toml|render\.yaml|heroku\.yml|railway\.(?:json|toml))$/;
/** What the four above can match, to pass over the paths once. */
const TELLING_PATH =
  /openapi|swagger|protocol\.|nginx|caddyfile|htaccess|reverse|self.?host|procfile|chart\.|fly\.|render\.|heroku|railway/i;
const NAMED_AS_SERVER = /(?:server|proxy|[-_]exporter|gateway|broker)$/i;
/** These only preview a developer's own work, or are deployed to act on a cluster. */
const SERVES_ON_THE_SIDE =
  /\b(?:Kubernetes (?:operator|controller|add-?on)|(?:site|documentation) generator|bundler|build tool|dev(?:elopment)? server|live[- ]?reload)/i;
const NOT_ITS_OWN = ["test", "vendored"];

const CONTAINER_WEIGHT = 2;
const SIDE_DISCOUNT = 2;
/** With this weight, a listener or some routes in the product are a service. */
export const CONVINCING = 3;

interface Hosting {
  weight: number;
  /** The first sign, for when the code shows nothing better. */
  cite(): Evidence | undefined;
}

/** A repository or a program named as a server: `shop-server`, `shopd`. */
function isNamedAsServer(project: Project): boolean {
  const daemon = new RegExp(`^${ownName(project)}(?:d|[-_.]?(?:server|daemon))$`, "i");
  return NAMED_AS_SERVER.test(project.name) || project.get(programs).some(({ name }) => daemon.test(name));
}

/** How many kinds of sign agree. Those of one kind count once, as one remark in a README tends to give several. */
export const hosting: Model<Hosting> = (project) => {
  const paths = project.paths.filter(
    (path) => TELLING_PATH.test(path) && !NOT_ITS_OWN.includes(project.get(projectFiles).get(path)?.role ?? ""),
  );
  const said = (...patterns: RegExp[]) => patterns.find((pattern) => readmeSays(project, pattern));
  const kept = (pattern: RegExp) => paths.find((path) => pattern.test(path));
  const setsAddress = (path: string) => project.matches(path, SETS_ADDRESS);
  const signs = [
    project.get(systemUnit),
    said(STARTS_SERVER, RUNS_STANDALONE, new RegExp(`\\b${ownName(project)} (?:--)?(?:server?|web|daemon)\\b`, "i")),
    said(LOCAL_ADDRESS, NAMES_PORT),
    said(SHOWS_REQUESTS) ?? kept(INTERFACE_FILE),
    said(TELLS_TO_HOST) ?? kept(HOSTING_PAGE),
    said(BEHIND_PROXY) ?? kept(PROXY_FILE),
    said(HAS_WEB_INTERFACE, FIRST_SIGN_IN, LIVE_DEMO),
    kept(PLATFORM_FILE) ?? said(DEPLOYS),
    WEB_ROOTS.find((path) => project.has(path)) ?? SAMPLE_SETTINGS.find(setsAddress),
  ].filter((sign) => sign !== undefined);
  const container = project.get(deployment);
  const weight = signs.length + (container ? CONTAINER_WEIGHT : 0) + Number(isNamedAsServer(project));
  // A framework's README shows its users' servers being started.
  const isAside = pitchOf(project) === "building block" || SERVES_ON_THE_SIDE.test(project.get(introduction));
  const [first] = signs;
  const citeFirst = () =>
    typeof first === "string" ? project.citeLine(first) : first && project.citeLine(project.get(readme) ?? "", first);
  return { weight: weight - (isAside ? SIDE_DISCOUNT : 0), cite: () => container ?? citeFirst() };
};

/** Enough signs agree that users host it, whatever it calls itself. */
export const isHosted = (project: Project) => project.get(hosting).weight >= CONVINCING;

const TRAY_ICON = /tray|rumps\.App/i;

/** The desktop app, unless it is only the tray icon of a server that also ships in a container. */
export const offeredApp: Model<DesktopApp | undefined> = (project) => {
  const app = project.get(desktopApp);
  const isTray = app?.evidence.some(({ excerpt }) => TRAY_ICON.test(excerpt));
  return isTray && project.get(deployment) ? undefined : app;
};

const IN_A_TERMINAL = /\b(?:TUI|in (?:a|the|your) terminal|terminal[- ](?:UI|based|interface)|interactive mode)\b/i;
const SCREEN_LIBRARIES = [
  "rivo/tview",
  "gdamore/tcell",
  "/gocui",
  "gizak/termui",
  "charmbracelet/bubbletea",
  "ratatui::",
  "cursive::",
  "curses.h",
  "import curses",
  "import urwid",
  "from textual",
];

/** Its users sit at its screen in a terminal, so a small port only shows the same in a browser. */
export function isTerminalApp(project: Project): boolean {
  if (pitchOf(project) === "server" || !readmeSays(project, IN_A_TERMINAL)) return false;
  if (project.get(isOperated) || isNamedAsServer(project)) return false;
  return project.get(productSources).some((path) => project.mentions(path, SCREEN_LIBRARIES));
}

/** The README has users start a server, wherever it says so. */
function tellsToStart(project: Project): boolean {
  return (
    readmeSays(project, RUNS_STANDALONE) || (readmeSays(project, STARTS_SERVER) && readmeSays(project, LOCAL_ADDRESS))
  );
}

/** It calls itself a server, is packaged to run as one, or says nothing else and opens a port in its container. */
export function presentsAsServer(project: Project): boolean {
  const said = pitchOf(project);
  if (said === "server" || isHosted(project)) return true;
  if (said === undefined && (project.get(deployment) || WEB_ROOTS.some((path) => project.has(path)))) return true;
  if (said === undefined && tellsToStart(project) && project.get(programs).length > 0) return true;
  return said !== "building block" && project.get(isOperated);
}
