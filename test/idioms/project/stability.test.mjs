import {
  c,
  csharp,
  go,
  JAVA,
  java,
  KOTLIN,
  kotlin,
  met,
  NODE,
  node,
  PHP,
  PYTHON,
  php,
  python,
  RUBY,
  RUST,
  ruby,
  rung,
  rust,
  SWIFT,
  swift,
  tagged,
  unknown,
  unmet,
} from "../support-cli.mjs";

const tool = go("");
const changelog = (entry) => [
  tool,
  { "CHANGELOG.md": `# Changelog\n\n## 2.0.0\n\n${entry}\n\n## 1.0.0\n\n- First release\n` },
];

rung("stability.all.1", [
  met(
    "Keep a Changelog",
    [tool, { "CHANGELOG.md": "## [Unreleased]\n\n## [1.1.0] - 2024-02-01\n- b\n\n## [1.0.0] - 2024-01-01\n- a\n" }],
    "CHANGELOG.md",
  ),
  met(
    "GNU's NEWS",
    [
      tool,
      {
        NEWS: "* Noteworthy changes in release 1.1 (2024-02-01) [stable]\n\n  b\n\n* Noteworthy changes in release 1.0 (2024-01-01) [stable]\n\n  a\n",
      },
    ],
    "NEWS",
  ),
  met(
    "underlined versions",
    [tool, { "CHANGES.rst": "Version 1.1\n-----------\n\n- b\n\nVersion 1.0\n-----------\n\n- a\n" }],
    "CHANGES.rst",
  ),
  met(
    "RDoc's History",
    [tool, { "History.rdoc": "=== 1.1.0 / 2024-02-01\n\n* b\n\n=== 1.0.0 / 2024-01-01\n\n* a\n" }],
    "History.rdoc",
  ),
  met(
    "a page for each release",
    [tool, { "docs/releases/1.0.0.md": "# 1.0.0\n\n- a\n", "docs/releases/1.1.0.md": "# 1.1.0\n\n- b\n" }],
    ["docs/releases/1.0.0.md", "docs/releases/1.1.0.md"],
  ),
  tagged(["nightly", "latest"], unmet("tags that are no versions", tool)),
  tagged(
    ["v1.0.0"],
    unmet("a dependency's changelog", [
      tool,
      { "vendor/example.org/lib/CHANGELOG.md": "## 1.1.0\n- b\n\n## 1.0.0\n- a\n" },
    ]),
  ),
  unknown("neither history nor a changelog", tool),
]);

rung("stability.all.2", [
  met(
    "a changelog in YAML",
    [
      tool,
      {
        "CHANGELOG.yaml": "2.0.0:\n  breaking changes:\n    - Dropped the old format\n1.0.0:\n  new:\n    - Sorting\n",
      },
    ],
    "CHANGELOG.yaml",
  ),
  met("a sentence about the release", changelog("- Sorts by name. This is a small breaking change."), "CHANGELOG.md"),
  met("a kind of break", changelog("- The new types are source-incompatible for callers."), "CHANGELOG.md"),
  unmet("a dependency's breaking change", changelog("- Adapt the manifest after breaking change in the linker")),
  met("Sphinx's rubric", changelog(".. rubric:: Removed APIs\n\n* The old sorter"), "CHANGELOG.md"),
  unmet("a rubric of features", changelog(".. rubric:: New features\n\n* Sorts removed files too")),
  unmet("a feature that is named so", changelog("- add breaking-changes section to the report")),
  met(
    "a version history",
    [tool, { "VERSION_HISTORY.md": "## 2.0.0\n\n- **Breaking:** drops --old\n\n## 1.0.0\n\n- First release\n" }],
    "VERSION_HISTORY.md",
  ),
  met(
    "a folder of relnotes",
    [tool, { "docs/relnotes/v2.0.0.md": "# 2.0.0\n\n## Removed\n\n- The --old option\n" }],
    "docs/relnotes/v2.0.0.md",
  ),
  met("release-please's heading", changelog("### ⚠ BREAKING CHANGES\n\n* drop --old"), "CHANGELOG.md"),
  met("a Removed section", changelog("### Removed\n\n- The --old option"), "CHANGELOG.md"),
  met("git-cliff's label", changelog("- *(cli)* [**breaking**] Drop --old"), "CHANGELOG.md"),
  met("a BC break", changelog("* [BC BREAK] Drop --old"), "CHANGELOG.md"),
  met("backwards incompatible", changelog("* **Backwards incompatible:** --old is gone"), "CHANGELOG.md"),
  unmet("a wrapped sentence", changelog("- Fix a crash when the last file of a folder is\n  removed.")),
  unmet("line breaking", changelog("- Fix line breaking in long names")),
  unmet("a comparison", changelog("- It might feel like a breaking change, but it is a fix")),
  unmet("a promise of none", changelog("- No breaking changes in this release")),
  unmet("a fix that says removed", changelog("- Fix a crash when a file is removed")),
  unmet("a pointer to a website", [
    tool,
    { "CHANGELOG.md": "See https://example.org/releases for breaking changes.\n" },
  ]),
]);

rung("stability.all.3", [
  met("a warning in the active voice", node('console.warn("tool deprecates the v1 list format");'), NODE),
  met("a notice in a table", node('use({ notice: "`legacy` is deprecated and may be removed" });'), NODE),
  met(
    "a promise of removal in a formatted message",
    python('notes.append("For [%s], syslog is set but this is deprecated and will be removed." % args.name)'),
    PYTHON,
  ),
  unmet("such a promise about anything", python('notes.append("%s is deprecated and will be removed" % args.name)')),
  met(
    "a deprecated value of an option",
    node('const note = options.name ? "--source static is deprecated. Use --type json." : "";\nuse(note);'),
    NODE,
  ),
  met("a helper that names the command", python('deprecated_cmd("-ls", "--list or --ls")'), PYTHON),
  unmet("a table of texts to look for", node('use({ pattern: "is deprecated" });')),
  met(
    "Go's Deprecated paragraph",
    [tool, { "sorting/sort.go": "package sorting\n\n// Old sorts.\n//\n// Deprecated: use New.\nfunc Old() {}\n" }],
    "sorting/sort.go",
  ),
  met("#[deprecated]", rust("", "", '#[deprecated(since = "1.1.0")]\npub fn old() {}'), RUST),
  met("a DeprecationWarning", python('if args.name:\n    warnings.warn("use --user", DeprecationWarning)'), PYTHON),
  met("process.emitWarning", node('if (options.name) process.emitWarning("use --user", "DeprecationWarning");'), NODE),
  met("a Ruby warning", ruby('warn "[DEPRECATION] --name is deprecated; use --user" if options[:name]'), RUBY),
  met("E_USER_DEPRECATED", php("@trigger_error('Use --user', E_USER_DEPRECATED);\nreturn 0;"), PHP),
  met("Kotlin's @Deprecated", kotlin("", '@Deprecated("Use sort")\nfun order() {}'), KOTLIN),
  met(
    "[Obsolete]",
    [csharp(""), { "Sorter.cs": 'public class Sorter { [Obsolete("Use Sort")] public void Order() {} }' }],
    "Sorter.cs",
  ),
  met(
    "@available(*, deprecated)",
    swift("", '@available(*, deprecated, renamed: "sort")\npublic func order() {}'),
    SWIFT,
  ),
  met("a GCC attribute", [c(""), { "sort.h": "int order(void) __attribute__((deprecated));\n" }], "sort.h"),
  met("a Javadoc tag", java("", "/** @deprecated use sort */\npublic void order() {}"), JAVA),
  met(
    "Gem::Deprecate",
    [
      ruby('require "tool"'),
      {
        "lib/tool.rb":
          "class Tool\n  extend Gem::Deprecate\n  def order; end\n  deprecate :order, :sort, 2026, 1\nend\n",
      },
    ],
    "lib/tool.rb",
  ),
  met(
    "util.deprecate",
    node('import { deprecate } from "node:util";\nconst order = deprecate(sort, "order() is going away, use sort()");'),
    NODE,
  ),
  unmet("silencing others' warnings", python('warnings.filterwarnings("ignore", category=DeprecationWarning)')),
  unmet("#[allow(deprecated)]", rust("", "", "#[allow(deprecated)]\nfn home() { std::env::home_dir(); }")),
  unmet("@SuppressWarnings", java("", '@SuppressWarnings("deprecation") void old() {}')),
  unmet(
    "a helper that nothing calls",
    python("", "", "def deprecated(message):\n    warnings.warn(message, DeprecationWarning)"),
  ),
  unmet(
    "it reports others' deprecations",
    node("for (const found of lookUp()) if (found.deprecated) console.log(found.name);"),
  ),
  unmet("a comment about another library", go("// ioutil is deprecated, so this uses os.\nos.ReadFile(*name)")),
]);
