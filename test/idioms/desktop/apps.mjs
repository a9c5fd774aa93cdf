import { hoisted } from "../support-cli.mjs";

// Each function makes a desktop application with one window, in the file named by the constant beside it.
// It takes the code that runs at start-up, before the window opens.

export const ELECTRON = "main.js";
export function electron(body = "", manifest = {}) {
  const [imports, rest] = hoisted(body);
  const names = [...imports.matchAll(/"(?!node:|electron")([^"]+)"/g)].map(([, name]) => [name, "^1.0.0"]);
  const basics = { name: "tool", main: ELECTRON, dependencies: Object.fromEntries(names) };
  return {
    "package.json": JSON.stringify({ ...basics, devDependencies: { electron: "^33.0.0" }, ...manifest }, null, 2),
    [ELECTRON]: `import { app, BrowserWindow } from "electron";\n${imports}\n${rest}\napp.whenReady().then(() => new BrowserWindow().loadFile("index.html"));\n`,
  };
}

export const TAURI = "src-tauri/src/main.rs";
export const TAURI_CONFIG = "src-tauri/tauri.conf.json";
export function tauri(body = "", config = {}) {
  const [imports, rest] = hoisted(body);
  const crates = [...imports.matchAll(/^use (?!std)(\w+)/gm)].map(([, name]) => `${name} = "1"\n`);
  return {
    "src-tauri/Cargo.toml": `[package]\nname = "tool"\n\n[dependencies]\ntauri = "2"\n${crates.join("")}`,
    [TAURI_CONFIG]: JSON.stringify({ productName: "tool", identifier: "org.acme.tool", ...config }, null, 2),
    [TAURI]: `${imports}\nfn main() {\n${rest}tauri::Builder::default().run(tauri::generate_context!()).unwrap();\n}\n`,
  };
}

export const QT = "src/main.cpp";
export function qt(body = "", cmake = "") {
  const [imports, rest] = hoisted(body);
  return {
    "CMakeLists.txt": `project(tool)\nfind_package(Qt6 COMPONENTS Widgets)\nadd_executable(tool ${QT})\ntarget_link_libraries(tool Qt6::Widgets)\n${cmake}\n`,
    [QT]: `#include <QApplication>\n#include <QMainWindow>\n${imports}\nint main(int argc, char **argv) {\nQApplication app(argc, argv);\n${rest}QMainWindow window;\nwindow.show();\nreturn app.exec();\n}\n`,
  };
}

export const GTK = "src/main.c";
export function gtk(body = "") {
  const [imports, rest] = hoisted(body);
  return {
    "meson.build": `project('tool', 'c')\nexecutable('tool', '${GTK}', dependencies: dependency('gtk4'), install: true)\n`,
    [GTK]: `#include <gtk/gtk.h>\n${imports}\nstatic void activate(GtkApplication *app) { gtk_window_present(GTK_WINDOW(gtk_application_window_new(app))); }\nint main(int argc, char **argv) {\nGtkApplication *app = gtk_application_new("org.acme.Tool", 0);\n${rest}return g_application_run(G_APPLICATION(app), argc, argv);\n}\n`,
  };
}

export const WPF = "App.xaml.cs";
export function wpf(body = "") {
  const [imports, rest] = hoisted(body);
  return {
    "tool.csproj":
      '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>WinExe</OutputType><UseWPF>true</UseWPF></PropertyGroup></Project>\n',
    [WPF]: `using System;\nusing System.Windows;\n${imports}\npublic partial class App : Application {\nprotected override void OnStartup(StartupEventArgs e) {\n${rest}new MainWindow().Show();\n}\n}\n`,
  };
}

export const APPKIT = "Tool/AppDelegate.swift";
export const PLIST = "Tool/Info.plist";
export function appKit(body = "", plistEntries = "") {
  const [imports, rest] = hoisted(body);
  return {
    "Tool.xcodeproj/project.pbxproj": '{ productType = "com.apple.product-type.application"; SDKROOT = macosx; }\n',
    [PLIST]: `<?xml version="1.0"?>\n<plist version="1.0"><dict>\n<key>NSPrincipalClass</key><string>NSApplication</string>\n${plistEntries}\n</dict></plist>\n`,
    [APPKIT]: `import AppKit\n${imports}\n@main\nclass AppDelegate: NSObject, NSApplicationDelegate {\nfunc applicationDidFinishLaunching(_ notification: Notification) {\n${rest}NSWindow().makeKeyAndOrderFront(nil)\n}\n}\n`,
  };
}

export const PYSIDE = "tool/app.py";
export function pySide(body = "") {
  const [imports, rest] = hoisted(body);
  const main = `${rest}app = QApplication([])\nQMainWindow().show()\napp.exec()\n`.replace(/^(?=.)/gm, "    ");
  return {
    "pyproject.toml":
      '[project]\nname = "tool"\ndependencies = ["PySide6"]\n\n[project.gui-scripts]\ntool = "tool.app:main"\n',
    "tool/__init__.py": "",
    [PYSIDE]: `from PySide6.QtWidgets import QApplication, QMainWindow\n${imports}\ndef main():\n${main}`,
  };
}

export const JAVAFX = "src/main/java/acme/App.java";
export function javaFx(body = "") {
  const [imports, rest] = hoisted(body);
  return {
    "build.gradle":
      "plugins { id 'application'; id 'org.openjfx.javafxplugin' }\napplication { mainClass = 'acme.App' }\n",
    [JAVAFX]: `package acme;\nimport javafx.application.Application;\nimport javafx.stage.Stage;\n${imports}\npublic class App extends Application {\npublic void start(Stage stage) {\n${rest}stage.show();\n}\npublic static void main(String[] args) { launch(args); }\n}\n`,
  };
}
