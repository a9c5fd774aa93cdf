import { scanAfresh } from "../../src/engine.ts";
import { openRepository } from "../../src/repository/open.ts";

/** `scan` runs the built engine, which a test's mocks and lowered limits don't reach. */
export const scanFromSource = (folder) => scanAfresh(folder, openRepository(folder), { cache: false });
