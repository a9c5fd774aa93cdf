import { clis } from "../commands/clis.ts";
import { fileNameOf, type Project, type Surface } from "../kit/index.ts";
import type { Package, Program } from "../packages/package.ts";
import { packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";

/** What distributions put around a project's name. */
const PREFIX = /^(?:python3?|py3\d{0,2}|node|ruby|rust|golang|php|lib)[-_]?(?=\w{2})/;
const SUFFIX =
  /[-_.](?:cli|bin|git|app|desktop|server|dev|devel|portable|install|stable|nightly|beta|rs|py|js|go|tool|msvc|gnu)$/;
const VERSION_OR_EXTRA = /(?<=.)[@[=<>~^].*/;

const plain = (name: string) => name.replace(/[^a-z\d]/g, "");

function spellings(written: string): string[] {
  const name = written
    .toLowerCase()
    .replace(VERSION_OR_EXTRA, "")
    .replace(/\/(?:v\d{1,2}|\.\.\.)$/, "");
  const last = name.split(/[/:#]/).at(-1) ?? "";
  const short = last.replace(SUFFIX, "");
  return [name, last, short, short.replace(PREFIX, "")].map(plain).filter(Boolean);
}

export function programOf(project: Project, surface: Surface): Program | undefined {
  const all = project.get(programs);
  return (
    all.find(({ name }) => name === surface.name) ??
    (surface.kind === "cli" ? project.get(clis)[0]?.program : undefined)
  );
}

export function packageOf(project: Project, surface: Surface): Package | undefined {
  const all = project.get(packages);
  const own = surface.kind === "library" ? undefined : programOf(project, surface)?.package;
  return (
    own ?? all.find(({ name }) => name === surface.name) ?? all.find(({ root }) => root === surface.root) ?? all[0]
  );
}

/** Tells whether a package, image or formula is named after the product. */
export function ownNameTest(project: Project, surface: Surface): (name: string) => boolean {
  const main = packageOf(project, surface);
  const siblings = surface.kind === "library" ? project.get(packages).filter(({ isPrivate }) => !isPrivate) : [];
  const known = [surface.name, fileNameOf(project.name), main?.name ?? "", ...siblings.map(({ name }) => name)];
  // `@acme/react` is not `react`.
  const own = new Set(
    known.flatMap((name) => (name.startsWith("@") ? [plain(name.toLowerCase())] : spellings(name).slice(0, 3))),
  );
  return (name) => {
    if (main?.ecosystem === "go" && name.startsWith(main.name) && main.name.includes("/")) return true;
    // winget and Flatpak put the publisher first.
    const parts = /^[\w-]{1,40}(?:\.[\w-]{1,40}){1,4}$/.test(name) ? name.split(".").slice(1) : [];
    return [name, ...parts].flatMap(spellings).some((spelling) => own.has(spelling));
  };
}
