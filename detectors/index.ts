import { api } from "./api/index.ts";
import { auth } from "./auth/index.ts";
import { ci } from "./ci/index.ts";
import { cli } from "./cli/index.ts";
import { contractDetectors } from "./contracts/index.ts";
import { credentials } from "./credentials/index.ts";
import { data } from "./data/index.ts";
import { desktop } from "./desktop/index.ts";
import { docs } from "./docs/index.ts";
import { events } from "./events/index.ts";
import { extensions } from "./extensions/index.ts";
import type { Detectors } from "./kit/index.ts";
import { library } from "./library/index.ts";
import { releases } from "./releases/index.ts";
import { service } from "./service/index.ts";
import { shipping } from "./shipping/index.ts";
import { size } from "./size/index.ts";
import { productReadable, surfacesCertain, wholeProduct } from "./surfaces/all.ts";
import { cliSurface } from "./surfaces/cli.ts";
import { frontendSurface } from "./surfaces/frontend.ts";
import { librarySurface } from "./surfaces/library.ts";
import { telemetry } from "./telemetry/index.ts";

const subjects: Detectors[] = [
  // One entry per subject folder.
  service,
  telemetry,
  api,
  auth,
  events,
  data,
  contractDetectors,
  extensions,
  cli,
  credentials,
  desktop,
  library,
  docs,
  ci,
  shipping,
  releases,
  size,
  { surfaces: [wholeProduct, cliSurface, librarySurface, frontendSurface], facts: [productReadable, surfacesCertain] },
];

export const builtInDetectors: Required<Detectors> = {
  facts: subjects.flatMap(({ facts = [] }) => facts),
  surfaces: subjects.flatMap(({ surfaces = [] }) => surfaces),
  parsers: [],
};
