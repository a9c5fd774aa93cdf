import { clis } from "../commands/clis.ts";
import { readme } from "../docs/files.ts";
import { repositoryName } from "../files/repository-name.ts";
import { familyOf, type Model, memo, type Project, type Surface, squeezed } from "../kit/index.ts";
import { libraries } from "../library/libraries.ts";
import { FAMILY_OF_ECOSYSTEM, type Package, type Program } from "../packages/package.ts";
import { packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";

/** What distributions put around a project's name. */
const PREFIX = /^(?:python3?|py3\d{0,2}|node|ruby|rust|golang|php|lib)[-_]?(?=\w{2})/;
const SUFFIX =
  /[-_.](?:cli|bin|git|app|desktop|server|dev|devel|portable|install|stable|nightly|beta|rs|py|js|go|swift|net|tool|msvc|gnu)$/;
const VERSION_OR_EXTRA = /(?<=.)[@[=<>~^].*/;

const README_TITLE = /^# ([\w.-]{3,40}) ?$/m;
const TITLE_WITHIN = 500;

const NAMED_BY_REPOSITORY = ["native", "swift", "gradle"];

function spellings(written: string): string[] {
  const name = written
    .replace(/(?<=[a-z])App$/, "-app")
    .toLowerCase()
    .replace(VERSION_OR_EXTRA, "")
    .replace(/\/(?:v\d{1,2}|\.\.\.)$/, "");
  const last = name.split(/[/:#]/).at(-1) ?? "";
  const short = last.replace(SUFFIX, "");
  return [name, last, short, short.replace(PREFIX, "")].map(squeezed).filter(Boolean);
}

export function programBehind(project: Project, surface: Surface): Program | undefined {
  const all = project.get(programs);
  return (
    all.find(({ name }) => name === surface.name) ??
    (surface.kind === "cli" ? project.get(clis)[0]?.program : undefined)
  );
}

export function packageBehind(project: Project, surface: Surface): Package | undefined {
  const all = project.get(packages);
  const own = surface.kind === "library" ? undefined : programBehind(project, surface)?.package;
  return (
    own ??
    all.find(({ name }) => name === surface.name) ??
    all.find(
      ({ root, ecosystem }) => root === surface.root && FAMILY_OF_ECOSYSTEM[ecosystem] === familyOf(surface.language),
    ) ??
    all[0]
  );
}

/** The name that heads the README. A clone's folder can be called anything. */
function titleOf(project: Project): string {
  const page = project.get(readme);
  const start = page ? project.text(page)?.slice(0, TITLE_WITHIN) : undefined;
  return README_TITLE.exec(start ?? "")?.[1] ?? "";
}

type NameTest = (name: string) => boolean;

const nameTests: Model<Map<Surface, NameTest>> = () => new Map();

/** Tells whether a package, image or formula is named after the product. */
export function ownNameTest(project: Project, surface: Surface): NameTest {
  return memo(project.get(nameTests), surface, () => nameTestOf(project, surface));
}

function nameTestOf(project: Project, surface: Surface): NameTest {
  const main = packageBehind(project, surface);
  const isLibrary = surface.kind === "library" && !NAMED_BY_REPOSITORY.includes(main?.ecosystem ?? "native");
  const known = isLibrary
    ? [surface.name, ...project.get(libraries).map((library) => library.package.name)]
    : [surface.name, repositoryName(project), project.name, main?.name ?? "", titleOf(project)];
  // `@acme/react` is not `react`.
  const own = new Set(known.flatMap((name) => (name.startsWith("@") ? [squeezed(name)] : spellings(name).slice(0, 3))));
  return (name) => {
    if (name === "") return false;
    if (main?.ecosystem === "go" && name.startsWith(main.name) && main.name.includes("/")) return true;
    // winget and Flatpak put the publisher first.
    const parts = /^[\w-]{1,40}(?:\.[\w-]{1,40}){1,4}$/.test(name) ? name.split(".").slice(1) : [];
    return [name, ...parts].flatMap(spellings).some((spelling) => own.has(spelling));
  };
}

const FRAMEWORKS = ["spring", "django", "flask", "rails", "laravel"];
const MAIN_IMAGE = /^(?:server|app|api|backend|core|web)$/;
const SUPPORTING_IMAGE = /db$|postgres|mysql|redis|nginx|proxy|exporter|docs|test|dev|build|base$/;
const VARIANT = /-(?:slim|alpine|distroless|lite|full|ce|oss|community|standalone|aio|all-in-one|rootless)$/;
const STOCK_IMAGE =
  /^(?:postgres(?:ql)?|mysql|mariadb|redis|mongo(?:db)?|nginx|rabbitmq|memcached|kafka|minio|elasticsearch)$/;
const VARIABLE_WITH_DEFAULT = /\$\{\w{1,60}:?-([^{}]{0,200})\}/g;

export const withoutTag = (image: string) => image.replace(/[:@][^/]{0,200}$/, "");

/** `acme/server` is the product too when it is called acme, and so is `acme/shop` when it is called django-shop. */
export function isOwnImage(reference: string, isOwn: NameTest): boolean {
  const image = withoutTag(reference.replace(VARIABLE_WITH_DEFAULT, "$1"));
  const [name = "", owner] = image.replace(VARIANT, "").split("/").reverse();
  if (STOCK_IMAGE.test(name)) return owner === name && isOwn(name);
  if (owner === undefined) return isOwn(name);
  if (isOwn(owner) && name.startsWith(`${owner}-`) && !SUPPORTING_IMAGE.test(name)) return true;
  return (
    isOwn(name) ||
    (MAIN_IMAGE.test(name) && isOwn(owner)) ||
    FRAMEWORKS.some((framework) => isOwn(`${framework}-${name}`))
  );
}
