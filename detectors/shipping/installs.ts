import type { Doc, DocCommand } from "../docs/doc.ts";
import { searchDocs } from "../docs/search.ts";
import type { Fact, Project, Surface } from "../kit/index.ts";
import { operandsOf } from "../tasks/script.ts";
import { programOf } from "../tasks/wrappers.ts";
import { isOwnImage, ownNameTest } from "./names.ts";

export type Source = "registry" | "system" | "image";

const INSTALLERS: [Source, RegExp][] = [
  [
    "registry",
    /^(?:npm|pnpm|yarn|bun|deno|jsr|volta|vp)(?: global| -g| --global)? (?:install|i|add|dlx|exec|x|create|run(?= .{0,40}(?:npm|jsr):)) /,
  ],
  ["registry", /^(?:npx|bunx|pnpx|uvx) /],
  [
    "registry",
    /^(?:python (?:-\S{1,8} )?-m )?(?:pip[\d.]{0,4}|pipx|pipenv|poetry|pdm|rye|uv(?: pip| tool)?) (?:install|add) |^pipx run /,
  ],
  [
    "registry",
    /^(?:cargo (?:install|binstall|add)|go (?:install|get|run)|gem install|bundle add|mint install|cpanm|luarocks install) /,
  ],
  ["registry", /^(?:php )?composer(?: global)? (?:require|req|create-project) /],
  [
    "registry",
    /^(?:dotnet (?:add(?: \S{1,80})? package|package add|tool install)|Install-Package|nuget install|jbang(?: app install)?|cs install) /,
  ],
  ["registry", /^(?:vcpkg (?:install|add port)|conan install|meson wrap install) /],
  [
    "system",
    /^(?:brew(?: cask)?|port|winget|choco|scoop|snap|flatpak|sdk|mas|spack|guix|asdf|eopkg|pkgin|pkgman|opkg) (?:-\S{1,20} ){0,3}install /,
  ],
  [
    "system",
    /^(?:apt|apt-get|aptitude|dnf|yum|zypper|pkg|apk|conda|mamba|micromamba|pixi(?: global)?) (?:-\S{1,20} ){0,3}(?:install|in|add) /,
  ],
  [
    "system",
    /^(?:(?:pacman|yay|paru) -Sy?u?|emerge|xbps-install|pkg_add|cinst|nix-env|nix (?:profile (?:install|add)|run|shell)|mise (?:use|install)) /,
  ],
  ["image", /^(?:docker|podman) (?:run|pull|create) /],
];
const ANY_INSTALLER = new RegExp(INSTALLERS.map(([, start]) => start.source).join("|"));
const TRIGGERS = [
  "install",
  " add ",
  "npm i",
  "npm -g",
  "npm --global",
  "npx ",
  "bunx ",
  "uvx ",
  "dlx ",
  "go get",
  "go run",
  "require",
  "pacman",
  "yay ",
  "nix",
  "docker ",
  "podman ",
  "pipx ",
  "emerge",
  "create",
];
/** An installer's name, with a verb after those that are also ordinary words. Other lines are not worth splitting. */
const MAY_INSTALL =
  /\b(?:(?:p?np[mx]|yarn|bunx?|deno|jsr|volta|uvx?|pip[\dx.]*|pipenv|poetry|pdm|rye|cargo|cpanm|luarocks|composer|dotnet|Install-Package|nuget|jbang|vcpkg|conan|meson|brew|winget|choco|scoop|flatpak|spack|guix|asdf|eopkg|pkgin|pkgman|opkg|apt|apt-get|aptitude|dnf|yum|zypper|apk|conda|(?:micro)?mamba|pixi|pacman|yay|paru|emerge|xbps-install|pkg_add|cinst|nix|nix-env|mise|docker|podman)(?:\.\w+)?\s|(?:go|gem|bundle|mint|cs|vp|port|snap|sdk|mas|pkg) +(?:install|get|run|add|in? |dlx|exec|create|-))/;
const VALUED = [
  "-r",
  "-e",
  "--path",
  "--git",
  "--name",
  "-v",
  "--volume",
  "-p",
  "-w",
  "--network",
  "--features",
  "--index-url",
];
/** A file, a folder or a repository's address, not a name in a registry. */
const NOT_A_NAME = /^[.~/$]|^git\+|:\/\/|\.(?:deb|rpm|whl|t?gz|zip|zst|apk|snap|flatpak|gem|nupkg|txt|go|msi|exe)$/;

/** How a library is named in a user's manifest. */
const DEPENDENCY_LINES = [
  /^\s*([\w-]{1,60}) ?= ?(?:"[\d^~*]|\{ ?version)/,
  /^\s*(?:gem|pod) ["']([\w./-]{1,60})["']/,
  /^require ([\w./-]{1,200}) v\d/,
  /<artifactId>([\w.-]{1,80})</,
  /["'][\w.-]{3,80}:([\w.-]{1,80})(?::[^"']{1,60})?["']/,
  /<PackageReference Include="([\w.-]{1,80})"/,
  /\.package\((?:name: ?"[^"]{1,60}", ?)?url: ?"([^"]{1,200}?)(?:\.git)?"/,
  /^\s*"([\w@./-]{1,80})": ?"[\^~]\d/,
];
const DEPENDENCY_WORDS = [
  "dependenc",
  "gem ",
  "pod ",
  "artifactId",
  "implementation",
  "PackageReference",
  ".package(",
  "require",
];

/** Where a documented command installs the product from, if it does so by name. */
export function sourceOf({ words }: DocCommand, isOwn: (name: string) => boolean): Source | undefined {
  const text = [programOf(words[0] ?? ""), ...words.slice(1)].join(" ");
  if (!ANY_INSTALLER.test(text)) return undefined;
  for (const [source, start] of INSTALLERS) {
    const matched = start.exec(text)?.[0];
    if (!matched) continue;
    const names = operandsOf(text.slice(matched.length).split(" "), text.startsWith("winget") ? [] : VALUED)
      .map((name) => name.replace(/^--id=|^(?:npm|jsr):/, ""))
      .filter((name) => !NOT_A_NAME.test(name));
    if (source === "image")
      return names.some((name) => name.includes("/") && isOwnImage(name, isOwn)) ? source : undefined;
    const wanted = /^(?:npx|bunx|pnpx|uvx|go run) /.test(text) ? names.slice(0, 1) : names;
    return wanted.some(isOwn) || (text.startsWith("winget") && isOwn(/--id=(\S+)/.exec(text)?.[1] ?? ""))
      ? source
      : undefined;
  }
  return undefined;
}

/** The docs install the product by its name, from one of the sources. */
export function documentedInstall(project: Project, surface: Surface, sources: Source[]): Fact {
  const isOwn = ownNameTest(project, surface);
  const wanted = new Set<Source | undefined>(sources);
  const installs = (command: DocCommand) => wanted.has(sourceOf(command, isOwn));
  // `npx tool` alone may run a local copy, so a plain install is the better line to cite.
  const best = (command: DocCommand) =>
    Number(/ (?:install|add|i|require|get) /.test(command.text)) - Number(command.isInline);
  const find = (doc: Doc) =>
    doc
      .commandsMatching(MAY_INSTALL)
      .filter(installs)
      .sort((a, b) => best(b) - best(a))
      .map(({ line }) => line);
  return searchDocs(project, { triggers: TRIGGERS, pattern: MAY_INSTALL, find, limit: 1 });
}

export function documentedDependency(project: Project, surface: Surface): Fact {
  const isOwn = ownNameTest(project, surface);
  const namesIt = (text: string) =>
    !/\b(?:git|github|path) ?[=:]/.test(text) && DEPENDENCY_LINES.some((form) => isOwn(form.exec(text)?.[1] ?? ""));
  const find = (doc: Doc) =>
    doc.blocks.flatMap(({ line, lines }) => lines.flatMap((text, index) => (namesIt(text) ? [line + index] : [])));
  return searchDocs(project, { triggers: DEPENDENCY_WORDS, find, limit: 1 });
}
