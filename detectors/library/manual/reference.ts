import { ciFiles } from "../../ci/commands.ts";
import { absent, type Evidence, firstOf, type Project, present } from "../../kit/index.ts";
import { ofPackage } from "../packaging.ts";
import { findSetup, GRADLE_FILE, isOurs, type Setup, TASK_FILE } from "./setups.ts";

const SPHINX_EXTENSION = /sphinx\.ext\.auto(?:doc|summary)|autoapi\.extension|["']autodoc2["']/;
const SITE_PLUGIN: Setup = {
  tool: "TypeDoc",
  file: /^(?:docusaurus|astro)\.config\.[cm]?[jt]s$/,
  line: /^(?!\s{0,20}\/\/).{0,120}["'][\w@/-]{0,40}(?:plugin|starlight)-typedoc[\w-]{0,20}["']/,
};

const GENERATORS: Record<string, Setup[]> = {
  python: [
    { tool: "Sphinx autodoc", file: /^conf\.py$/, line: SPHINX_EXTENSION },
    { tool: "mkdocstrings", file: /^(?:mkdocs[\w.-]*\.ya?ml|zensical\.toml)$/, line: /mkdocstrings|mkautodoc|mkapi/ },
    { tool: "pdoc", file: TASK_FILE, line: /\b(?:pdoc3?|pydoctor|quartodoc|pydoc-markdown) / },
    SITE_PLUGIN,
  ],
  npm: [
    { tool: "TypeDoc", file: /^typedoc(?:\.config)?\.(?:jsonc?|[cm]?js)$/ },
    { tool: "JSDoc", file: /^\.?jsdoc(?:rc|\.conf(?:ig)?)?\.(?:json|js)$/ },
    {
      tool: "a generator",
      file: /^package\.json$/,
      line: /"(?:typedoc|[\w-]{1,20}-typedoc|@microsoft\/api-documenter|@compodoc\/compodoc)":|[" ](?:typedoc|jsdoc2md|jsdoc|documentation build) |: "typedoc"/,
    },
    { tool: "JSR", file: /^(?:jsr|deno)\.jsonc?$/, line: /"exports"/ },
    SITE_PLUGIN,
  ],
  maven: [{ tool: "Javadoc", file: /^pom\.xml$/, line: /(?:maven-javadoc|dokka-maven)-plugin/ }],
  gradle: [
    {
      tool: "Javadoc or Dokka",
      file: GRADLE_FILE,
      line: /[dD]okka|withJavadocJar|[jJ]avadocJar|\bjavadoc(?: ?\{|\.(?:options|destinationDir))|[<(]Javadoc[>)]|type: ?Javadoc/,
    },
  ],
  dotnet: [
    { tool: "DocFX", file: /^docfx\.json$/, line: /"metadata"/ },
    { tool: "Sandcastle", file: /\.shfbproj$/ },
  ],
  swift: [
    { tool: "DocC", file: /^Package(?:@.+)?\.swift$/, line: /swift-docc-plugin/ },
    { tool: "DocC", file: /^\.spi\.yml$/, line: /documentation_targets/ },
    { tool: "Jazzy", file: /^\.jazzy\.(?:ya?ml|json)$/ },
  ],
  ruby: [
    { tool: "YARD", file: /^\.yardopts$/ },
    { tool: "RDoc", file: /^\.rdoc_options$/ },
    { tool: "YARD or RDoc", file: /^Rakefile$|\.rake$/, line: /YARD::Rake|RDoc::Task|Rake::RDocTask|\byardoc\b/ },
  ],
  composer: [
    { tool: "phpDocumentor", file: /^(?:phpdoc(?:\.dist)?\.xml(?:\.dist)?|doctum[\w.-]*\.php|apigen\.neon)$/ },
  ],
  native: [
    { tool: "Doxygen", file: /^CMakeLists\.txt$/, line: /doxygen_add_docs/ },
    { tool: "gtk-doc", file: /^meson\.build$/, line: /gnome\.gtkdoc|gi-docgen/ },
    { tool: "mkdocstrings", file: /^mkdocs\.ya?ml$/, line: /mkdocstrings|mkdoxy/ },
  ],
};
const DOXYGEN: Setup = { tool: "Doxygen", file: /^Doxyfile|\.doxy(?:file|gen)?(?:\.in)?$|^doxygen\.(?:conf|cfg)/i };
const RUN_IN_CI: Setup = {
  tool: "in CI",
  file: /./,
  line: /\b(?:typedoc|pdoc|phpdoc|doxygen|jazzy|yard doc|generate-documentation|docbuild)(?: |$)/,
};
/** Some projects write their JSR manifest only when they release. */
const JSR_RELEASE: Setup = { tool: "JSR", file: /./, line: /\b(?:jsr|deno) publish\b(?!.{0,80}--dry-run)/ };

const SCRIPT_FILE =
  /^(?:(?:GNU)?[Mm]akefile(?:\.am)?|Rakefile|Fastfile|[Jj]ustfile|Taskfile\.ya?ml|composer\.json|[\w-]{0,40}doc[\w-]{0,40}\.(?:sh|ps1))$/;
const RUNS_GENERATOR: Setup = {
  tool: "a task",
  file: SCRIPT_FILE,
  line: /^[\s@]{0,12}(?:(?:bundle exec|npx|xcrun|sh) "?)?(?:typedoc|jsdoc|phpdoc|doxygen|jazzy|naturaldocs|yardoc|yard doc|docfx|docc convert|sourcedocs|swift doc)(?: (?![:=])|$)/,
};

/** Sphinx's quickstart turns autodoc on, so it counts only when a page uses it. */
function usesAutodoc(project: Project, { path, excerpt }: Evidence): boolean {
  if (!excerpt.includes("sphinx.ext.auto") || project.mentions(path, ["apidoc", "autoapi"])) return true;
  const directives = ["automodule", "autoclass", "autofunction", "autosummary", "sphinx-apidoc"];
  return project.paths.some(
    (page) => /\.(?:rst|md|txt)$|Makefile$|tox\.ini$/.test(page) && project.mentions(page, directives),
  );
}

export const reference = ofPackage("library.reference", (project, owner) => {
  const { ecosystem, installable, name } = owner;
  if (installable && ecosystem === "go" && name.split("/")[0]?.includes("."))
    return present([installable], "pkg.go.dev");
  if (installable && ecosystem === "cargo" && !owner.isPrivate) return present([installable], "docs.rs");
  const catalog =
    ecosystem === "swift" ? project.paths.find((path) => path.includes(".docc/") && isOurs(project, path)) : undefined;
  if (catalog) return present([project.citeLine(catalog)], "DocC");
  const found = firstOf(
    () => findSetup(project, [...(GENERATORS[ecosystem] ?? []), DOXYGEN, RUNS_GENERATOR]),
    () => findSetup(project, ecosystem === "npm" ? [RUN_IN_CI, JSR_RELEASE] : [RUN_IN_CI], project.get(ciFiles)),
  );
  const [setup] = found.evidence;
  return setup && (/\binstall\b/.test(setup.excerpt) || !usesAutodoc(project, setup))
    ? absent("no page or task uses the generator", [setup])
    : found;
});
