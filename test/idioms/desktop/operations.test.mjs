import { CI, inapplicable, met, readme, rung, shellBlock, unmet, workflow } from "../support-cli.mjs";
import {
  APPKIT,
  appKit,
  ELECTRON,
  electron,
  GTK,
  gtk,
  JAVAFX,
  javaFx,
  PYSIDE,
  pySide,
  QT,
  qt,
  TAURI,
  TAURI_CONFIG,
  tauri,
  WPF,
  wpf,
} from "./apps.mjs";

const besidePrints = (calls) =>
  electron(
    `import log from "electron-log";\nfunction sendToLog(text) { log.info(text); }\n${calls}${'console.log("b");\n'.repeat(4)}`,
  );

rung("observability.desktop.1", [
  met(
    "two thin layers over NLog",
    [
      wpf('Log.Info("start");\nLog.Info("ready");\nLog.Info("shown");'),
      {
        "Log.cs":
          'using NLog;\nstatic class Log {\npublic static void Info(string text) { LogInternal(text); }\nstatic void LogInternal(string text) { LogManager.GetLogger("app").Info(text); }\n}\n',
      },
    ],
    [WPF, "Log.cs"],
  ),
  met(
    "a logger's method that is handed to a helper",
    [
      electron('import { logInfo } from "./logger.js";\nlogInfo("start");\nlogInfo("ready");'),
      {
        "logger.js":
          'import log from "electron-log";\nexport function logInfo(text) { logWith(log.info, text); }\nfunction logWith(write, text) { write(text); }\n',
      },
    ],
    [ELECTRON, "logger.js"],
  ),
  unmet("the console's method that is handed to a helper", [
    electron('import { logInfo } from "./logger.js";\nlogInfo("start");\nlogInfo("ready");'),
    {
      "logger.js":
        "export function logInfo(text) { logWith(console.info, text); }\nfunction logWith(write, text) { write(text); }\n",
    },
  ]),
  met("a wrapper that is called more often than print", besidePrints('sendToLog("a");\n'.repeat(4)), ELECTRON),
  unmet("a wrapper that nothing calls", besidePrints("")),
  met("electron-log", electron('import log from "electron-log/main";\nlog.info("start");'), ELECTRON),
  met("the log crate", tauri('use log::info;\ninfo!("start");'), TAURI),
  met("Qt categories", qt('#include <QLoggingCategory>\nqCInfo(lcApp) << "start";'), QT),
  met("GLib's messages", gtk('g_debug("start");\ng_warning("no settings");'), GTK),
  met("NLog", wpf('using NLog;\nLogManager.GetCurrentClassLogger().Info("start");'), WPF),
  met(
    "os.Logger",
    appKit('import OSLog\nlet logger = Logger(subsystem: "org.acme.tool", category: "app")\nlogger.info("start")'),
    APPKIT,
  ),
  met("SLF4J", javaFx('import org.slf4j.LoggerFactory;\nLoggerFactory.getLogger(App.class).info("start");'), JAVAFX),
  unmet("console is no logger", electron('console.info("start");\nconsole.error("no settings");')),
  unmet("a home-made Logger", [
    appKit('Logger().info("start")'),
    { "Tool/Logger.swift": "struct Logger { func info(_ text: String) { print(text) } }" },
  ]),
  unmet(
    "most messages are printed",
    pySide(
      'import logging\nlogging.info("start")\nprint("loading")\nprint("loaded")\nprint("error: no settings")\nprint("showing")',
    ),
  ),
]);

rung("observability.desktop.2", [
  met("a setting for debug logs", electron("if (settings.debugLogging) transport.enable();"), ELECTRON),
  met("a debug setting around a logger", qt("if (config->isDebugEnabled()) { useLogger(console); }"), QT),
  unmet("a debug setting that opens the developer tools", electron("if (settings.debugMode) openDevTools();")),
  unmet("a window's level in Objective-C", [qt(), { "src/window.mm": "[window setLevel:3];\n" }]),
  met(
    "a GOption --verbose",
    gtk('g_application_add_main_option(G_APPLICATION(app), "verbose", \'v\', 0, G_OPTION_ARG_NONE, "Log more", NULL);'),
    GTK,
  ),
  met(
    "a documented variable",
    [
      electron('import log from "electron-log";\nlog.transports.file.level = process.env.TOOL_LOG_LEVEL ?? "info";'),
      readme("Set `TOOL_LOG_LEVEL=debug` for more logs."),
    ],
    [ELECTRON, "README.md"],
  ),
  met(
    "documented QT_LOGGING_RULES",
    [
      qt('#include <QLoggingCategory>\nqCDebug(lcApp) << "start";'),
      readme('For debug logs, set `QT_LOGGING_RULES="tool.*=true"`.'),
    ],
    [QT, "README.md"],
  ),
  met(
    "a documented setting",
    [
      wpf("using Serilog;\nlevelSwitch.MinimumLevel = Settings.Default.LogLevel;"),
      readme("Choose the log level (`LogLevel`) in Settings."),
    ],
    [WPF, "README.md"],
  ),
  unmet("a fixed level", pySide("import logging\nlogging.basicConfig(level=logging.DEBUG)")),
  unmet(
    "a debug build logs more",
    tauri("use log::LevelFilter;\nif cfg!(debug_assertions) { log::set_max_level(LevelFilter::Debug); }"),
  ),
]);

rung("observability.desktop.3", [
  met("NBug", wpf("AppDomain.CurrentDomain.UnhandledException += NBug.Handler.UnhandledException;"), WPF),
  met("CrashRpt", qt("crInstall(&info);"), QT),
  unmet("a dialog for unhandled exceptions", wpf("AppDomain.CurrentDomain.UnhandledException += ShowError;")),
  met(
    "Electron's crashReporter",
    electron('import { crashReporter } from "electron";\ncrashReporter.start({ submitURL: "https://example.org" });'),
    ELECTRON,
  ),
  met("the sentry crate", tauri('use sentry;\nlet _guard = sentry::init("https://key@example.org/1");'), TAURI),
  met(
    "Crashpad",
    qt(
      '#include "client/crashpad_client.h"\ncrashpad::CrashpadClient client;\nclient.StartHandler(handler, database, metrics, url, {}, {}, true, false);',
    ),
    QT,
  ),
  met(
    "MetricKit's crash diagnostics",
    appKit(
      "import MetricKit\nfor payload in MXMetricManager.shared.pastDiagnosticPayloads { send(payload.crashDiagnostics) }",
    ),
    APPKIT,
  ),
  met(
    "App Center",
    wpf('using Microsoft.AppCenter;\nusing Microsoft.AppCenter.Crashes;\nAppCenter.Start("id", typeof(Crashes));'),
    WPF,
  ),
  met("sentry_sdk", pySide('import sentry_sdk\nsentry_sdk.init(dsn="https://key@example.org/1")'), PYSIDE),
  met(
    "Sentry on the JVM",
    javaFx('import io.sentry.Sentry;\nSentry.init(options -> options.setDsn("https://key@example.org/1"));'),
    JAVAFX,
  ),
  unmet(
    "a crash is only shown",
    wpf("DispatcherUnhandledException += (sender, crash) => MessageBox.Show(crash.Exception.Message);"),
  ),
  unmet("Sentry is a dependency that nothing uses", electron("", { dependencies: { "@sentry/electron": "^5.0.0" } })),
  unmet(
    "an uncaught exception is only printed",
    electron('process.on("uncaughtException", (error) => console.error(error));'),
  ),
]);

rung("observability.desktop.4", [
  met(
    "OpenTelemetry in Electron",
    electron('import { NodeSDK } from "@opentelemetry/sdk-node";\nnew NodeSDK({ traceExporter }).start();'),
    ELECTRON,
  ),
  met(
    "a .NET tracer provider",
    wpf(
      'using OpenTelemetry;\nusing OpenTelemetry.Trace;\nSdk.CreateTracerProviderBuilder().AddSource("Tool").AddOtlpExporter().Build();',
    ),
    WPF,
  ),
  unmet(
    "font metrics",
    qt('#include <QFontMetrics>\nQFontMetrics metrics(app.font());\nmetrics.horizontalAdvance("a");'),
  ),
  unmet("System.Diagnostics.Trace", wpf('using System.Diagnostics;\nTrace.WriteLine("start");')),
]);

const usesKeytar = (more = "") =>
  electron(`import keytar from "keytar";\nconst token = await keytar.getPassword("tool", "default");\n${more}`);

rung("credentials.desktop.1", [
  unmet(
    "DPAPI beside a cipher of its own for passwords",
    wpf(
      "using System.Security.Cryptography;\nvar ticket = ProtectedData.Protect(bytes, null, 0);\nSave(cipher.Encrypt(account.Password, fileKey));",
    ),
  ),
  met(
    "safeStorage",
    electron(
      'import { safeStorage } from "electron";\nstore.set("accessToken", safeStorage.encryptString(accessToken));',
    ),
    ELECTRON,
  ),
  met(
    "the keyring crate",
    tauri('use keyring::Entry;\nEntry::new("tool", "me").unwrap().set_password(&password).unwrap();'),
    TAURI,
  ),
  met(
    "QtKeychain",
    qt(
      '#include <qt6keychain/keychain.h>\nauto job = new QKeychain::WritePasswordJob("tool");\njob->setTextData(password);',
    ),
    QT,
  ),
  met(
    "libsecret",
    gtk('#include <libsecret/secret.h>\nsecret_password_store_sync(SCHEMA, NULL, "Tool", password, NULL, NULL, NULL);'),
    GTK,
  ),
  met(
    "DPAPI",
    wpf(
      "using System.Security.Cryptography;\nvar stored = ProtectedData.Protect(passwordBytes, null, DataProtectionScope.CurrentUser);",
    ),
    WPF,
  ),
  met(
    "SecItemAdd",
    appKit(
      "import Security\nSecItemAdd([kSecClass: kSecClassGenericPassword, kSecValueData: password] as CFDictionary, nil)",
    ),
    APPKIT,
  ),
  met("KeychainAccess", appKit('import KeychainAccess\nKeychain(service: "org.acme.tool")["apiKey"] = apiKey'), APPKIT),
  met(
    "the PasswordVault",
    wpf(
      'using Windows.Security.Credentials;\nnew PasswordVault().Add(new PasswordCredential("Tool", user, password));',
    ),
    WPF,
  ),
  unmet("a key in UserDefaults", appKit('UserDefaults.standard.set(apiKey, forKey: "apiKey")')),
  unmet("a password in QSettings", qt('#include <QSettings>\nQSettings().setValue("account/password", password);')),
  unmet(
    "a token in electron-store",
    electron('import Store from "electron-store";\nnew Store().set("accessToken", accessToken);'),
  ),
  inapplicable("a window-activation token", gtk('const char *token = g_getenv("XDG_ACTIVATION_TOKEN");')),
  unmet(
    "a password in Java's Preferences",
    javaFx('import java.util.prefs.Preferences;\nPreferences.userRoot().put("password", password);'),
  ),
]);

rung("credentials.desktop.2", [
  met(
    "a documented variable",
    [usesKeytar("connect(process.env.GITEA_TOKEN);"), readme("Set `GITEA_TOKEN`.")],
    ELECTRON,
  ),
  unmet("another program's variable, not in the docs", usesKeytar("connect(process.env.SUPERVISOR_API_KEY);")),
  unmet("the login of its server mode", usesKeytar("guard(process.env.TOOL_ADMIN_PASSWORD);")),
  met("process.env", usesKeytar("connect(process.env.TOOL_TOKEN ?? token);"), ELECTRON),
  met("qEnvironmentVariable", qt('login(qEnvironmentVariable("TOOL_PASSWORD"));'), QT),
  unmet("only the signing script reads a password", [
    usesKeytar(),
    { "scripts/notarize.js": "notarize({ password: process.env.APPLE_PASSWORD });" },
  ]),
]);

rung("credentials.desktop.3", [
  met("only the outcome is logged", usesKeytar('console.log(token ? "signed in" : "signed out");'), ELECTRON),
  unmet(
    "a qDebug stream",
    qt('QString password = qEnvironmentVariable("TOOL_PASSWORD");\nqDebug() << "using" << password;'),
    QT,
  ),
  unmet(
    "a Serilog template",
    wpf(
      'using Serilog;\nvar apiKey = Environment.GetEnvironmentVariable("TOOL_API_KEY");\nLog.Information("Using {Key}", apiKey);',
    ),
    WPF,
  ),
  unmet(
    "NSLog",
    appKit('let apiKey = ProcessInfo.processInfo.environment["TOOL_API_KEY"]!\nNSLog("using %@", apiKey)'),
    APPKIT,
  ),
  unmet("g_message", gtk('const char *password = g_getenv("TOOL_PASSWORD");\ng_message("using %s", password);'), GTK),
]);

rung("credentials.desktop.4", [
  met(
    "a stored password for each account",
    electron(
      'import keytar from "keytar";\nfor (const account of accounts) connect(await keytar.getPassword("tool", account.id));',
    ),
    ELECTRON,
  ),
  unmet("one fixed entry", usesKeytar()),
]);

rung("embeddability.desktop.1", [
  met("Meson commands", [gtk(), shellBlock("meson setup build\nninja -C build install")], "README.md"),
  met(
    "an xcodebuild line in CONTRIBUTING",
    [appKit(), { "CONTRIBUTING.md": "# Building\n\n    xcodebuild -scheme Tool build\n" }],
    "CONTRIBUTING.md",
  ),
  unmet("only clicks", [appKit(), readme("Download the app, drag it to Applications, and make it yours.")]),
]);

const FLATPAK = "build-aux/org.acme.Tool.json";

rung("embeddability.desktop.2", [
  met(
    "electron-builder's targets",
    [electron(), { "electron-builder.yml": "appId: org.acme.tool\nwin:\n  target: nsis\n" }],
    "electron-builder.yml",
  ),
  met(
    "a Forge maker",
    [electron(), { "forge.config.js": 'export default { makers: [{ name: "@electron-forge/maker-squirrel" }] };' }],
    "forge.config.js",
  ),
  met("Tauri's bundler", tauri("", { bundle: { active: true, targets: "all" } }), TAURI_CONFIG),
  met("CPack", qt("", 'set(CPACK_GENERATOR "DEB;RPM")\ninclude(CPack)'), "CMakeLists.txt"),
  met(
    "a Flatpak manifest",
    [
      gtk(),
      {
        [FLATPAK]:
          '{ "id": "org.acme.Tool", "runtime": "org.gnome.Platform", "sdk": "org.gnome.Sdk", "command": "tool", "finish-args": ["--socket=wayland"] }',
      },
    ],
    FLATPAK,
  ),
  met("Inno Setup", [wpf(), { "installer/tool.iss": "[Setup]\nAppName=Tool\n" }], "installer/tool.iss"),
  met(
    "hdiutil create",
    [appKit(), { Makefile: "dmg:\n\thdiutil create -srcfolder build/Tool.app Tool.dmg\n" }],
    "Makefile",
  ),
  met("jpackage", [javaFx(), workflow("run: jpackage --type msi --input build/libs --main-jar tool.jar")], CI),
  unmet("an updater mounts a dmg", [appKit(), { "Tool/update.sh": "#!/bin/sh\nhdiutil attach Tool.dmg\n" }]),
  unmet("Tauri's bundler is off", tauri("", { bundle: { active: false } })),
  unmet("Forge makes only a zip", [
    electron(),
    { "forge.config.js": 'export default { makers: [{ name: "@electron-forge/maker-zip" }] };' },
  ]),
  unmet("CPack makes only an archive", qt("", 'set(CPACK_GENERATOR "TGZ")\ninclude(CPack)')),
]);

rung("embeddability.desktop.3", [
  met("a Homebrew cask", [appKit(), shellBlock("brew install --cask tool")], "README.md"),
  met("winget", [wpf(), shellBlock("winget install -e --id Acme.Tool")], "README.md"),
  met("Flathub", [gtk(), shellBlock("flatpak install flathub org.acme.Tool")], "README.md"),
  met(
    "tauri-action makes a release",
    [tauri(), workflow("uses: tauri-apps/tauri-action@v0\nwith:\n  tagName: v__VERSION__")],
    CI,
  ),
  unmet("packages that the build needs", [qt(), shellBlock("sudo apt install qt6-base-dev cmake\nbrew install qt")]),
  unmet("CI uploads only coverage", [
    electron(),
    workflow("run: npm test", "uses: actions/upload-artifact@v4\nwith:\n  name: coverage\n  path: coverage/"),
  ]),
]);

const CONFIG_PAGE = "## Configuration\n\nEdit the config file to change the port.\n";

rung("embeddability.desktop.4", [
  met("a page on its config file", [electron(), { "docs/settings.md": CONFIG_PAGE }], "docs/settings.md"),
  unmet("a page on running a server", [electron(), { "docs/docker.md": CONFIG_PAGE }]),
  unmet("a page of another package", [
    electron(),
    { "packages/sdk/package.json": '{ "name": "sdk" }', "packages/sdk/README.md": CONFIG_PAGE },
  ]),
  met(
    "defaults write",
    [
      appKit('UserDefaults.standard.bool(forKey: "showIcon")'),
      shellBlock("defaults write org.acme.Tool showIcon -bool false"),
    ],
    "README.md",
  ),
  met(
    "gsettings set",
    [gtk('g_settings_new("org.acme.Tool");'), shellBlock("gsettings set org.acme.Tool dark true")],
    "README.md",
  ),
  met(
    "a settings file",
    [
      electron('load(app.getPath("userData"), "settings.json");'),
      readme("Edit `~/.config/tool/settings.json` to change the settings."),
    ],
    "README.md",
  ),
  met(
    "Windows policies",
    [
      wpf('using Microsoft.Win32;\nRegistry.LocalMachine.OpenSubKey(@"Software\\Policies\\Tool");'),
      readme("Administrators can set Group Policy values under `HKLM\\Software\\Policies\\Tool`."),
    ],
    "README.md",
  ),
  unmet("only the Preferences window", [
    appKit('UserDefaults.standard.bool(forKey: "showIcon")'),
    readme("Open Preferences to change the settings."),
  ]),
  unmet("a variable for the build", [qt(), shellBlock("export CMAKE_PREFIX_PATH=/opt/qt\ncmake -B build")]),
]);
