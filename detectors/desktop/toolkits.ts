import type { Usage } from "../signs/usage.ts";

/** A toolkit, recognised by the code that starts an application with it. */
export interface Toolkit extends Usage {
  languages: string[];
  /** Words of the files that make up its interface. */
  interfaceWords: string[];
  /** Narrows the files to parse, where most of an app's files have a trigger. */
  pattern?: RegExp;
  /** It also builds for phones, or only opens a window, so the project must say that it is a desktop app. */
  needsPackaging?: true;
}

const SCRIPT = ["javascript", "typescript"];
const NATIVE = ["c", "cpp"];
const JVM = ["java", "kotlin"];

export const TOOLKITS: Toolkit[] = [
  {
    label: "Electron",
    languages: SCRIPT,
    triggers: ["whenReady", "BrowserWindow", "menubar("],
    from: /^(?:electron(?:\/main)?|menubar)$/,
    calls: /(?:^|\.)(?:app\.whenReady|BrowserWindow|menubar)$/,
    interfaceWords: ["electron"],
  },
  {
    label: "Tauri",
    languages: ["rust"],
    triggers: ["generate_context"],
    calls: /(?:^|\.)generate_context$/,
    interfaceWords: ["tauri"],
  },
  {
    label: "AppKit",
    languages: ["swift"],
    triggers: ["NSApplicationDelegate", "NSApplicationMain", "MenuBarExtra"],
    extends: /^NSApplicationDelegate$/,
    calls: /^(?:NSApplicationMain|NSApplicationDelegateAdaptor|MenuBarExtra)$/,
    interfaceWords: ["AppKit", "Cocoa", "SwiftUI"],
  },
  {
    label: "SwiftUI",
    languages: ["swift"],
    triggers: ["some Scene"],
    extends: /^(?:SwiftUI\.)?App$/,
    interfaceWords: ["SwiftUI"],
    needsPackaging: true,
  },
  {
    label: "Windows Forms",
    languages: ["csharp"],
    triggers: ["Application.Run"],
    calls: /(?:^|\.)Application\.Run$/,
    interfaceWords: ["Windows.Forms"],
    needsPackaging: true,
  },
  {
    label: "Avalonia",
    languages: ["csharp"],
    triggers: ["ClassicDesktopLifetime"],
    calls: /\.(?:Start|Setup)WithClassicDesktopLifetime$/,
    interfaceWords: ["Avalonia"],
  },
  {
    label: "WPF or WinUI",
    languages: ["csharp"],
    triggers: ["class App"],
    extends: /Application$/,
    declares: /^StartupEventArgs$/,
    interfaceWords: ["System.Windows", "UI.Xaml"],
    needsPackaging: true,
  },
  {
    label: "Qt",
    languages: [...NATIVE, "python"],
    triggers: ["QApplication", "QGuiApplication", "SingleApplication"],
    pattern: /(?:Q|QGui|Single)Application(?: {0,3}[({)]| \w{1,40} ?[({])|(?:public |[(.])\w{1,8}Application\b(?![:.])/,
    calls: /(?:^|\.)(?:Q|QGui|QtSingle|Single)Application$/,
    extends: /(?:^|\.)(?:Q|QGui|QtSingle|Single)Application$/,
    interfaceWords: ["#include <Q", "PyQt", "PySide", "qtpy", ".qt import", "QtWidgets", "QtCore", "from qt.core"],
  },
  {
    label: "GTK",
    languages: [...NATIVE, ...SCRIPT, "python", "rust", "go", "ruby", "csharp"],
    triggers: [
      "gtk_application_new",
      "adw_application_new",
      "gtk_main",
      "_TYPE_APPLICATION",
      "Gtk.Application",
      "Adw.Application",
      "Gtk.main",
      "Gtk::Application",
      "gtk::Application",
      "adw::Application",
      "Application::builder",
      "RelmApp",
      "gtk.NewApplication",
      "gtk.Main",
    ],
    calls:
      /^(?:(?:gtk|adw)_application_new|gtk_main|(?:Gtk|gtk|Adw|adw)\.(?:main|Main|NewApplication|Application(?:\.(?:new|builder|create))?)|RelmApp\.\w+)$/,
    extends: /^(?:Gtk|Adw)(?:\.|::)Application$/,
    reads: /^(?:GTK|ADW|HDY)_TYPE_APPLICATION$|^(?:gtk4?|adw)\.Application$/,
    interfaceWords: ["gtk", "adw"],
  },
  {
    label: "wxWidgets",
    languages: [...NATIVE, "python"],
    triggers: ["wxApp", "wx.App", "IMPLEMENT_APP"],
    calls: /^(?:wx\.App|(?:wx)?IMPLEMENT_APP)$/,
    extends: /^wx\.?App$/,
    interfaceWords: ["<wx/", "import wx"],
  },
  {
    label: "JUCE or MFC",
    languages: NATIVE,
    triggers: ["JUCEApplication", "CWinApp"],
    extends: /(?:^|\W)(?:JUCEApplication|CWinApp(?:Ex)?)$/,
    interfaceWords: ["juce", "afx"],
  },
  {
    label: "a .NET GUI toolkit",
    languages: ["csharp"],
    triggers: ["PhotinoWindow", "Eto.Forms", "WindowsFormsApplicationBase"],
    calls: /^(?:PhotinoWindow|(?:Eto\.Forms\.)?Application)$/,
    extends: /WindowsFormsApplicationBase$/,
    interfaceWords: ["Photino", "Eto.Forms", "Windows.Forms"],
    needsPackaging: true,
  },
  {
    label: "Win32",
    languages: NATIVE,
    triggers: ["RegisterClass"],
    calls: /(?:^|\.)RegisterClass(?:Ex)?[AW]?$/,
    interfaceWords: ["HWND"],
    needsPackaging: true,
  },
  {
    label: "JavaFX",
    languages: JVM,
    triggers: ["javafx.application.Application", "javafx.application.*"],
    extends: /^(?:javafx\.application\.)?Application$/,
    interfaceWords: ["javafx"],
  },
  {
    label: "Swing",
    languages: JVM,
    triggers: ["JFrame"],
    calls: /(?:^|\.)JFrame$/,
    extends: /(?:^|\.)JFrame$/,
    interfaceWords: ["javax.swing"],
  },
  {
    label: "SWT",
    languages: JVM,
    triggers: ["readAndDispatch", "createAndRunWorkbench"],
    calls: /\.(?:readAndDispatch|createAndRunWorkbench)$/,
    interfaceWords: ["eclipse.swt"],
  },
  {
    label: "Compose Desktop",
    languages: ["kotlin"],
    triggers: ["compose.ui.window"],
    from: /^androidx\.compose\.ui\.window/,
    calls: /^(?:application|singleWindowApplication)$/,
    interfaceWords: ["androidx.compose"],
  },
  {
    label: "Tk",
    languages: ["python"],
    triggers: ["mainloop"],
    calls: /\.mainloop$/,
    interfaceWords: ["tkinter", "ttkbootstrap"],
  },
  {
    label: "pywebview",
    languages: ["python"],
    triggers: ["webview.start"],
    calls: /^webview\.start$/,
    interfaceWords: ["webview"],
  },
  {
    label: "a Python GUI toolkit",
    languages: ["python"],
    triggers: ["toga.App", "start_dearpygui", "rumps.App", "sg.Window", "ft.app(", "flet.app("],
    calls: /^(?:toga\.App|rumps\.App|sg\.Window|f(?:le)?t\.app|\w+\.start_dearpygui)$/,
    extends: /^(?:toga|rumps)\.App$/,
    interfaceWords: ["toga", "dearpygui", "rumps", "SimpleGUI", "import flet"],
  },
  {
    label: "Fyne",
    languages: ["go"],
    triggers: ["fyne/v2/app", "fyne/app"],
    calls: /^app\.New(?:WithID)?$/,
    interfaceWords: ["fyne.io"],
  },
  {
    label: "Wails",
    languages: ["go"],
    triggers: ["wailsapp/wails"],
    calls: /^(?:wails\.Run|application\.New)$/,
    interfaceWords: ["wails"],
  },
  {
    label: "a Go GUI toolkit",
    languages: ["go"],
    triggers: ["lxn/walk", "AllenDang/giu"],
    calls: /^(?:walk\.NewMainWindow|g(?:iu)?\.NewMasterWindow)$/,
    reads: /^(?:walk|declarative)\.MainWindow$/,
    interfaceWords: ["lxn/walk", "AllenDang/giu"],
  },
  { label: "Gio", languages: ["go"], triggers: ["gioui.org/app"], calls: /^app\.Main$/, interfaceWords: ["gioui.org"] },
  {
    label: "egui",
    languages: ["rust"],
    triggers: ["run_native", "run_simple_native"],
    calls: /(?:^|\.)run_(?:simple_)?native$/,
    interfaceWords: ["egui"],
  },
  {
    label: "a Rust GUI toolkit",
    languages: ["rust"],
    triggers: [
      "iced::",
      "cosmic::app",
      "include_modules",
      "AppLauncher",
      "gpui::App",
      "dioxus_desktop",
      "floem::launch",
    ],
    calls:
      /^(?:iced\.(?:application|run|daemon)|cosmic\.app\.run|slint\.include_modules|AppLauncher\.with_window|gpui\.App(?:lication)?\.new|dioxus_desktop\.launch\w*|floem\.launch)$/,
    reads: /^iced\.Settings$/,
    interfaceWords: ["iced", "cosmic", "slint", "druid", "gpui", "dioxus", "floem"],
  },
  {
    label: "a windowing library",
    languages: [...NATIVE, ...JVM, "rust", "go", "python", "csharp"],
    triggers: [
      "SDL_CreateWindow",
      "glfwCreateWindow",
      "glfw.CreateWindow",
      "winit::event_loop",
      "XCreateWindow",
      "Fl::run",
      "Lwjgl3Application",
      "tao::event_loop",
    ],
    calls:
      /^(?:SDL_CreateWindow|glfw\.?CreateWindow|XCreateWindow|Fl\.run|Lwjgl3Application|EventLoop(?:Builder)?\.\w+)$/,
    interfaceWords: [],
    needsPackaging: true,
  },
];
