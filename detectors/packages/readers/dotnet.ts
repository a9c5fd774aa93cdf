import { asList, asText, fileNameOf, joinPath, type Project, pick } from "../../kit/index.ts";
import type { Dependency, Package } from "../package.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader, nearestFile } from "./reader.ts";

const TEST_PACKAGE =
  /^(?:Microsoft\.NET\.Test\.Sdk|xunit(?:\.v3)?|NUnit|MSTest(?:\.TestFramework)?|TUnit|BenchmarkDotNet)$/i;
const BUILD_PACKAGE =
  /Analyzers?\b|^Microsoft\.SourceLink|^(?:MinVer|Nerdbank\.GitVersioning|GitVersion\.MsBuild|PolySharp)$/;

const TOOLKIT_SWITCHES = ["UseWPF", "UseWindowsForms", "UseMaui", "UseWinUI"];

function itemsOf(project: Project, path: string | undefined, group: string, name: string): unknown[] {
  const groups = path ? asList(pick(project.data(path, "xml"), "Project", group)) : [];
  return groups.flatMap((one) => asList(pick(one, name)));
}

export const dotnet: ManifestReader = {
  files: [/\.csproj$/],
  severalPerFolder: true,
  read(project, manifest) {
    const found = emptyPackage(project, "dotnet", manifest, ["packages.lock.json", "paket.lock"]);
    const stem = fileNameOf(manifest).replace(/\.csproj$/, "");
    const document = pick(project.data(manifest, "xml"), "Project");
    if (document === undefined) return { ...found, name: stem, unread: manifest };
    const shared = nearestFile(project, found.root, "Directory.Build.props");
    const valueIn = (path: string | undefined, name: string) =>
      itemsOf(project, path, "PropertyGroup", name)
        .map((value) => asText(value) ?? asText(pick(value, "#text")))
        .find(Boolean);
    const property = (name: string) => valueIn(manifest, name) ?? valueIn(shared, name);
    const isOn = (name: string) => property(name)?.toLowerCase() === "true";
    const literal = (name: string) => (property(name)?.includes("$(") ? undefined : property(name));

    found.name = literal("PackageId") ?? stem;
    found.version = literal("Version") ?? literal("VersionPrefix");
    found.isPrivate = property("IsPackable")?.toLowerCase() === "false";
    found.dependencies = dependenciesOf(project, found);
    found.references = itemsOf(project, manifest, "ItemGroup", "ProjectReference").map((item) =>
      joinPath(found.root, asText(pick(item, "@Include"))?.replaceAll("\\", "/") ?? "", ".."),
    );
    if (
      found.root !== "" &&
      (isOn("IsTestProject") || found.dependencies.some(({ name }) => TEST_PACKAGE.test(name)))
    ) {
      found.unshipped.push([found.root, "test"]);
    }

    const output = property("OutputType")?.toLowerCase();
    const isHosted =
      /Sdk\.(?:Web|Worker|BlazorWebAssembly)/.test(asText(pick(document, "@Sdk")) ?? "") && output !== "library";
    found.installable = project.citeLine(manifest, valueIn(manifest, "PackageId") ? "<PackageId>" : "<Project");
    found.isApplication = isHosted;
    if (output === "exe" || output === "winexe" || isHosted) {
      // A toolkit that is turned on for every project says nothing of this one.
      const isGui = output === "winexe" || TOOLKIT_SWITCHES.some((name) => isOn(name) && valueIn(manifest, name));
      found.commands.push({
        name: literal("ToolCommandName") ?? literal("AssemblyName") ?? stem,
        kind: isGui ? "gui" : "command",
        path: firstFile(project, [joinPath(found.root, "Program.cs"), joinPath(found.root, "App.xaml.cs")]),
        function: "Main",
        isReleased: isOn("PackAsTool"),
        evidence: project.citeLine(manifest, isOn("PackAsTool") ? "<PackAsTool>" : "<OutputType>"),
      });
      return found;
    }
    found.importable = found.installable;
    // Every class library can be packed, so saying that of all of them shows nothing.
    const isPacked =
      isOn("GeneratePackageOnBuild") ||
      ["IsPackable", "PackageId", "PackageTags"].some((name) => valueIn(manifest, name));
    if (!found.isPrivate && isPacked) found.forRegistry = found.installable;
    return found;
  },
};

function dependenciesOf(project: Project, { manifest, root }: Package): Dependency[] {
  const versionsFile = nearestFile(project, root, "Directory.Packages.props");
  const central = itemsOf(project, versionsFile, "ItemGroup", "PackageVersion");
  return itemsOf(project, manifest, "ItemGroup", "PackageReference").flatMap((item) => {
    const name = asText(pick(item, "@Include"));
    if (!name) return [];
    const attribute = (key: string) => asText(pick(item, `@${key}`) ?? pick(item, key));
    const listed = central.find((one) => pick(one, "@Include") === name);
    const version = attribute("Version") ?? asText(pick(listed, "@Version"));
    const isForBuild = attribute("PrivateAssets")?.toLowerCase() === "all" || BUILD_PACKAGE.test(name);
    return dependency(name, isForBuild ? "development" : "runtime", version, () =>
      project.citeLine(manifest, `"${name}"`),
    );
  });
}
