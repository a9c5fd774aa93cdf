import { searchDocs } from "../docs/search.ts";
import type { Fact, Project, Surface } from "../kit/index.ts";
import { ownNameTest } from "./names.ts";

const STORE_PAGE =
  /(?:flathub\.org\/(?:\w{2}\/)?apps\/(?:details\/)?|snapcraft\.io\/|formulae\.brew\.sh\/(?:cask|formula)\/|chocolatey\.org\/packages\/|aur\.archlinux\.org\/packages\/|repology\.org\/project\/)([\w.-]{1,80})/g;

/** The docs link the product's own page at a package manager. */
export function linkedStorePage(project: Project, surface: Surface): Fact {
  const isOwn = ownNameTest(project, surface);
  const linksToIt = (line = "") => [...line.matchAll(STORE_PAGE)].some(([, name = ""]) => isOwn(name));
  return searchDocs(project, {
    triggers: ["flathub", "snapcraft", "brew.sh", "chocolatey", "archlinux", "repology"],
    find: (doc) => doc.linesMatching(STORE_PAGE).filter((line) => linksToIt(doc.lines[line - 1])),
  });
}
