import { setFlagsFromString } from "node:v8";

let isTuned = false;

/**
 * A scan runs much code for a few seconds, so V8's eager optimising takes more of the second core than it gives
 * back. The command does this, and not `scan()`, which shares its process with the caller.
 */
export function tuneForShortRun(): void {
  if (isTuned) return;
  isTuned = true;
  setFlagsFromString("--no-turbo-inlining");
  // A regular expression is otherwise compiled twice, first for an interpreter. `--no-regexp-tier-up` would do the
  // same, but crashes on those that exist already.
  setFlagsFromString("--regexp-tier-up-ticks=0");
  // Nearly all that a scan makes lives to its end, so looking for garbage often finds none.
  // These let the heap grow further between collections, and start each one later.
  setFlagsFromString("--heap-growing-percent=300");
  setFlagsFromString("--incremental-marking-hard-trigger=100");
  // Later versions have no budget flag, and a middle tier that makes it needless. A young heap that grows at once
  // is collected less often.
  if (process.versions.v8.startsWith("11."))
    for (const flag of ["--interrupt-budget=400000", "--semi-space-growth-factor=16"]) setFlagsFromString(flag);
}

/**
 * Holds for the WebAssembly that is compiled from now on. Optimising the parser itself saves a third of its time,
 * while optimising a large grammar holds up exit for seconds and takes gigabytes.
 */
export function stopOptimisingWasm(): void {
  for (const flag of ["--liftoff-only", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"]) setFlagsFromString(flag);
}
