// Compiling the detectors takes longer than many a scan, so the build saves V8's bytecode of `engine.ts`.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { builtFile } from "./package-files.ts";

type Engine = typeof import("./engine.ts");

const SOURCE = "engine.script.js";

/** Bytecode holds for one version of V8 under one set of flags. Without its file the source is compiled as usual. */
export const bytecodeFile = (): string => builtFile(`engine.${cachedDataVersionTag()}.bytecode`);

export function engineScript(cachedData?: Buffer): Script {
  return new Script(readFileSync(builtFile(SOURCE), "latin1"), { filename: builtFile(SOURCE), cachedData });
}

let engine: Engine | undefined;

/** `beforeStart` is the last moment at which V8's flags can be set for the detectors' regular expressions. */
export function precompiledEngine(beforeStart?: () => void): Engine {
  if (engine) return engine;
  const url = pathToFileURL(builtFile(SOURCE)).href;
  const script = engineScript(existsSync(bytecodeFile()) ? readFileSync(bytecodeFile()) : undefined);
  beforeStart?.();
  engine = script.runInThisContext()(createRequire(url), url) as Engine;
  return engine;
}
