import { foldersUpFrom } from "../../files/tree.ts";
import { asList, asText, joinPath, pick } from "../../kit/index.ts";
import type { Dependency } from "../package.ts";
import { addMainClass } from "./jvm.ts";
import { dependency, emptyPackage, type ManifestReader } from "./reader.ts";

const MAIN_CLASS = /<(mainClass|Main-Class|start-class|main\.class)>\s{0,40}([^<\s]{1,300})/;
const APPLICATION_PLUGIN = /^(?:spring-boot|quarkus|micronaut)-maven-plugin$/;
const PUBLISHING =
  /<distributionManagement>|central-publishing-maven-plugin|nexus-staging-maven-plugin|maven-gpg-plugin|oss-parent/;
/** What Maven Central asks of a POM. */
const CENTRAL_METADATA = ["<scm", "<licenses>", "<developers>"];

export const maven: ManifestReader = {
  files: [/^pom\.xml$/],
  read(project, manifest) {
    const found = emptyPackage(project, "maven", manifest);
    const pom = pick(project.data(manifest), "project");
    if (!pom) return { ...found, unread: manifest };
    const lineage = foldersUpFrom(found.root)
      .map((folder) => joinPath(folder, "pom.xml"))
      .filter((path) => project.has(path));
    const property = (key: string) =>
      lineage.map((path) => asText(pick(project.data(path), "project", "properties", key))).find(Boolean);
    const group = asText(pick(pom, "groupId") ?? pick(pom, "parent", "groupId")) ?? "";
    const expand = (value: unknown) =>
      asText(value)?.replace(/\$\{([\w.-]{1,100})\}/g, (whole, key) =>
        key === "project.groupId" ? group : (property(key) ?? whole),
      );

    const buildPlugins = asList(pick(pom, "build", "plugins", "plugin"));
    const deployment = buildPlugins.find((one) => pick(one, "artifactId") === "maven-deploy-plugin");
    const artifact = expand(pick(pom, "artifactId")) ?? found.name;
    found.name = `${group}:${artifact}`;
    found.version = expand(pick(pom, "version") ?? pick(pom, "parent", "version"));
    found.isPrivate =
      asText(pick(pom, "properties", "maven.deploy.skip")) === "true" ||
      asText(pick(deployment, "configuration", "skip")) === "true";
    found.dependencies = asList(pick(pom, "dependencies", "dependency")).map((one) => {
      const id = asText(pick(one, "artifactId"));
      const cite = () => project.citeLine(manifest, "<dependencies>", `>${id}<`);
      return dependency(
        `${expand(pick(one, "groupId"))}:${expand(id)}`,
        kindOf(one),
        expand(pick(one, "version")),
        cite,
      );
    });

    const packaging = asText(pick(pom, "packaging")) ?? "jar";
    const plugins = buildPlugins.map((one) => asText(pick(one, "artifactId")) ?? "");
    const framework = plugins.find((plugin) => APPLICATION_PLUGIN.test(plugin));
    found.isApplication = framework !== undefined || /^(?:war|ear|apk)$/.test(packaging);
    found.installable = project.citeLine(manifest, `<artifactId>${asText(pick(pom, "artifactId"))}<`);
    if (packaging !== "pom" && !found.isApplication) found.importable = found.installable;
    const publishing = lineage.find((path) => project.matches(path, PUBLISHING));
    const described = lineage.find((path) => CENTRAL_METADATA.every((tag) => project.text(path)?.includes(tag)));
    if (publishing && !found.isPrivate) found.forRegistry = project.citeLine(publishing, PUBLISHING);
    else if (described && !found.isPrivate) found.forRegistry = project.citeLine(described, "<scm");

    const mainClass = MAIN_CLASS.exec(withoutExecPlugin(project.text(manifest) ?? ""));
    if (packaging === "pom") return found;
    if (mainClass)
      addMainClass(project, found, artifact, expand(mainClass[2]), project.citeLine(manifest, `>${mainClass[2]}<`));
    else if (framework) addMainClass(project, found, artifact, undefined, project.citeLine(manifest, framework));
    return found;
  },
};

/** What exec-maven-plugin runs is a step of the build. */
function withoutExecPlugin(pom: string): string {
  return pom
    .split("</plugin>")
    .filter((plugin) => !plugin.includes("exec-maven-plugin"))
    .join("");
}

function kindOf(declaration: unknown): Dependency["kind"] {
  const scope = asText(pick(declaration, "scope"));
  if (scope === "test" || scope === "import") return "development";
  if (asText(pick(declaration, "optional")) === "true") return "optional";
  return scope === "provided" ? "peer" : "runtime";
}
