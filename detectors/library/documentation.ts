import { ciFiles } from "../ci/commands.ts";
import { docOf } from "../docs/doc.ts";
import { readme } from "../docs/files.ts";
import { projectFiles, testSources } from "../files/roles.ts";
import {
  absent,
  type Evidence,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  folderOf,
  joinPath,
  type Project,
  present,
  presentIf,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { linesOf } from "../packages/readers/reader.ts";
import { linesRunning } from "../packages/user-commands.ts";
import { linesImporting } from "./imports-in-docs.ts";
import { libraries } from "./libraries.ts";
import { ofPackage } from "./packaging.ts";

/** A tool that is set up by a file of some name, or by a line in one. */
interface Setup {
  tool: string;
  file: RegExp;
  line?: RegExp;
}

const TASK_FILE =
  /^(?:Makefile|[Jj]ustfile|Taskfile\.ya?ml|tox\.ini|noxfile\.py|pyproject\.toml|setup\.cfg|pytest\.ini|\.readthedocs\.ya?ml|conftest\.py)$/;
const GRADLE_FILE = /\.gradle(?:\.kts)?$|Plugin\.kt$/;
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
/** Some projects write their JSR manifest only when they release. */
const JSR_RELEASE: Setup = { tool: "JSR", file: /./, line: /\b(?:jsr|deno) publish\b(?!.{0,80}--dry-run)/ };

const SCRIPT_FILE =
  /^(?:(?:GNU)?[Mm]akefile(?:\.am)?|Rakefile|Fastfile|[Jj]ustfile|Taskfile\.ya?ml|composer\.json|[\w-]{0,40}doc[\w-]{0,40}\.(?:sh|ps1))$/;
const RUNS_GENERATOR: Setup = {
  tool: "a task",
  file: SCRIPT_FILE,
  line: /^[\s@]{0,12}(?:(?:bundle exec|npx|xcrun|sh) "?)?(?:typedoc|jsdoc|phpdoc|doxygen|jazzy|naturaldocs|yardoc|yard doc|docfx|docc convert|sourcedocs|swift doc)(?: (?![:=])|$)/,
};

const isOurs = (project: Project, path: string) =>
  !/^(?:vendored|example|generated)$/.test(project.get(projectFiles).get(path)?.role ?? "") &&
  !/fixtures?\/|testdata\//i.test(path);

function findSetup(project: Project, setups: Setup[], paths: readonly string[] = project.paths): Fact {
  for (const { tool, file, line } of setups) {
    for (const path of paths.filter((one) => file.test(fileNameOf(one)) && isOurs(project, one))) {
      const number = line ? linesOf(project, path).find(({ text }) => line.test(text))?.number : 1;
      if (number) return present([line ? project.citeLine(path, number) : project.citeLine(path)], tool);
    }
  }
  return absent();
}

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
  const inCi: Setup = {
    tool: "in CI",
    file: /./,
    line: /\b(?:typedoc|pdoc|phpdoc|doxygen|jazzy|yard doc|generate-documentation|docbuild)(?: |$)/,
  };
  const found = firstOf(
    () => findSetup(project, [...(GENERATORS[ecosystem] ?? []), DOXYGEN, RUNS_GENERATOR]),
    () => findSetup(project, ecosystem === "npm" ? [inCi, JSR_RELEASE] : [inCi], project.get(ciFiles)),
  );
  const [setup] = found.evidence;
  return setup && (/\binstall\b/.test(setup.excerpt) || !usesAutodoc(project, setup))
    ? absent("no page or task uses the generator", [setup])
    : found;
});

const DOCTEST_RUNS =
  /--doctest-(?:modules|glob|plus|rst)|--xdoctest|-m doctest|sphinx(?:-build)? .{0,80}-[bM] doctest|make doctest|\bsybil\b|--markdown-docs|deno test.{0,80}--doc\b|yard doctest/i;
const EXAMPLE_RUNNERS: Setup[] = [
  { tool: "doctest", file: TASK_FILE, line: DOCTEST_RUNS },
  {
    tool: "doctest",
    file: /^(?:package|deno)\.json$/,
    line: /"(?:[\w@/-]{0,30}doctest[\w-]{0,20}|docs-ts|@effect\/docgen)":|deno test.{0,80}--doc\b/,
  },
  { tool: "Knit", file: GRADLE_FILE, line: /kotlinx[.-]knit/ },
  { tool: "yard-doctest", file: /^(?:Gemfile|Rakefile)$/, line: /yard.doctest/ },
];
const DOCTEST_IN_TESTS =
  /\bdoctest\.(?:testmod|testfile|DocTestSuite|DocFileSuite)\(|^from (?:pytest_examples|mktestdocs|docs_src\b[\w.]*) import/;
const INCLUDED_DOC = /doc ?= ?include_str!\("([^"\n]{1,200})"/;
const NOT_RUN = /ignore|text|no_run|compile_fail|toml|sh\b|shell|bash|json|ya?ml|console|none|notrust/;

function rustDoctest(project: Project, owner: Package, files: string[]): Evidence[] {
  if (/^doctest ?= ?false/m.test(project.text(owner.manifest) ?? "")) return [];
  const included = files.flatMap((path) => {
    const page = INCLUDED_DOC.exec(project.text(path) ?? "")?.[1];
    return page ? [joinPath(folderOf(path), page)] : [];
  });
  for (const path of [...files, ...included].filter((one) => project.mentions(one, ["```"]))) {
    const lines = (project.text(path) ?? "").split("\n");
    const fences = lines.flatMap((text, index) => (/^\s{0,20}(?:\/\/[/!] ?)?```/.test(text) ? index : []));
    const opening = fences.find((index, order) => order % 2 === 0 && !NOT_RUN.test(lines[index] ?? ""));
    if (opening !== undefined) return [project.citeLine(path, opening + 1)];
  }
  return [];
}

/** `go test` runs an example only when it states its output. */
function goExample(project: Project): Evidence[] {
  const output = /\/\/ (?:Unordered o|O)utput:/;
  const path = project
    .get(testSources)
    .find((one) => project.mentions(one, ["func Example"]) && output.test(project.text(one) ?? ""));
  return path ? [project.citeLine(path, "func Example")] : [];
}

export const testedExamples = ofPackage("library.tested-examples", (project, owner, { files }) => {
  if (owner.ecosystem === "cargo") return presentIf(rustDoctest(project, owner, files), "doctests");
  if (owner.ecosystem === "go") return presentIf(goExample(project), "example tests");
  const tests = () =>
    project
      .get(testSources)
      .filter((path) => project.mentions(path, ["doctest", "pytest_examples", "mktestdocs", "docs_src"]));
  return firstOf(
    () => findSetup(project, EXAMPLE_RUNNERS),
    () => findSetup(project, [{ tool: "doctest", file: /./, line: DOCTEST_RUNS }], project.get(ciFiles)),
    () => findSetup(project, [{ tool: "the tests run them", file: /\.py$/, line: DOCTEST_IN_TESTS }], tests()),
  );
});

/** Whether the README shows importing the library before it shows running the command. */
export const leadsReadme: FactDetector = {
  id: "library.leads-readme",
  detect(project) {
    const owner = project.get(libraries)[0]?.package;
    const page = owner && docOf(project, project.get(readme) ?? joinPath(owner.root, "README.md"));
    if (!page) return absent();
    const [imported] = linesImporting(page, owner);
    const [run = Infinity] = linesRunning(page, project.surface("cli")?.name ?? "").filter((line) =>
      page.blockAt(line),
    );
    return imported !== undefined && imported < run ? present([project.citeLine(page.path, imported)]) : absent();
  },
};
