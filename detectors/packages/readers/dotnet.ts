import { filesUnder } from "../../files/tree.ts";
import { asList, asText, fileNameOf, joinPath, type Project, pick } from "../../kit/index.ts";
import { dependency, emptyPackage, type ManifestReader, nearestFile } from "./reader.ts";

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
    const central = itemsOf(
      project,
      nearestFile(project, found.root, "Directory.Packages.props"),
      "ItemGroup",
      "PackageVersion",
    );
    found.dependencies = itemsOf(project, manifest, "ItemGroup", "PackageReference").flatMap((item) => {
      const name = asText(pick(item, "@Include"));
      if (!name) return [];
      const attribute = (key: string) => asText(pick(item, `@${key}`) ?? pick(item, key));
      const version =
        attribute("Version") ??
        asText(
          pick(
            central.find((one) => pick(one, "@Include") === name),
            "@Version",
          ),
        );
      const kind =
        attribute("PrivateAssets")?.toLowerCase() === "all" || BUILD_PACKAGE.test(name) ? "development" : "runtime";
      return dependency(name, kind, version, () => project.citeLine(manifest, `"${name}"`));
    });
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
        path: ["Program.cs", "App.xaml.cs"].flatMap((name) =>
          filesUnder(project, found.root).filter((path) => path === joinPath(found.root, name)),
        )[0],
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
