import { AGENT_DOCS, met, RUST, readme, rung, rust, shellBlock, unmet } from "../support-cli.mjs";
import {
  appKit,
  ELECTRON,
  electron,
  GTK,
  gtk,
  JAVAFX,
  javaFx,
  PLIST,
  PYSIDE,
  pySide,
  QT,
  qt,
  TAURI_CONFIG,
  tauri,
  WPF,
  wpf,
} from "./apps.mjs";

const ENTRY = "data/org.acme.Tool.desktop";
const desktopEntry = (lines) => ({ [ENTRY]: `[Desktop Entry]\nType=Application\nName=Tool\n${lines}\n` });
const qtOption = (name, help, body) =>
  qt(`#include <QCommandLineParser>
      QCommandLineParser parser;
      QCommandLineOption option("${name}", "${help}");
      parser.addOption(option);
      parser.process(app);
      if (parser.isSet(option)) { ${body} }`);
const pySideBatch = (body, options = "") =>
  pySide(`import argparse, json, os, sys
      parser = argparse.ArgumentParser()
      parser.add_argument("--no-gui", action="store_true", help="run without a window")
      ${options}
      args = parser.parse_args()
      if args.no_gui:
          ${body.join("\n          ")}
          return`);
const INTENT = {
  "Tool/SortIntent.swift": `import AppIntents
      struct SortIntent: AppIntent {
        static let title: LocalizedStringResource = "Sort"
        func perform() async throws -> some IntentResult { .result() }
      }`,
};
const exportsOnBus = qt(`#include <QDBusConnection>
      QDBusConnection::sessionBus().registerService("org.acme.Tool");
      QDBusConnection::sessionBus().registerObject("/Tool", new Player(), QDBusConnection::ExportAllSlots);`);
const introspection = (name) => ({
  [`data/${name}.xml`]: `<node>\n<interface name="${name}"><method name="Run"/></interface>\n</node>\n`,
});
const SCRIPTABLE =
  "<key>NSAppleScriptEnabled</key><true/>\n<key>OSAScriptingDefinition</key><string>Tool.sdef</string>";
const SDEF = {
  "Tool/Tool.sdef":
    '<dictionary><suite name="Tool" code="Tool"><command name="sort" code="Toolsort"/></suite></dictionary>',
};

const honoApi = (path, more = "") => ({
  [path]: `import { serve } from "@hono/node-server";\n${more}\nexport const start = (api) => serve({ fetch: api.fetch, port: 2600 });\n`,
});
const OPENAPI_HONO = 'import { OpenAPIHono } from "@hono/zod-openapi";\nexport const api = new OpenAPIHono();';
const urlHandler = (commands) => `app.setAsDefaultProtocolClient("tool");
      function handleProtocolUrl(link) {
        switch (new URL(link).hostname) { ${commands.map((name) => `case "${name}": return run();`).join(" ")} }
      }`;
const optionHelper = (help) =>
  qt(`#include <QCommandLineOption>
      Options options;
      options.declare(QLatin1String("s"), tr("${help}"));`);
const xcodeTool = (body) => ({
  "Tool.xcodeproj/project.pbxproj": `SDKROOT = macosx;
      { name = Tool; productType = "com.apple.product-type.application"; }
      { name = "tool-cli"; productType = "com.apple.product-type.tool"; }`,
  "tool-cli/main.swift": `import Foundation\nlet words = CommandLine.arguments\n${body}\n`,
});

rung("automation.desktop.1", [
  unmet("arguments that only restart it", pySide("import sys\ncommand = [sys.executable] + sys.argv[1:]")),
  met("docs that run it with arguments", [qt(), shellBlock("tool add note.txt\ntool show")], "README.md"),
  unmet("docs that give it the toolkit's options", [qt(), shellBlock("tool --no-sandbox\ntool -platform xcb")]),
  unmet("docs that name its menus", [qt(), readme("Open `Tool Preferences`, then `Tool Styles`.")]),
  met("setAsDefaultProtocolClient", electron('app.setAsDefaultProtocolClient("tool");'), ELECTRON),
  met(
    "electron-builder's fileAssociations",
    electron("", { build: { fileAssociations: [{ ext: "md" }] } }),
    "package.json",
  ),
  met("Tauri's deep links", tauri("", { plugins: { "deep-link": { desktop: { schemes: ["tool"] } } } }), TAURI_CONFIG),
  met("a desktop entry with MIME types", [gtk(), desktopEntry("Exec=tool %U\nMimeType=text/markdown;")], ENTRY),
  met("WPF's start-up arguments", wpf("if (e.Args.Length > 0) Documents.Open(e.Args[0]);"), WPF),
  met(
    "CFBundleURLSchemes",
    appKit(
      "",
      "<key>CFBundleURLTypes</key><array><dict><key>CFBundleURLSchemes</key><array><string>tool</string></array></dict></array>",
    ),
    PLIST,
  ),
  met("JavaFX's parameters", javaFx("open(getParameters().getUnnamed());"), JAVAFX),
  met("Qt's arguments", qt("if (app.arguments().size() > 1) openFile(app.arguments().at(1));"), QT),
  met(
    "an Inno Setup association",
    [
      wpf(),
      {
        "setup.iss":
          '[Setup]\nChangesAssociations=yes\n[Registry]\nRoot: HKCR; Subkey: "Tool\\shell\\open\\command"; ValueData: """{app}\\tool.exe"" ""%1"""\n',
      },
    ],
    "setup.iss",
  ),
  unmet("argv is only handed to the toolkit", [qt(), desktopEntry("Exec=tool")]),
  unmet("an argument for UI tests", appKit('if CommandLine.arguments.contains("--ui-testing") { resetState() }')),
  unmet(
    "a protocol for its own pages",
    electron('import { protocol } from "electron";\nprotocol.handle("app", serveAsset);'),
  ),
  unmet(
    "schemes that it opens",
    appKit("", "<key>LSApplicationQueriesSchemes</key><array><string>mailto</string></array>"),
  ),
]);

rung("automation.desktop.2", [
  met(
    "a listener in a module named as an API server",
    [electron(), honoApi("api-server/main.js")],
    "api-server/main.js",
  ),
  unmet("a listener for its own window", [electron(), honoApi("backend/main.js")]),
  met("commands of a scheme that is registered at run time", electron(urlHandler(["play", "pause"])), ELECTRON),
  unmet("a scheme for signing in", electron(urlHandler(["auth", "callback"]))),
  met("an object on the session bus", exportsOnBus, QT),
  met("GDBus", gtk('g_dbus_connection_register_object(bus, "/org/acme/Tool", info, &vtable, NULL, NULL, NULL);'), GTK),
  met("AppleScript", [appKit("", SCRIPTABLE), SDEF], [PLIST, "Tool/Tool.sdef"]),
  met("App Intents", [appKit(), INTENT], "Tool/SortIntent.swift"),
  met(
    "a COM server",
    [
      wpf(),
      {
        "Automation.cs":
          'using System.Runtime.InteropServices;\n[ComVisible(true)]\n[ProgId("Tool.Application")]\npublic class Automation { public void Sort() {} }',
      },
    ],
    "Automation.cs",
  ),
  met(
    "a zbus interface",
    [
      tauri("use zbus;\nmod bus;"),
      { "src-tauri/src/bus.rs": '#[zbus::interface(name = "org.acme.Tool")]\nimpl Player { fn pause(&self) {} }' },
    ],
    "src-tauri/src/bus.rs",
  ),
  unmet("IPC with its own window", electron('import { ipcMain } from "electron";\nipcMain.handle("sort", sort);')),
  unmet(
    "arguments forwarded to the running instance",
    electron('app.requestSingleInstanceLock();\napp.on("second-instance", (event, argv) => open(argv));'),
  ),
  unmet(
    "a D-Bus client",
    qt(
      '#include <QDBusInterface>\nQDBusInterface("org.freedesktop.Notifications", "/org/freedesktop/Notifications").call("Notify");',
    ),
  ),
  unmet(
    "it scripts another application",
    appKit('NSAppleScript(source: "tell application \\"Finder\\" to activate")?.executeAndReturnError(nil)'),
  ),
  unmet("the template's ComVisible(false)", [
    wpf(),
    { "Properties/AssemblyInfo.cs": "using System.Runtime.InteropServices;\n[assembly: ComVisible(false)]" },
  ]),
]);

const withArguments = (...declared) =>
  pySide(
    `import argparse\nparser = argparse.ArgumentParser()\n${declared.map((each) => `parser.add_argument(${each})\n`).join("")}parser.parse_args()`,
  );

rung("automation.desktop.3", [
  met(
    "an option that asks for the window",
    withArguments('"--gui", action="store_true", help="launch the GUI"'),
    PYSIDE,
  ),
  unmet("an option that picks the toolkit", withArguments('"--gui", help="use qt5 or qt6"')),
  met(
    "an export to a named file",
    withArguments('"--export", help="export it"', '"--output", help="where to"'),
    PYSIDE,
  ),
  unmet("an option that only names a folder", withArguments('"--output", help="where to save recordings"')),
  met("help that is given through a helper", optionHelper("Save the image without opening the editor."), QT),
  unmet("an option that starts in the tray", optionHelper("Start without showing the main window.")),
  met(
    "a bundled tool that does the work",
    [appKit(), xcodeTool("print(convert(words[1]))")],
    "Tool.xcodeproj/project.pbxproj",
  ),
  unmet("a bundled tool that opens the app", [appKit(), xcodeTool("NSWorkspace.shared.open(URL(words[1]))")]),
  met(
    "a build without the GUI",
    [qt(), { "INSTALL.md": "For servers:\n\n    cmake -B build -DGUI=OFF\n" }],
    "INSTALL.md",
  ),
  unmet("a build without tests", [qt(), { "INSTALL.md": "Build the GUI:\n\n    cmake -B build -DTESTS=OFF\n" }]),
  met("--no-gui", pySideBatch(["print(sort())"]), PYSIDE),
  met(
    "an export that ends before the window",
    qtOption("export", "Export to PDF and exit.", "return exportPdf();"),
    QT,
  ),
  met(
    "--headless in Electron",
    electron('if (process.argv.includes("--headless")) { sort(); app.exit(0); }'),
    ELECTRON,
  ),
  met(
    "a companion command",
    [
      tauri(),
      readme("Run `tool-cli --name a` in scripts."),
      {
        "cli/Cargo.toml": '[package]\nname = "tool-cli"\n[dependencies]\nclap = "4"\n',
        "cli/src/main.rs": rust("sort();")[RUST],
      },
    ],
    ["cli/Cargo.toml", "cli/src/main.rs"],
  ),
  unmet("--minimized still runs the GUI", qtOption("minimized", "Start in the tray.", "hide = true;")),
  unmet(
    "only --version ends early",
    electron('if (process.argv.includes("--version")) { console.log(app.getVersion()); app.exit(0); }'),
  ),
  unmet(
    "it starts a headless browser",
    electron('import { spawn } from "node:child_process";\nspawn("chromium", ["--headless"]);'),
  ),
]);

rung("automation.desktop.4", [
  met(
    "a local API that generates OpenAPI",
    [electron(), honoApi("api-server/main.js", OPENAPI_HONO)],
    "api-server/main.js",
  ),
  unmet("a local API without a contract", [electron(), honoApi("api-server/main.js")]),
  unmet("a Wayland protocol", [exportsOnBus, introspection("zwp_shortcuts_inhibit_manager_v1")]),
  met("an sdef", [appKit("", SCRIPTABLE), SDEF], "Tool/Tool.sdef"),
  met("introspection of its own interface", [exportsOnBus, introspection("org.acme.Tool")], "data/org.acme.Tool.xml"),
  met("App Intents specify themselves", [appKit(), INTENT], "Tool/SortIntent.swift"),
  unmet("introspection of a service that it calls", [qt(), introspection("org.freedesktop.Notifications")]),
  unmet("a bus object without introspection", exportsOnBus),
]);

const reportsFailure = [
  "if not sort():",
  '    print("error: unsorted", file=sys.stderr)',
  "    sys.exit(1)",
  "print(rows())",
];
const STATUSES = readme("## Exit codes\n\n- 0: success\n- 1: unsorted\n- 2: bad usage");

rung("ergonomics.desktop.1", [
  met("sys.exit in batch mode", pySideBatch(reportsFailure), PYSIDE),
  met(
    "app.exit(1)",
    electron(
      'if (process.argv.includes("--headless")) { try { sort(); app.exit(0); } catch (error) { console.error(error); app.exit(1); } }',
    ),
    ELECTRON,
  ),
  met("WPF's Shutdown(1)", wpf('if (e.Args[0] == "--headless") { if (!Sorter.Run()) Shutdown(1); return; }'), WPF),
  unmet(
    "a message box in batch mode",
    qtOption(
      "batch",
      "Run without a window.",
      'if (!sort()) QMessageBox::critical(nullptr, "Tool", "Failed"); return 0;',
    ),
  ),
  unmet("a failure status, but no headless mode", qt("if (!loadSettings()) return 1;")),
]);

rung("ergonomics.desktop.2", [
  met("print and sys.stderr", pySideBatch(reportsFailure), PYSIDE),
  met(
    "cout and cerr",
    qtOption(
      "batch",
      "Run without a window.",
      'if (!sort()) { std::cerr << "failed"; return 1; } std::cout << rows(); return 0;',
    ),
    QT,
  ),
  unmet("errors on stdout", pySideBatch(["if not sort():", '    print("error: unsorted")', "    sys.exit(1)"])),
]);

rung("ergonomics.desktop.3", [
  met(
    "--json and listed statuses",
    [
      STATUSES,
      pySideBatch(
        ["print(json.dumps(rows()) if args.json else rows())"],
        'parser.add_argument("--json", action="store_true", help="print JSON")',
      ),
    ],
    "README.md",
  ),
  unmet("JSON is only for its settings", [
    STATUSES,
    pySideBatch(['json.dump(settings, open("settings.json", "w"))', "print(rows())"]),
  ]),
]);

rung("ergonomics.desktop.4", [
  met(
    "--dry-run and agent docs",
    [
      AGENT_DOCS,
      pySideBatch(
        ["if not args.dry_run:", '    os.remove("old")'],
        'parser.add_argument("--dry-run", action="store_true", help="only show")',
      ),
    ],
    PYSIDE,
  ),
  unmet("it removes files with no dry run", [AGENT_DOCS, pySideBatch(['os.remove("old")'])]),
]);
