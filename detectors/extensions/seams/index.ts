import { type Code, codeOf, collectCode, depthOf, type Findings, type Model } from "../../kit/index.ts";
import { discovery } from "../discovery/index.ts";
import { searchedFiles } from "../searched-files.ts";
import { CORE_PARTS, PLUGINS, SWAPPABLE_PARTS, TELLING_PARTS } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { HOOK_LIST_TRIGGERS, HOOK_LOOP, hookListsIn, LIST_TYPE, partListsIn } from "./hook-lists.ts";
import { implementationKeepers } from "./implementations.ts";
import { keptBehaviour } from "./kept.ts";
import { MANAGER_TRIGGERS, MAY_HOLD_MANAGER, managersIn } from "./managers.ts";
import { offeredSeams } from "./offered.ts";
import { registrations } from "./registration.ts";
import { registries } from "./registries.ts";
import { holdsOnlyTypes, type Seam } from "./seam.ts";

/** A large product has dozens, and the likeliest files are searched first. */
const ENOUGH_SEAMS = 20;
/** "Extension" has many senses, and "plugin" one. */
const MOST_TELLING_FIRST = [new Words("plugin"), PLUGINS, CORE_PARTS, SWAPPABLE_PARTS];

const isCore = ({ parts }: Seam) => parts.some((part) => CORE_PARTS.include(part));
const isTelling = ({ parts }: Seam) => parts.some((part) => TELLING_PARTS.include(part));

function rankOf({ node, parts }: Seam): number {
  const kind = MOST_TELLING_FIRST.findIndex((words) => parts.some((part) => words.include(part)));
  const { path } = codeOf(node);
  return (kind === -1 ? MOST_TELLING_FIRST.length : kind) * 100 + (holdsOnlyTypes(path) ? 50 : 0) + depthOf(path);
}

/** The places where the product lets others add behaviour, the likeliest first. */
export const seams: Model<Findings<Seam>> = (project) => {
  const files = project.get(searchedFiles);
  const found = [
    registrations(project, files, ENOUGH_SEAMS),
    collectCode(project, {
      files,
      triggers: MANAGER_TRIGGERS,
      pattern: MAY_HOLD_MANAGER,
      find: managersIn,
      limit: ENOUGH_SEAMS,
    }),
  ];
  const lists = [
    { pattern: HOOK_LOOP, find: (code: Code) => hookListsIn(project, code) },
    { pattern: LIST_TYPE, find: (code: Code) => partListsIn(project, code) },
  ];
  for (const search of lists) {
    if (found.some(({ hits }) => hits.some(isCore)) || project.get(discovery).state === "present") break;
    found.push(collectCode(project, { ...search, files, triggers: HOOK_LIST_TRIGGERS, limit: 1 }));
  }
  if (project.get(discovery).state !== "present" && !found.some(({ hits }) => hits.some(isTelling)))
    found.push(keptBehaviour(project, files));
  const inCode = found.flatMap(({ hits }) => hits);
  const named = [...offeredSeams(project, files, inCode), ...inCode].sort((a, b) => rankOf(a) - rankOf(b));
  const unnamed = named.length > 0 ? [] : registries(project, files);
  return {
    hits: named.length + unnamed.length > 0 ? [...named, ...unnamed] : implementationKeepers(project, files),
    gap: found.find(({ gap }) => gap)?.gap,
  };
};
