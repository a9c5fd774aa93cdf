import { globMatcher } from "../../src/project/globs.ts";
import { conventions } from "../files/conventions.ts";
import { fileNameOf, folderOf, type Model } from "../kit/index.ts";
import type { Package } from "./package.ts";
import { cargo } from "./readers/cargo.ts";
import { composer } from "./readers/composer.ts";
import { dotnet } from "./readers/dotnet.ts";
import { go } from "./readers/go.ts";
import { gradle } from "./readers/gradle.ts";
import { maven } from "./readers/maven.ts";
import { native } from "./readers/native/index.ts";
import { npm } from "./readers/npm.ts";
import { python } from "./readers/python.ts";
import { gemfile, gemspec } from "./readers/ruby.ts";
import { swiftPackage } from "./readers/swift.ts";
import { xcode } from "./readers/xcode.ts";

const READERS = [
  npm,
  python,
  go,
  cargo,
  maven,
  gradle,
  dotnet,
  swiftPackage,
  xcode,
  gemspec,
  gemfile,
  composer,
  native,
];
const ANY_MANIFEST = new RegExp(READERS.flatMap(({ files }) => files.map(({ source }) => source)).join("|"));

/** What the manifests outside test, example, docs and vendored folders declare. File roles are derived from these. */
export const manifests: Model<Package[]> = (project) => {
  const { ofFolder } = project.get(conventions);
  const corrections = project.settings.roles?.product;
  const isSetAsProduct = corrections?.length ? globMatcher(corrections) : () => false;
  const candidates = project.paths.filter(
    (path) => ANY_MANIFEST.test(fileNameOf(path)) && (ofFolder(folderOf(path)) === "product" || isSetAsProduct(path)),
  );
  return READERS.flatMap((reader) => {
    const chosen = new Map<string, string>();
    for (const name of reader.files) {
      for (const path of candidates.filter((candidate) => name.test(fileNameOf(candidate)))) {
        const key = reader.severalPerFolder ? path : folderOf(path);
        if (!chosen.has(key)) chosen.set(key, path);
      }
    }
    return [...chosen.values()].flatMap((path) => reader.read(project, path) ?? []);
  });
};
