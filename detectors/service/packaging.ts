// How a project is packaged to be run: its containers, its systemd unit and its web root.
import { readme } from "../docs/files.ts";
import { projectFiles } from "../files/roles.ts";
import { type Evidence, fileNameOf, type Model, type Project } from "../kit/index.ts";
import { ownName, readmeSays, readmeText } from "./pitch.ts";

const DEPLOYMENT_FILE = /^(?:Dockerfile|Containerfile)|\.dockerfile$|^(?:docker-)?compose[\w.-]{0,30}\.ya?ml$/i;
const OPENS_PORT = /^[ \t]{0,20}(?:EXPOSE \S|ports:)/m;
const IMAGE = /\bimage: .{1,200}/g;
const RUNS_CONTAINER = /\b(?:docker|podman) run (?:\\\r?\n|[^\n]){1,800}/g;
const PUBLISHES_PORT = /\s(?:-p|--publish)[ =]?["']?[\d$]/;
const MOUNT = /\s(?:-v|--volume|--mount|-w)[ =]\S{1,300}/g;

/** What a web server or servlet container is pointed at. */
export const WEB_ROOTS = [
  "index.php",
  "public/index.php",
  "www/index.php",
  "htdocs/index.php",
  "src/main/webapp/WEB-INF/web.xml",
];
const UNIT_FILE = /\.service(?:\.(?:in|example|sample|template))?$/;
const UNIT_ON_NETWORK = /^(?:After|Wants|Requires)=.{0,200}network/m;
const UNIT_ENDS = /^Type=(?:oneshot|dbus)/m;
const NOT_SHIPPED = ["test", "example", "vendored"];
export const TELLS_TO_HOST = /\bself[- ]?host|\bhost (?:it yourself|your own)/i;
const OFFERS_RPC = /\b(?:(?:JSON|XML)-RPC|REST(?:ful)?|HTTP|RPC) (?:interface|API)\b/;
const RUNS_AS_DAEMON = /\b(?:as a (?:daemon|headless server)|(?:daemon|server) mode|headless daemon)\b/i;

export const isShipped = (project: Project, path: string) =>
  !NOT_SHIPPED.includes(project.get(projectFiles).get(path)?.role ?? "");

export const isProductOrScript = (project: Project, path: string) =>
  ["product", "script"].includes(project.get(projectFiles).get(path)?.role ?? "");

/** Container files of the product, outside its tests, examples and docs. */
export const containerFiles: Model<string[]> = (project) =>
  project.paths.filter(
    (path) =>
      DEPLOYMENT_FILE.test(fileNameOf(path)) && isProductOrScript(project, path) && !path.includes(".devcontainer"),
  );

/** The line that opens a port of the product's container: in a container file, or in the README's `docker run`. */
export const deployment: Model<Evidence | undefined> = (project) => {
  const ownImage = new RegExp(`/${ownName(project)}(?:-server)?(?::|["']?$|["']? )`, "im");
  // A Compose file that neither builds nor names the product runs the databases that development needs.
  const runsProduct = (path: string) =>
    !/\.ya?ml$/.test(path) ||
    project.mentions(path, ["build:"]) ||
    (project.text(path)?.match(IMAGE) ?? []).some((line) => ownImage.test(line));
  const file = project.get(containerFiles).find((path) => project.matches(path, OPENS_PORT) && runsProduct(path));
  if (file) return project.citeLine(file, /EXPOSE|ports:/);
  if (!readmeSays(project, RUNS_CONTAINER)) return undefined;
  const command = readmeText(project)
    .match(RUNS_CONTAINER)
    ?.find((one) => PUBLISHES_PORT.test(one) && ownImage.test(one.replace(MOUNT, "")));
  return command ? project.citeLine(project.get(readme) ?? "", command.split(/\r?\n/)[0] ?? "") : undefined;
};

/** A systemd unit that keeps a program running on the network, as opposed to a timer's job or a desktop's helper. */
export const systemUnit: Model<string | undefined> = (project) =>
  project.paths.find((path) => {
    if (!UNIT_FILE.test(path) || !isShipped(project, path)) return false;
    const text = project.text(path) ?? "";
    return UNIT_ON_NETWORK.test(text) && text.includes("multi-user.target") && !UNIT_ENDS.test(text);
  });

/** Its packaging or README has users keep it running for others to connect to, whatever else it is. */
export const isOperated: Model<boolean> = (project) => {
  if (project.get(systemUnit)) return true;
  if (readmeSays(project, OFFERS_RPC) && readmeSays(project, RUNS_AS_DAEMON)) return true;
  return readmeSays(project, TELLS_TO_HOST) && project.get(deployment) !== undefined;
};
