import type { Detectors } from "../kit/index.ts";
import { commandInstallable, entryPoint, standaloneBinary } from "./command.ts";
import { composition } from "./composition.ts";
import { containerImage } from "./containers.ts";
import { environmentConfig } from "./environment.ts";
import { installer, unattendedInstall } from "./installer.ts";
import { pinned } from "./pinned.ts";
import { published } from "./published.ts";

export const shipping: Detectors = {
  facts: [
    entryPoint,
    commandInstallable,
    standaloneBinary,
    published,
    containerImage,
    composition,
    environmentConfig,
    installer,
    unattendedInstall,
    pinned,
  ],
};
