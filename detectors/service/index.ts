import type { Detectors } from "../kit/index.ts";
import { serviceSurface } from "../surfaces/service.ts";
import { contract, contractCoverage } from "./contract.ts";
import { routesForPrograms } from "./for-programs.ts";
import { secondWayIn } from "./second-way.ts";
import { versionedApi } from "./versioning.ts";

export const service: Detectors = {
  surfaces: [serviceSurface],
  facts: [routesForPrograms, contract, contractCoverage, secondWayIn, versionedApi],
};
