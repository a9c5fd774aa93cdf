desktop.launch-input:
  present: other programs can launch it with input
  absent: it reads no launch arguments, and declares no URL scheme or file association
  counts: >-
    The app's own code reads its arguments, or a manifest declares a URL scheme or file associations. Arguments that are
    only handed to the toolkit, serve tests, or belong to a helper tool don't count.
  fix:
    default: accept a file or URL as an argument, or register a URL scheme
    swift: register a URL scheme with CFBundleURLTypes, or read CommandLine.arguments
    javascript: read process.argv in the main process, or call app.setAsDefaultProtocolClient
    typescript: read process.argv in the main process, or call app.setAsDefaultProtocolClient
desktop.automation-interface:
  present: other programs can control it
  absent: it offers no scripting, D-Bus, COM, URL commands or local API
  counts: >-
    AppleScript, App Intents or Shortcuts, an exported D-Bus object, a COM class, an MCP server, URL commands, or a
    local server that the docs offer as an API. Private IPC and forwarding arguments to a running instance don't count.
  fix:
    default: offer its main actions as URL commands or on a documented local API
    swift: expose its main actions as App Intents
    c: export its main actions on D-Bus
    cpp: export its main actions on D-Bus, or on a documented local socket
desktop.headless:
  present: its functions run without the GUI
  absent: it has no headless mode, and the docs offer no companion CLI
  counts: >-
    An option such as `--headless`, `--batch` or `--no-gui`, an option whose help says that it works without the GUI, or
    a separate command that the docs offer to users.
  fix: add a headless mode or a companion CLI for its main functions
desktop.automation-specified:
  present: its automation interface has a machine-readable specification
  absent: no automation interface is specified machine-readably
  counts: An sdef, App Intents, D-Bus introspection XML, a COM type library, OpenAPI or MCP, for an interface that it offers.
  fix:
    default: describe the automation interface with OpenAPI, MCP or D-Bus introspection XML
    swift: declare its actions as App Intents, or ship an sdef
desktop.system-store:
  present: it keeps credentials in the operating system's store
  absent: it does not keep its credentials in the operating system's store
  counts: Keychain, Credential Manager, DPAPI or Secret Service, directly or through a library such as keytar or QtKeychain. No credential may be written to plain settings beside it.
  fix:
    default: keep credentials in the system keyring
    swift: keep credentials in the Keychain
    csharp: protect credentials with DPAPI or Credential Manager
    javascript: encrypt credentials with Electron's safeStorage
    typescript: encrypt credentials with Electron's safeStorage
    cpp: keep credentials with QtKeychain or libsecret
desktop.environment-sign-in:
  present: it takes a credential from the environment
  absent: it takes no credential from the environment
  counts: A token, password or API key read from an environment variable at run time. A value that a bundler builds in doesn't count.
  fix: accept a token from an environment variable
desktop.headless-failure-status:
  present: a headless failure exits non-zero
  absent: no headless run reports failure by its exit status
  counts: The code of the headless mode or companion CLI exits with a status other than 0.
  fix: give it a headless mode that exits non-zero on failure
desktop.headless-streams:
  present: headless runs write data to stdout and diagnostics to stderr
  absent: no headless run separates data on stdout from diagnostics on stderr
  counts: The code of the headless mode or companion CLI writes its results to stdout and its errors to stderr.
  fix: in headless mode, write results to stdout and diagnostics to stderr
desktop.headless-json:
  present: headless output can be machine-readable
  absent: no headless run can print JSON
  counts: An option of the headless mode selects JSON, or the companion CLI has machine-readable output.
  fix: add a --json option to the headless mode
desktop.headless-dry-run:
  present: headless runs have a dry run
  absent: no headless run has a dry run
  counts: A `--dry-run` option or the like, in the headless mode or companion CLI.
  fix: add a --dry-run option to headless operations that change things
desktop.managed-settings:
  present: the docs say how to manage its settings without the GUI
  absent: the docs name no way to manage its settings without the GUI
  counts: >-
    The docs explain a settings file, environment variables that the app reads, `defaults write`, `gsettings`, MDM or
    Windows policies. Instructions for building or uninstalling don't count.
  fix:
    default: document its settings file or environment variables
    swift: document the keys that `defaults write` can set
desktop.standard-logger:
  present: it logs through a standard logger
  absent: most of its logging does not go through a standard logger
  counts: >-
    Most log statements go to a platform's or library's logger, directly or through a thin wrapper. A home-made logger,
    `console` and `print` don't count. In a large app, the 150 statements nearest its start are read.
  fix:
    default: log through a standard logging library
    swift: log through os.Logger
    csharp: log through Microsoft.Extensions.Logging, Serilog or NLog
    javascript: log through electron-log
    typescript: log through electron-log
    rust: log through the log or tracing crate
    python: log through the logging module
desktop.verbosity:
  present: log verbosity can be raised
  absent: no documented option or variable, and no setting, raises log verbosity
  counts: A documented verbose, debug or log-level option or variable, or a setting that changes the logger's level.
  fix: add and document a --verbose option or a log-level setting
desktop.crash-reports:
  present: it reports crashes
  absent: it starts no crash reporter
  counts: Product code starts Sentry, Crashpad, Breakpad, Crashlytics, MetricKit, Electron's `crashReporter` or the like.
  fix:
    default: add an opt-in crash reporter such as Sentry or Crashpad
    swift: collect crash diagnostics with MetricKit
    javascript: start Electron's crashReporter
    typescript: start Electron's crashReporter
