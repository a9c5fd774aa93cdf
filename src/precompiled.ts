// Compiling the scanner takes longer than many a scan, so the build makes a few scripts of it and saves their bytecode.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { builtFile } from "./package-files.ts";
import { memo } from "./project/memo.ts";

/** `scripts/precompile.mjs` says which module each is made of. */
export type ScriptName = "command" | "engine" | "edit-reader" | "tree-sitter" | "yaml";

const sourceFile = (name: ScriptName) => builtFile(`${name}.script.js`);

/** Bytecode holds for one version of V8 under one set of flags. Without its file the source is compiled as usual. */
export const bytecodeFile = (name: ScriptName): string => builtFile(`${name}.${cachedDataVersionTag()}.bytecode`);

export function scriptOf(name: ScriptName, cachedData?: Buffer): Script {
  return new Script(readFileSync(sourceFile(name), "latin1"), { filename: sourceFile(name), cachedData });
}

const started = new Map<ScriptName, unknown>();

/** A script's exports. `beforeStart` is the last moment at which V8's flags can be set for its regular expressions. */
export function precompiled<Exports>(name: ScriptName, beforeStart?: () => void): Exports {
  return memo(started, name, () => {
    const url = pathToFileURL(sourceFile(name)).href;
    const script = scriptOf(name, existsSync(bytecodeFile(name)) ? readFileSync(bytecodeFile(name)) : undefined);
    beforeStart?.();
    return script.runInThisContext()(createRequire(url), url, (module: string) => import(module));
  }) as Exports;
}
