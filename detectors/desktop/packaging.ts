import { DESKTOP_ENTRY, type Declaration, ELECTRON_PACKAGING, PROPERTY_LIST, TAURI_CONFIG } from "./declarations.ts";

/** Enough to show a desktop app whose code is in a language that can't be read. */
export const APPLICATION_MANIFESTS: Declaration[] = [
  {
    label: "AppKit",
    file: PROPERTY_LIST,
    says: /<key>(?:NSMainStoryboardFile|LSUIElement)<|<string>(?:NSApplication|MainMenu)</,
  },
  { label: "a desktop entry", file: DESKTOP_ENTRY, says: /^Exec ?=/m, unless: /^(?:Terminal|NoDisplay) ?= ?true/m },
  {
    label: "Flutter",
    file: /^pubspec\.yaml$/,
    says: /^ {2}(?:window_manager|bitsdojo_window|tray_manager|yaru|macos_ui):/m,
  },
  { label: ".NET", file: /\.(?:cs|fs|vb)proj$/, says: /<OutputType>(?:WinExe|AppContainerExe)</i },
];

/** Ways in which a project says that it is built as a desktop app. */
export const APPLICATION_PACKAGING: Declaration[] = [
  {
    label: "Electron",
    file: ELECTRON_PACKAGING,
    says: /appId|productName|packagerConfig|"@electron-forge\/cli"|"electron-(?:builder|packager)"/,
  },
  { label: "Tauri", file: TAURI_CONFIG, says: /identifier/ },
  { label: "Wails", file: /^wails\.json$/, says: /"name"/ },
  ...APPLICATION_MANIFESTS,
  { label: "Xcode", file: /^project\.pbxproj$/, says: /SDKROOT = macosx|SUPPORTED_PLATFORMS = [^;]{0,80}macosx/ },
  {
    label: "macOS",
    file: /^(?:Package|Project)\.swift$|^project\.yml$/,
    says: /\.macOS\(|platform: macOS/,
    unless: /\.iOS\(/,
  },
  {
    label: "Windows",
    file: /\.vcxproj$|^CMakeLists\.txt$/,
    says: /<SubSystem>Windows<|add_executable\([^)]{1,80} WIN32\b/,
  },
  {
    label: "Python",
    file: /^(?:pyproject\.toml|setup\.(?:py|cfg))$|\.spec$/,
    says: /gui[-_]scripts|console ?= ?False|\[tool\.briefcase|py2app/,
  },
  {
    label: "JVM",
    file: /^build\.gradle(?:\.kts)?$|^pom\.xml$/,
    says: /compose\.desktop ?\{|nativeDistributions|jpackage|launch4j/,
  },
];
