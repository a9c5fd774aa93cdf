import {
  absent,
  type Fact,
  type FactDetector,
  measured,
  type Project,
  present,
  type Surface,
  unknown,
  unreadFile,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { packages } from "../packages/packages.ts";
import { libraries } from "./libraries.ts";

/** A fact about the main library's package, unknown when its manifest could not be read. */
export function ofPackage(
  id: string,
  detect: (project: Project, owner: Package, surface: Surface) => Fact,
): FactDetector {
  return {
    id,
    detect(project, surface) {
      // A settings file can add the surface where no library was found.
      const owner = project.get(libraries)[0]?.package ?? project.get(packages)[0];
      if (!owner) return absent("there is no package manifest");
      return owner.unread ? unreadFile(project, owner.unread) : detect(project, owner, surface);
    },
  };
}

export const declared = ofPackage("library.declared", (_project, { importable, name }) =>
  importable ? present([importable], name) : absent(),
);

export const installable = ofPackage("library.installable", (_project, owner) =>
  owner.installable ? present([owner.installable], owner.name) : absent(),
);

export const importable: FactDetector = {
  id: "library.importable",
  detect: (project, { files: [first] }) =>
    first ? present([project.citeLine(first, /^[A-Za-z@]|^#\s?(?:if|pragma)/)]) : absent(),
};

export const dependencyCount = ofPackage("library.dependency-count", (project, owner) => {
  const cited = [owner.installable ?? project.citeLine(owner.manifest)];
  if (owner.unreadDependencies) {
    return unknown(`${owner.manifest} computes its dependencies`, "list the dependencies in pyproject.toml", cited);
  }
  const required = new Map(
    owner.dependencies.filter(({ kind }) => kind === "runtime").map((one) => [one.name.toLowerCase(), one]),
  );
  const count = required.size + new Set(owner.references).size;
  const [first] = required.values();
  return measured(count, `${owner.name} has ${count}`, first ? [first.evidence] : cited);
});
