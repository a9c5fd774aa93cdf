import { fileNameOf, folderOf, joinPath, type Model, memo, wordsOf } from "../kit/index.ts";
import { isCopiedFile, isCopiedFolder } from "./copies.ts";
import { filesIn, filesUnder } from "./tree.ts";

export type Role = "product" | "test" | "docs" | "example" | "script" | "vendored" | "generated";

type Rules = [RegExp, Role][];

const oneOf = (names: string) => new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`, "i");

/** Folder names that mean the same at any depth. */
const ANY_FOLDER: Rules = [
  [
    oneOf(`_?vendor vendors _?vendored(?:[-_]libs?)? third[-_]?party 3rd[-_]?party node_modules bower_components
      site-packages flow-typed \\.?venv \\.yarn`),
    "vendored",
  ],
  [
    oneOf(
      "dist (?:client|browser|web|ui|esm|umd|cjs)[-_]dist dist[-_](?:client|browser|web|esm|umd|cjs|types) _{0,2}generated_{0,2} \\.next \\.nuxt \\.svelte-kit",
    ),
    "generated",
  ],
  [
    oneOf(`tests? __tests?__ __mocks__ __fixtures__ __snapshots__ __testfixtures__ test[-_]?data fixtures? mocks? e2e
      test[-_]?(?:utils?|helpers?|support|suite|cases|lib) unit[-_]?tests? autotests? step_definitions benches benchmarks fuzz(?:ers?|ing)?`),
    "test",
  ],
  [oneOf("_?examples __stories__ \\.storybook"), "example"],
  [/^\.(?!server$|client$|well-known$)/, "script"],
];

/** Folder names that mean something beside a source tree, and are ordinary modules inside one. */
const OUTER_FOLDER: Rules = [
  [oneOf("Pods Carthage Godeps"), "vendored"],
  [oneOf("specs? testing test(?:project|proj|app|site) cypress itests? bench benchmark"), "test"],
  [oneOf("_?example samples? demos? playgrounds?"), "example"],
  [oneOf("_?docs? documentation docs?[-_](?:src|site|source|website) docsite website"), "docs"],
  [oneOf("_?scripts buildSrc build[-_](?:logic|aux|tools|scripts|support) xtask fastlane magefiles"), "script"],
];

/** Folder names that mean something only at the top of the repository or of a package. */
const TOP_FOLDER: Rules = [
  [oneOf("externals? extern deps"), "vendored"],
  [
    oneOf("playwright acceptance integration smoke perf profiling dummy(?:server|app)? t regress regression qa evals?"),
    "test",
  ],
  [oneOf("sandbox showcase tutorials? cookbook snippets starters"), "example"],
  [oneOf("man manual wiki"), "docs"],
  [
    oneOf(`script _?tools tooling hack ci build eng packaging debian snap cmake m4 gradle contrib extras? misc dev devtools
      dev[-_]?scripts dev[-_]tools linters cops maint release rakelib typestubs codegen completions? shell[-_]completions?`),
    "script",
  ],
];
/** At the top these are tooling only when the product is in `src`. */
const BESIDE_SOURCE = oneOf("utils? support tasks gen");

/** By the words of a longer name, as in `Shop.UnitTests`, `shop-examples` and `test-server`. */
const OUTER_FOLDER_WORDS: Rules = [
  [/^(?:tests?|e2e|testing) | (?:tests?|e2e|specs|testing|testkit|bench|benchmarks?|fuzz|fixtures)$/, "test"],
  [/ (?:test|testing) (?:utils?|support|helpers?|common|suite|app|base|fixtures)$/, "test"],
  [/^(?:examples?|samples?|demo) | (?:examples?|samples?|demos?|playground)$|^\w+ \w+ template$/, "example"],
  [/ (?:docs|website|documentation)$/, "docs"],
];

const FILE_NAMES: Rules = [
  [
    /^(?:jquery|bootstrap|modernizr|lodash|underscore|d3|three|leaflet)(?:[-.][\w.-]{1,40})?\.js$|^(?:sqlite3|stb_\w{1,30})\.[ch]$/,
    "vendored",
  ],
  [
    /[.-](?:min|bundle|wasm)\.[cm]?js$|\.pb(?:\.gw)?\.\w{1,5}$|_pb2(?:_grpc)?\.pyi?$|_pb\.(?:js|ts|rb|d\.ts)$|^(?:zz_generated|_ide_helper)|(?:vfsdata|bindata|^statik|^rice-box)\.go$/,
    "generated",
  ],
  [
    /(?:^|[_-])(?:vfsdata|bindata|rice-box|statik)\.go$|(?:_rc|^qrc_\w{1,60})\.py$|^(?:GlobalSuppressions|AssemblyInfo)\.cs$/,
    "generated",
  ],
  [/\.(?:g|designer)\.cs$|[._]generated\.\w{1,5}$|\.gen\.\w{1,5}$|\.(?:g|freezed)\.dart$|^\.pnp\./i, "generated"],
  [/[._-](?:tests?|unittest|test-d|e2e|e2e-spec|cy|bench|benchmark|fuzz|fuzzer|mocks?)\.\w{1,6}$/, "test"],
  [
    /\.spec\.\w{1,4}$|_spec\.(?:rb|lua|cr)$|\.bats$|^(?:test|mock|fuzz)_[^.]{1,100}\.(?:py|rb|go|c|cc|cpp|rs|sh)$/,
    "test",
  ],
  [/^(?:tests?|conftest|testutils?|test-utils|setupTests)\.(?:py|rs|go|c|cc|cpp|[cm]?[jt]sx?)$/, "test"],
  [/^(?:jest|vitest|karma|test)[.-](?:setup|conf)\./, "test"],
  [/\.(?:stories|story)\.\w{1,6}$/, "example"],
  [/\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc|pod|ronn|scd)$|\.[1-8](?:\.in)?$/i, "docs"],
  [/^(?:README|CHANGELOG|CHANGES|NEWS|HISTORY|CONTRIBUTING|LICEN[CS]E|COPYING)(?:\.txt)?$/i, "docs"],
  [
    /\.(?:gradle\.kts|main\.kts|gemspec|rake)$|^Package(?:@[\w.-]{1,20})?\.swift$|^\..{1,60}\.(?:[cm]?[jt]s|php|lua|py|rb)$/,
    "script",
  ],
];

/** File names that are tooling beside a source tree. */
const OUTER_FILE_NAMES: Rules = [
  [
    /\.(?:config|conf|workspace)(?:\.[\w-]{1,30})?\.[cm]?[jt]s$|^(?:gulpfile|gruntfile|dangerfile|webpack|rollup)\./i,
    "script",
  ],
  [
    /^(?:setup|noxfile|fabfile|pavement|dodo|manage|versioneer|ez_setup|hatch_build|pdm_build|conanfile)\.py$/,
    "script",
  ],
  [
    /^(?:build\.(?:rs|zig|[cm]?[jt]s|py)|(?:magefile|mage|tools)\.go|(?:rector|ecs|scoper\.inc)\.php|mix\.exs|cake\.cs)$/,
    "script",
  ],
  [/^(?:release|publish|codegen|esbuild|postinstall|preinstall)\.(?:[cm]?[jt]s|py)$/, "script"],
  [/[a-z]Tests?\.(?:java|kt|cs|swift|php|cpp)$/, "test"],
  [/^(?:bench|benchmark)\.\w{1,4}$/, "test"],
  [/^(?:example|demo|sample)s?(?:[_-]\w{1,40})?\.\w{1,4}$/, "example"],
];

const SOURCE_FOLDER = oneOf("src sources? lib pkg internal app cmd include");
const COMMANDS_FOLDER = /(?:^|\/)(?:cmd|cmds|commands?|subcommands|routes|pages|api)$/i;
/** Below these, folders spell a package name. */
const JVM_SOURCE_SET = /(?:^|\/)src\/(?:main|\w{1,40}Main)$/;
const JVM_TEST_SET =
  /(?:^|\/)src\/(?:it|jmh|(?:integration|e2e|functional)\/(?:java|kotlin|groovy|resources)|test[A-Z\d]\w{0,40}|\w{1,40}Test)$/;
const SWIFT_TEST_TARGET = /(?:^|\/)Sources\/\w{1,60}Tests$/;
const EXAMPLE_SOURCE_SET = /(?:^|\/)src\/[\w-]{0,40}(?:-e|E)xamples$/;
const COPIED_WEB_LIBRARIES = /(?:^|\/)(?:wwwroot|static|public|assets)\/(?:[\w-]{1,40}\/){0,2}libs?$/;
const COPIED_C_LIBRARY = /\/(?:contrib|externals?|extern|deps)\/[^/]{1,100}\/.{1,300}\.[ch](?:pp|xx|c)?$/;
const COPIED_PHP_LIBRARY = /(?:^|\/)libs?\/[^/]{1,100}\/[^/]{1,100}$/;
const PACKAGE_MARKER =
  /^(?:package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|Package\.swift)$/;
const DOCS_SITE_MARKER =
  /^(?:docusaurus\.config\.\w{2,3}|book\.toml|hugo\.(?:toml|yaml)|docfx\.json|mint\.json|antora\.yml)$/;
/** Its folder is what a project generator copies, with the hooks that it runs. */
const SCAFFOLD_MARKER = /^(?:cookiecutter\.json|copier\.ya?ml|cargo-generate\.toml)$/;
const MODULE_MARKERS = ["__init__.py", "main.rs", "lib.rs", "mod.rs"];
const LICENCES = ["LICENSE", "LICENSE.txt", "LICENSE.md", "LICENCE", "License.txt", "COPYING"];
/** A library's headers joined into one. */
const AMALGAMATION = oneOf("single[-_]?(?:include|header) amalgamat(?:ed|ion)");
/** What a project generator copies, as in `template-react` and `templates/react`. */
const PROJECT_TEMPLATE = /(?:^|\/)templates?(?:[-/][^/]{1,100})?$/;
/** The app that a Django library is tried out in. */
const TRIAL_APP = /test|e2e|bench|example|sample|demo|sandbox|playground|showcase/i;
const COMPANIONS_FOLDER = oneOf("contrib extras? integration");
const WORKSPACE_MANIFESTS = ["go.mod", "Cargo.toml", "pom.xml"];
const SITE_FOLDER = oneOf("site www landing homepage marketing blog");

/** What is known on reaching a folder. `namespace` is a source tree whose folder names mean nothing. */
interface Place {
  role: Role;
  zone: "outer" | "source" | "namespace";
}

const roleFrom = (rules: Rules, name: string) => rules.find(([pattern]) => pattern.test(name))?.[1];

/** The role that a file's name alone gives it inside a source tree. */
export function roleInSourceTree(relativePath: string): Role {
  const folders = folderOf(relativePath).split("/");
  const byFolder = folders.map((name) => roleFrom(ANY_FOLDER, name)).find(Boolean);
  return byFolder ?? roleFrom(FILE_NAMES, fileNameOf(relativePath)) ?? "product";
}

/** The roles that names and places give, without reading any file. */
export const conventions: Model<{ ofFile(path: string): Role; ofFolder(folder: string): Role }> = (project) => {
  const packageRoots = new Set<string>();
  const dotnetProjects = new Set<string>();
  const docsSites = new Set<string>();
  const scaffolds = new Set<string>();
  for (const path of project.paths) {
    const name = fileNameOf(path);
    if (PACKAGE_MARKER.test(name)) packageRoots.add(folderOf(path));
    else if (name.endsWith(".csproj")) dotnetProjects.add(folderOf(path));
    else if (DOCS_SITE_MARKER.test(name)) docsSites.add(folderOf(path));
    else if (SCAFFOLD_MARKER.test(name)) scaffolds.add(folderOf(path));
  }

  const places = new Map<string, Place>([["", { role: "product", zone: dotnetProjects.has("") ? "source" : "outer" }]]);
  const placeOf = (folder: string): Place => memo(places, folder, () => enter(placeOf(folderOf(folder)), folder));

  function enter(around: Place, folder: string): Place {
    const name = fileNameOf(folder);
    if (around.role !== "product")
      return /^(?:node_modules|vendor)$/.test(name) ? { ...around, role: "vendored" } : around;
    if (around.zone === "namespace")
      return COPIED_WEB_LIBRARIES.test(folder) ? { ...around, role: "vendored" } : around;
    const isPackage = packageRoots.has(folder) || dotnetProjects.has(folder);
    const role = roleOfFolder(folder, isPackage || around.zone === "outer") ?? "product";
    if (JVM_SOURCE_SET.test(folder) && !isPackage) return { role, zone: "namespace" };
    if (packageRoots.has(folder)) return { role, zone: "outer" };
    const opensSource =
      SOURCE_FOLDER.test(name) ||
      dotnetProjects.has(folder) ||
      MODULE_MARKERS.some((marker) => project.has(`${folder}/${marker}`));
    return { role, zone: opensSource ? "source" : around.zone };
  }

  function roleOfFolder(folder: string, isOuter: boolean): Role | undefined {
    const name = fileNameOf(folder);
    if (!isOuter && name === "test" && COMMANDS_FOLDER.test(folderOf(folder))) return undefined;
    if (JVM_TEST_SET.test(folder) || SWIFT_TEST_TARGET.test(folder)) return "test";
    // Go keeps the test helpers of `store` in `store/storetest`.
    if (name === `${fileNameOf(folderOf(folder))}test`) return "test";
    if (COPIED_WEB_LIBRARIES.test(folder) || isCopiedFolder(project, folder)) return "vendored";
    const isLicensedApart =
      /\/libs?$|^libs$/.test(folderOf(folder)) && LICENCES.some((file) => project.has(`${folder}/${file}`));
    if (isLicensedApart && (!packageRoots.has(folder) || project.has(`${folder}/composer.json`))) return "vendored";
    if (name === "features" && filesUnder(project, folder).some((path) => path.endsWith(".feature"))) return "test";
    if (COPIED_PHP_LIBRARY.test(folder) && project.has(`${folder}/composer.json`)) return "vendored";
    if (name === "bundled" && /(?:^|\/)include\//.test(folder)) return "vendored";
    if (AMALGAMATION.test(name) && filesUnder(project, joinPath(folderOf(folder), "include")).length > 1)
      return "generated";
    if (folder === "subprojects" && project.has("meson.build")) return "vendored";
    if (project.has(`${folder}/site.xml`)) return "docs";
    if (EXAMPLE_SOURCE_SET.test(folder) || scaffolds.has(folder)) return "example";
    if (docsSites.has(folder) || name.endsWith(".docc")) return "docs";
    const role = roleFrom(ANY_FOLDER, name);
    if (role || !isOuter) return role;
    if (isDjangoApp(folder) && !TRIAL_APP.test(name)) return undefined;
    if (SITE_FOLDER.test(name) && (packageRoots.has(folder) || project.has(`${folder}/_config.yml`))) return "docs";
    const parent = folderOf(folder);
    const isTop = parent === "" || packageRoots.has(parent);
    if (isTop && holdsCompanions(folder)) return undefined;
    if (isTop && isTrialSiteOfGem(folder)) return "example";
    if (packageRoots.has(folder) && isProjectTemplate(folder)) return "example";
    if (isTop && BESIDE_SOURCE.test(name) && isOutweighedBySource(folder)) return "script";
    return (
      roleFrom(OUTER_FOLDER, name) ??
      (isTop ? roleFrom(TOP_FOLDER, name) : undefined) ??
      roleFrom(OUTER_FOLDER_WORDS, wordsOf(name))
    );
  }

  /** An app beside its site's `manage.py` is named for its subject, be that a cookbook, a wiki or tools. */
  function isDjangoApp(folder: string): boolean {
    return project.has(`${folder}/apps.py`) && project.has(joinPath(folderOf(folder), "manage.py"));
  }

  /** Several packages of the workspace's own kind, as integrations that are published beside a library. */
  function holdsCompanions(folder: string): boolean {
    return (
      COMPANIONS_FOLDER.test(fileNameOf(folder)) &&
      WORKSPACE_MANIFESTS.some(
        (manifest) =>
          project.has(joinPath(folderOf(folder), manifest)) &&
          filesUnder(project, folder).filter((path) => fileNameOf(path) === manifest).length > 1,
      )
    );
  }

  function isTrialSiteOfGem(folder: string): boolean {
    return (
      project.has(`${folder}/Gemfile`) &&
      !holdsGemspec(folder) &&
      holdsGemspec(folderOf(folder)) &&
      filesIn(project, folder).some((path) => path.endsWith(".ru"))
    );
  }

  function holdsGemspec(folder: string): boolean {
    return filesIn(project, folder).some((path) => path.endsWith(".gemspec"));
  }

  function isProjectTemplate(folder: string): boolean {
    const start = folder.search(PROJECT_TEMPLATE);
    return start >= 0 && packageRoots.has(folder.slice(0, start));
  }

  function isOutweighedBySource(folder: string): boolean {
    return filesUnder(project, joinPath(folderOf(folder), "src")).length > filesUnder(project, folder).length;
  }

  return {
    ofFolder: (folder) => placeOf(folder).role,
    ofFile(path) {
      const folder = folderOf(path);
      const { role, zone } = placeOf(folder);
      if (role !== "product" && role !== "script") return role;
      if (role === "product" && (COPIED_C_LIBRARY.test(path) || isCopiedFile(project, path))) return "vendored";
      const name = fileNameOf(path);
      const byName = roleFrom(FILE_NAMES, name) ?? (zone === "outer" ? roleFrom(OUTER_FILE_NAMES, name) : undefined);
      return /^test\.\w+$/.test(name) && (COMMANDS_FOLDER.test(folder) || /(?:^|\/)scripts$/.test(folder))
        ? role
        : (byName ?? role);
    },
  };
};
