// Validates `ladders/` and compiles it to JSON, so that a scan loads neither a YAML parser nor zod for it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { importSource } from "./import-source.mjs";

export function readValidated(path, schema) {
  const result = schema.safeParse(parse(readFileSync(path, "utf8")));
  if (!result.success) throw new Error(`${path}\n${z.prettifyError(result.error)}`);
  return result.data;
}

async function compileClux() {
  const schemas = await importSource("src/clux/rubric/schema.ts");
  const read = (name, schema) => readValidated(`ladders/clux/${name}`, schema);
  const thresholds = readdirSync("ladders/clux/thresholds")
    .sort()
    .map((file) => read(`thresholds/${file}`, schemas.thresholdsSchema));
  return {
    signals: read("signals.yaml", schemas.signalsSchema),
    scoring: read("scoring.yaml", schemas.scoringSchema),
    thresholds: Object.assign({}, ...thresholds),
    transcriptThresholds: read("transcripts.yaml", schemas.thresholdsSchema),
    unix: read("unix.yaml", schemas.ruleSetSchema),
    prices: read("prices.yaml", schemas.pricesSchema),
  };
}

export async function compileRubric() {
  const { ladderSchema, wordingSchema } = await importSource("src/rubric/schema.ts");
  const index = readValidated("ladders/rubric.yaml", z.object({ version: z.string(), ladders: z.array(z.string()) }));
  const ladders = index.ladders.map((id) => readValidated(`ladders/${id}.yaml`, ladderSchema));
  const wordings = readdirSync("ladders/facts")
    .sort()
    .map((file) => readValidated(`ladders/facts/${file}`, wordingSchema));
  const content = { ladders, facts: Object.assign({}, ...wordings), clux: await compileClux() };
  const hash = createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
  return { version: index.version, hash, ...content };
}
