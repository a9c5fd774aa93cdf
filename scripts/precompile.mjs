// Bundles the engine as one script, and saves its bytecode for `src/precompiled.ts`.
import { copyFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";
import { importSource } from "./import-source.mjs";

export async function precompileEngine() {
  const { outputFiles } = await build({
    entryPoints: ["src/engine.ts"],
    write: false,
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    packages: "external",
    // Every scan runs the parser's JavaScript, so that is compiled ahead too.
    alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "ownUrl", __dirname: '""' },
    banner: { js: '(function (require, ownUrl) { "use strict"; const module = {};' },
    footer: { js: "return module.exports; })" },
  });
  copyFileSync("node_modules/web-tree-sitter/LICENSE", "dist/web-tree-sitter.LICENSE");
  // As ASCII, which V8 reads faster. Only regular expressions and comments hold anything else.
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync("dist/engine.script.js", outputFiles[0].text.replace(/[\x80-\uffff]/g, escaped));

  const { bytecodeFile, engineScript } = await importSource("src/precompiled.ts");
  const { stopOptimisingWasm, tuneForShortRun } = await importSource("src/v8-flags.ts");
  setFlagsFromString("--no-lazy");
  const script = engineScript();
  setFlagsFromString("--lazy");
  // A second thread may load it after the main thread has changed the flags.
  for (const changeFlags of [() => {}, tuneForShortRun, stopOptimisingWasm]) {
    changeFlags();
    writeFileSync(bytecodeFile(), script.createCachedData());
  }
}
