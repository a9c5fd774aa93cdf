import type { Detectors } from "../kit/index.ts";
import { federation } from "./federation.ts";
import { forPrograms } from "./for-programs.ts";
import { revocable } from "./revoking.ts";
import { scoped } from "./scopes.ts";

export const auth: Detectors = { facts: [forPrograms, revocable, scoped, federation] };
