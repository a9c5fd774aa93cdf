// Node takes longer to link and compile the scanner's modules than to run them. So what every scan needs is bundled
// into a few scripts, with their bytecode, which `src/precompiled.ts` starts.
import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";
import { importSource } from "./import-source.mjs";
import { synchronousTreeSitter } from "./tree-sitter.mjs";

const BUNDLE = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  packages: "external",
  define: { "import.meta.url": "ownUrl", __dirname: '""' },
};
/** Nearly every scan runs these, so they are compiled ahead too. */
const BUNDLED_LIBRARIES = ["commander", "web-tree-sitter", "yaml"];
const SCRIPTS = {
  command: "src/cli/program.ts",
  engine: "src/engine.ts",
  "edit-reader": "src/side-thread/edits.ts",
  "tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs",
  yaml: "./node_modules/yaml/dist/index.js",
};

/** Writes the scripts and what starts them. Gives the entry points that the command imports on demand. */
export async function precompile() {
  const onDemand = {};
  for (const [name, entry] of Object.entries(SCRIPTS)) {
    const source = name === "command" ? await commandScript(entry, onDemand) : await wholeScript(entry);
    writeFileSync(`dist/${name}.script.js`, asAscii(source));
  }
  for (const name of BUNDLED_LIBRARIES) copyFileSync(`node_modules/${name}/LICENSE`, `dist/${name}.LICENSE`);
  await buildStarters();
  await saveBytecode();
  return onDemand;
}

async function script(entry, options) {
  const { outputFiles } = await build({
    ...BUNDLE,
    entryPoints: [entry],
    write: false,
    format: "cjs",
    alias: { commander: "./node_modules/commander/index.js" },
    banner: {
      js: '(function (require, ownUrl, importModule) { "use strict"; const module = { exports: {} }, { exports } = module;',
    },
    footer: { js: "return module.exports; })" },
    ...options,
  });
  return outputFiles[0].text;
}

const wholeScript = (entry) =>
  script(entry, { supported: { "dynamic-import": false }, plugins: [synchronousTreeSitter] });

/** Leaves out what it imports on demand, and adds that to `onDemand`. */
async function commandScript(entry, onDemand) {
  const setup = ({ onResolve }) =>
    onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const source = relative("src", resolve(resolveDir, path));
      const name = `on-demand.${source.replace(/\.ts$/, "").replace(/[\\/]/g, ".")}`;
      onDemand[name] = `src/${source}`;
      return { path: `./${name}.js`, external: true };
    });
  // A script has no `import` of its own.
  return (await script(entry, { plugins: [{ name: "on-demand", setup }] })).replace(/\bimport\(/g, "importModule(");
}

/** V8 reads it faster. Only regular expressions and comments hold anything else. */
function asAscii(source) {
  return source.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** `require` gives Node's own modules without the parts that an import would load too. */
async function buildStarters() {
  const inModule = `import { createRequire } from "node:module";
const ownUrl = import.meta.url, require = createRequire(ownUrl);`;
  const inCommonJs = 'const ownUrl = require("node:url").pathToFileURL(__filename).href;';
  const starters = [
    ["src/bin.ts", "dist/bin.js", inModule],
    // The installed command, which spares Node its loader of ES modules.
    ["src/bin.ts", "dist/bin.cjs", inCommonJs],
    ["src/side-thread/entry.ts", "dist/side-thread.cjs", inCommonJs],
  ];
  for (const [entry, outfile, js] of starters)
    await build({ ...BUNDLE, entryPoints: [entry], outfile, format: "iife", banner: { js } });
  for (const name of ["bin.js", "bin.cjs"]) chmodSync(`dist/${name}`, 0o755);
}

async function saveBytecode() {
  const { bytecodeFile, scriptOf } = await importSource("src/precompiled.ts");
  const { stopOptimisingWasm, tuneForShortRun } = await importSource("src/v8-flags.ts");
  setFlagsFromString("--no-lazy");
  const scripts = Object.keys(SCRIPTS).map((name) => [name, scriptOf(name)]);
  setFlagsFromString("--lazy");
  // A second thread may load one after the main thread has changed the flags.
  for (const changeFlags of [() => {}, tuneForShortRun, stopOptimisingWasm]) {
    changeFlags();
    for (const [name, compiled] of scripts) writeFileSync(bytecodeFile(name), compiled.createCachedData());
  }
}
