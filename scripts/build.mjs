import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import glob from "fast-glob";
import { copyGrammars } from "./grammars.mjs";
import { importSource } from "./import-source.mjs";
import { precompile } from "./precompile.mjs";
import { compileRubric } from "./rubric.mjs";

const entryPoints = {
  index: "src/index.ts",
  isolated: "src/batch/isolated.ts",
  plugin: "src/plugin.ts",
};

function hashOf(...patterns) {
  const hash = createHash("sha256");
  for (const path of glob.sync(patterns).sort()) hash.update(path).update(readFileSync(path));
  return hash.digest("hex").slice(0, 16);
}

copyGrammars("dist/grammars");
if (!existsSync("dist/o200k_base.bin")) {
  const { default: tokens } = await import("gpt-tokenizer/bpeRanks/o200k_base");
  const { packVocabulary } = await importSource("src/tokens/vocabulary.ts");
  writeFileSync("dist/o200k_base.bin", packVocabulary(tokens.map((token) => Buffer.from(token))));
  copyFileSync("node_modules/gpt-tokenizer/LICENSE", "dist/o200k_base.LICENSE");
}
writeFileSync("dist/rubric.json", JSON.stringify(await compileRubric()));
writeFileSync(
  "dist/build.json",
  JSON.stringify({
    version: JSON.parse(readFileSync("package.json", "utf8")).version,
    scannerHash: hashOf("{src,detectors,grammars,ladders}/**", "scripts/grammars.mjs", "package.json"),
    extractorHash: hashOf("{src/syntax,grammars}/**", "scripts/grammars.mjs"),
  }),
);

for (const name of readdirSync("dist")) if (/\.(?:c?js|bytecode)$/.test(name)) rmSync(`dist/${name}`);
await build({
  entryPoints: { ...entryPoints, ...(await precompile()) },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
});
