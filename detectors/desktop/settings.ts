import type { Doc } from "../docs/doc.ts";
import { searchDocs } from "../docs/search.ts";
import { type FactDetector, isInside, type Project, squeezed } from "../kit/index.ts";
import { packages } from "../packages/packages.ts";
import { desktopApp } from "./app.ts";

const WRITES_DEFAULTS = /\b(?:defaults (?:write|import)|gsettings set|dconf (?:write|load)) [\w/"'~]/;
const POLICY =
  /\b(?:group polic(?:y|ies)|MDM|configuration profiles?|managed preferences)\b|\.admx\b|\.mobileconfig\b|SOFTWARE\\{1,2}Policies/i;
const SETTINGS_FILE =
  /\b(?:config(?:uration)?|settings|preferences?)[- ]file\b|\b(?:config|settings|preferences)\.(?:json[c5]?|toml|ya?ml|ini|xml)\b|\.config\/[\w.-]{1,40}\/[\w.-]{1,40}\.(?:ini|conf|toml|ya?ml|json)\b/i;
const CHANGING = /\b(?:edit|chang|modif|set|add|configur|customi[sz]|overrid|specif|creat|support|option)/i;
const SETTINGS_TITLE = /\b(?:config|settings|preferences|customi[sz])/i;
const ENVIRONMENT = /\benv(?:ironment)? var/i;
const VARIABLE = /\b[A-Z][A-Z\d]{1,30}_[A-Z\d_]{2,60}\b/g;
/** The system's, a toolkit's or a build's, which set nothing of the app's own. */
const OTHERS_VARIABLE =
  /^(?:XDG|QT|GTK|GDK|G|LD|DYLD|NODE|NPM|RUST|CARGO|JAVA|CMAKE|WEBKIT|ELECTRON|VITE|TAURI|APPLE|GITHUB|GH|CSC|PKG|VCPKG|ANDROID|HTTPS?|SSL|NO|ALL|LC)_/;
const FOR_DEVELOPERS =
  /contribut|hacking|fuzz|\/themes\/[^/]{1,60}\/(?:readme|exampleSite)|(?:^|\/)(?:plugins|dev|develop\w{0,5}|build\w{0,3}|releas\w{1,3}|test\w{0,3})[/.]/i;
const NOT_ABOUT_SETTINGS = /\b(?:uninstall|remov|delet|reset|build|compil|develop|contribut|translat|test)/i;
const SETTINGS_OWNER =
  /(?:defaults (?:write|import) |gsettings set |dconf (?:write|load) |\.config\/|\\Policies\\)([\w.\\/-]{1,80})/;
/** A dotfile or dot folder in the home folder. */
const HOME_FILE =
  /(?:~|\$HOME)\/\.(?:config\/)?([\w-]+?)(?:rc\b|\/(?:init|config|settings)\.\w+|\.(?:conf|toml|lua|js|ya?ml)\b)/;
const POSSESSOR = /\b([A-Z]\w+)['’]s (?:config(?:uration)?|settings|preferences)[- ]file/;
const OF_AN_ADD_ON = /\b(?:plug-?in|extension|theme)(?:['’]?s)? (?:config|settings|preferences)/i;
const ON_A_SERVER = /docker|self-?host/i;
const TOOL_CONFIG = /(?:tsconfig|\.vscode|vite|webpack|tauri\.conf|eslint|cargo|_config)/i;

/** The docs also tell users to change other programs, such as their window manager. */
function isAboutAnother(text: string, names: string[]): boolean {
  const owner = SETTINGS_OWNER.exec(text)?.[1];
  return owner !== undefined && !names.some((name) => squeezed(owner).includes(name));
}

function settingsLines(doc: Doc, names: string[], isRead: (variable: string) => boolean): number[] {
  if (FOR_DEVELOPERS.test(doc.path)) return [];
  const hasVariables = ENVIRONMENT.test(doc.text);
  const isOwn = (name: string | undefined) => name !== undefined && names.some((one) => squeezed(name).includes(one));
  const possessor = POSSESSOR.exec(doc.text)?.[1];
  const isFileOfAnother = possessor !== undefined && !isOwn(possessor);
  return doc.lines.flatMap((text, index) => {
    const isManaged = WRITES_DEFAULTS.test(text) || POLICY.test(text);
    const namesFile =
      (SETTINGS_FILE.test(text) && !isFileOfAnother && !TOOL_CONFIG.test(text) && !OF_AN_ADD_ON.test(text)) ||
      (text.includes("/.") && isOwn(HOME_FILE.exec(text)?.[1]));
    const variables = hasVariables ? (text.match(VARIABLE) ?? []).filter((name) => !OTHERS_VARIABLE.test(name)) : [];
    if (!isManaged && !namesFile && variables.length === 0) return [];
    const title = doc.headingAt(index + 1)?.title ?? "";
    if (NOT_ABOUT_SETTINGS.test(title) || isAboutAnother(text, names)) return [];
    const explainsFile =
      namesFile &&
      !NOT_ABOUT_SETTINGS.test(text) &&
      (SETTINGS_TITLE.test(title) || CHANGING.test(text.replace(SETTINGS_FILE, "")));
    return isManaged || explainsFile || variables.some(isRead) ? index + 1 : [];
  });
}

/** The words of the app's and the repository's names. */
function namesOf(project: Project, appName: string): string[] {
  const words = `${appName} ${project.name}`.split(/[^A-Za-z\d]/).map(squeezed);
  return words.filter((word) => word.length > 2 && word !== "app" && word !== "desktop");
}

/** A page in another package of the repository, or on running a server, is not about the app's settings. */
function isOfAnotherProgram(project: Project, page: string): boolean {
  const start = project.get(desktopApp)?.program.entry.path ?? "";
  return (
    ON_A_SERVER.test(page) || project.get(packages).some(({ root }) => isInside(page, root) && !isInside(start, root))
  );
}

export const managedSettings: FactDetector = {
  id: "desktop.managed-settings",
  detect: (project, { name, files }) =>
    searchDocs(project, {
      triggers: [
        "defaults ",
        "gsettings",
        "dconf",
        "polic",
        "MDM",
        "config",
        "settings",
        "~/.",
        "preference",
        "env var",
        "environment var",
      ],
      find: (doc) =>
        isOfAnotherProgram(project, doc.path)
          ? []
          : settingsLines(doc, namesOf(project, name), (variable) =>
              files.some((path) => project.mentions(path, [variable])),
            ),
    }),
};
