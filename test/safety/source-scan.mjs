import { cacheFor } from "../../src/cache/cache.ts";
import { scanAfresh } from "../../src/engine.ts";
import { openRepository } from "../../src/repository/open.ts";

const OPTIONS = { cache: false, threads: false };

/** `scan` runs the built engine, which a test's mocks and lowered limits don't reach. */
export const scanFromSource = (folder) => scanAfresh(folder, openRepository(folder), cacheFor(OPTIONS), OPTIONS);
