// Node takes longer to link the command's two dozen modules than to run them, so they become one file.
import { chmodSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "esbuild";

// `require` gives Node's own modules without the parts that an import would load too.
const HEADER = `import { createRequire } from "node:module";
const ownUrl = import.meta.url, require = createRequire(ownUrl);`;

/** Writes `dist/bin.js`, and gives the entry points that it imports on demand. */
export async function buildFront() {
  const onDemand = {};
  const leaveOutImports = ({ onResolve }) =>
    onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const source = relative("src", resolve(resolveDir, path));
      const name = `on-demand.${source.replace(/\.ts$/, "").replace(/[\\/]/g, ".")}`;
      onDemand[name] = `src/${source}`;
      return { path: `./${name}.js`, external: true };
    });
  await build({
    entryPoints: ["src/bin.ts"],
    outdir: "dist",
    bundle: true,
    format: "iife",
    platform: "node",
    target: "node20.19",
    packages: "external",
    define: { "import.meta.url": "ownUrl" },
    banner: { js: HEADER },
    plugins: [{ name: "on-demand", setup: leaveOutImports }],
  });
  chmodSync("dist/bin.js", 0o755);
  return onDemand;
}
