import { createRequire } from "node:module";

/** Matches paths against globs. A glob that names a folder covers what is in it. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const picomatch: typeof import("picomatch") = createRequire(import.meta.url)("picomatch");
  const patterns = globs.filter(Boolean).flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  return picomatch(patterns, { dot: true, noextglob: true });
}
