import { expect, test } from "vitest";
import { fenced, NODE_MAIN, npm, PYTHON_MAIN, surfaceKinds } from "./support.mjs";

const nodeTool = (source) => ({
  "package.json": npm("tool", { bin: "bin.js" }),
  "bin.js": `#!/usr/bin/env node\n${source}`,
});
const withIndex = (bin) => ({
  "package.json": npm("tool", { bin }),
  "index.js": "module.exports = function bump() {};",
  [bin]: NODE_MAIN,
});
const required = fenced("js", 'const tool = require("tool");');
const loadedScripts = (data) => ({
  "setup.py": `import json\nfrom setuptools import setup\ninfo = json.load(open("tool.json"))
setup(name="tool", packages=["tool"], entry_points={"console_scripts": info["console_scripts"]})`,
  "tool.json": JSON.stringify(data),
  "tool/__init__.py": "VERSION = 1\n",
  "tool/run.py": PYTHON_MAIN,
});
const dotnetServer = (using) => ({
  "Tool.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
  "Program.cs": `using ${using};\nclass Program { static void Main(string[] args) {
var app = WebApplication.CreateBuilder(args).Build(); app.MapGet("/items", () => 1); app.Run(); } }`,
});
const nestedXcode = (app) => ({
  "Package.swift": `let package = Package(name: "Tool", products: [.library(name: "Tool", targets: ["Tool"])],
targets: [.target(name: "Tool", path: "Lib/Tool")])`,
  "Lib/Tool/Tool.swift": "public struct Tool {}",
  "Lib/Tool.xcodeproj/project.pbxproj": `{ name = ${app}; productType = "com.apple.product-type.application"; }`,
});

test.each([
  ["arguments read through an alias", "cli", true, [nodeTool("const p = process;\nconsole.log(p.argv[2]);")]],
  ["an alias that reads no arguments", "cli", false, [nodeTool("const p = process;\nconsole.log(p.pid);")]],
  ["an implied index.js that the README requires", "library", true, [withIndex("cli.js"), required]],
  ["an implied index.js that no page shows", "library", false, [withIndex("cli.js")]],
  ["an index.js that is the command", "library", false, [withIndex("index.js"), required]],
  ["scripts in a data file", "cli", true, [loadedScripts({ console_scripts: ["tool = tool.run:main"] })]],
  ["scripts in a data file", "library", false, [loadedScripts({ console_scripts: ["tool = tool.run:main"] })]],
  ["a data file without scripts", "library", true, [loadedScripts({ console_scripts: [] })]],
  ["a server with an argument parser", "cli", true, [dotnetServer("Utility.CommandLine")]],
  ["a server without one", "cli", false, [dotnetServer("System.Text")]],
  ["a Swift package beside a test host", "library", true, [nestedXcode("TestHost")]],
  ["sources that an app's project holds", "library", false, [nestedXcode("Notes")]],
])("%s: %s is %s", async (_name, kind, expected, parts) => {
  expect((await surfaceKinds(parts)).includes(kind)).toBe(expected);
});
