// The text of manifests, for the skeleton projects and for rows that write their own.
export const each = (names, line) => names.map(line).join("\n");
export const versions = (names) => Object.fromEntries(names.map((name) => [name, "^1.0.0"]));

export const pyproject = (name, dependencies) =>
  `[project]\nname = "${name}"\nversion = "1.0.0"\ndependencies = ${JSON.stringify(dependencies)}\n`;
export const goMod = (name, modules) =>
  `module github.com/acme/${name}\n\ngo 1.22\n\n${each(modules, (module) => `require ${module} v1.0.0`)}\n`;
export const cargo = (name, crates = []) =>
  `[package]\nname = "${name}"\nversion = "1.0.0"\n\n[dependencies]\n${each(crates, (crate) => `${crate} = "1"`)}\n`;
export const gradle = (plugins, modules) =>
  `plugins { ${plugins} }\ngroup = "com.acme"\ndependencies {\n${each(modules, (name) => `implementation("${name}:1.0")`)}\n}\n`;
export const pom = (artifact, modules = [], more = "") =>
  `<project><groupId>com.acme</groupId><artifactId>${artifact}</artifactId><version>1.0</version><dependencies>
${each(modules, (name) => `<dependency><groupId>${name.replace(":", "</groupId><artifactId>")}</artifactId></dependency>`)}
</dependencies>${more}</project>`;
export const csproj = (sdk, packages = [], properties = "") =>
  `<Project Sdk="${sdk}"><PropertyGroup><TargetFramework>net8.0</TargetFramework>${properties}</PropertyGroup><ItemGroup>
${each(packages, (name) => `<PackageReference Include="${name}" Version="1.0.0" />`)}
</ItemGroup></Project>`;
export const composer = (name, type, psr4, packages) =>
  JSON.stringify({ name, type, require: versions(packages), autoload: { "psr-4": psr4 } }, null, 2);

export const npmPackage = (fields) => JSON.stringify({ name: "tally", version: "1.0.0", ...fields }, null, 2);
export const gemspec = (lines = "") =>
  `Gem::Specification.new do |s|\ns.name = "tally"\ns.version = "1.0.0"\ns.files = Dir["lib/**/*.rb"]\n${lines}\nend\n`;
export const swiftPackage = (products = "", rest = "") => `// swift-tools-version:5.9\nimport PackageDescription
let package = Package(name: "Tally", products: [.library(name: "Tally", targets: ["Tally"])${products}],
${rest}targets: [.target(name: "Tally")])`;
export const cmake = (source, more = "") => `project(tally)\n${more}\nadd_library(tally ${source})
target_include_directories(tally PUBLIC include)\ninstall(TARGETS tally)\ninstall(DIRECTORY include/ DESTINATION include)\n`;
