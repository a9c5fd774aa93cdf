import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Imports one of our TypeScript modules into a build script, which Node 20 can't do by itself. */
export async function importSource(path) {
  const outfile = resolve(`dist/.${process.pid}-${path.replaceAll("/", "-")}.mjs`);
  await build({ entryPoints: [path], outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
  try {
    return await import(pathToFileURL(outfile));
  } finally {
    rmSync(outfile);
  }
}
