import { mainLanguageOf } from "../files/languages.ts";
import { productSources, projectFiles } from "../files/roles.ts";
import { bytesOf } from "../files/tree.ts";
import { type Evidence, joinPath, type Project, type Surface, type SurfaceDetector } from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { isNamesake, packages, sourcesOf, withLocalDependencies } from "../packages/packages.ts";

const APP_FRAMEWORK =
  /^(?:next|nuxt|gatsby|astro|react-scripts|@sveltejs\/kit|@angular\/cli|@remix-run\/react|@vue\/cli-service|ember-cli|Microsoft\.AspNetCore\.Components\.WebAssembly)$/;
const DOCS_FRAMEWORK =
  /^(?:@docusaurus\/core|vitepress|vuepress|nextra|@astrojs\/starlight|fumadocs-core|docsify(?:-cli)?)$/;
const VIEW_LIBRARIES = ["react-dom", "preact", "vue", "svelte", "solid-js", "lit", "mithril", "inferno"];
const BUNDLERS = ["vite", "webpack", "rollup", "parcel", "esbuild", "@rsbuild/core", "@rspack/core"];
/** With one of these, the views are shown by a phone, an editor or a browser's extension host. */
const OTHER_HOSTS = `react-native expo @types/chrome webextension-polyfill web-ext wxt plasmo @types/vscode obsidian
  @figma/plugin-typings`.split(/\s+/);
const PAGES = [
  "index.html",
  "public/index.html",
  "src/index.html",
  "app/index.html",
  "src/app.html",
  "web/index.html",
  "wwwroot/index.html",
];
/** Beside a larger product, a small web app is its demo or its site. */
const LEAST_SHARE = 0.3;

function startPage(project: Project, root: string): Evidence | undefined {
  const page = PAGES.map((name) => joinPath(root, name)).find(
    (path) => project.get(projectFiles).get(path)?.role === "product",
  );
  return page && !project.mentions(page, ["docsify"])
    ? project.citeLine(page, /<script|<div id=|<app-root/)
    : undefined;
}

function applicationIn(project: Project, owner: Package): Evidence | undefined {
  const isLibrary = owner.importable && !owner.isPrivate && !owner.isApplication && owner.forRegistry;
  const framework = owner.dependencies.find(({ name }) => APP_FRAMEWORK.test(name));
  // A Blazor application has a `Main`, which runs in the browser.
  const isCommand = owner.commands.length > 0 && !(framework && owner.ecosystem === "dotnet");
  if (isLibrary || isCommand || owner.dependencies.some(({ name }) => DOCS_FRAMEWORK.test(name))) return undefined;
  if (!["npm", "cargo", "dotnet"].includes(owner.ecosystem)) return undefined;
  return startPage(project, owner.root) ?? framework?.evidence ?? bundledViews(project, owner);
}

/** A private root package that bundles a view library is an app, even when its build writes the start page. */
function bundledViews(project: Project, owner: Package): Evidence | undefined {
  const uses = (names: string[]) => owner.dependencies.find(({ name }) => names.includes(name));
  if (owner.root !== "" || !owner.isPrivate || !uses(BUNDLERS) || uses(OTHER_HOSTS)) return undefined;
  const views = uses(VIEW_LIBRARIES);
  return views && !project.surface("cli") && !project.surface("library") ? views.evidence : undefined;
}

export const frontendSurface: SurfaceDetector = {
  kind: "frontend",
  detect(project) {
    if (project.surface("service") || project.surface("desktop")) return undefined;
    const product = project.get(productSources);
    const surfaceOf = (name: string, root: string, files: string[], evidence: Evidence): Surface => ({
      kind: "frontend",
      name,
      root,
      language: mainLanguageOf(project, files),
      files,
      evidence: [evidence],
    });
    for (const owner of project.get(packages)) {
      const evidence = applicationIn(project, owner);
      if (!evidence) continue;
      const parts = withLocalDependencies(project, [owner]).filter((one) => one === owner || !one.forRegistry);
      const files = parts.flatMap((one) => sourcesOf(project, one));
      const isLarge = bytesOf(project, files) >= bytesOf(project, product) * LEAST_SHARE;
      const isProduct = files.length > 0 && (isLarge || isNamesake(project, owner.name.replace(/-app$/, "")));
      if (isProduct) return surfaceOf(owner.name, owner.root, files, evidence);
    }
    const isStatic = project.get(packages).length === 0 && /script$/.test(mainLanguageOf(project, product));
    const page = isStatic ? startPage(project, "") : undefined;
    return page && surfaceOf(project.name, "", product, page);
  },
};
