import { type FactDetector, firstOf } from "../kit/index.ts";
import { documentedInstall } from "./installs.ts";
import { packageManagerRelease, releaseAssets } from "./published.ts";
import { type Declaration, declared, doneInCi, scripted } from "./sources.ts";
import { linkedStorePage } from "./store-pages.ts";

const DEFINITIONS: Declaration[] = [
  [/\.iss(?:\.in)?$/, /^\[Setup\]/i],
  [/\.nsi(?:\.in)?$/, /^\s*(?:OutFile|Section)\b/i],
  [/\.wxs(?:\.in)?$/, /<(?:Product|Package|Bundle)\b/],
  [/\.(?:wixproj|wapproj|vdproj|aip|install4j|pkgproj)$/],
  [/(?:^|\/)(?:Package\.appxmanifest|AppxManifest\.xml)$/i, /<Identity\b/],
  [
    /(?:^|\/)electron-builder[\w.-]{0,30}\.(?:ya?ml|json5?|toml|[cm]?[jt]s)$/,
    /\b(?:dmg|nsis|AppImage|deb|rpm|msi|snap|pkg|appx)\b/,
  ],
  [
    /(?:^|\/)(?:forge\.config\.[cm]?[jt]s|package\.json)$/,
    /@electron-forge\/maker-(?:dmg|squirrel|deb|rpm|wix|pkg|appx|msix|flatpak|snap)/,
  ],
  [
    /^(?:(?:bin|scripts?|build|tools|tasks)\/[\w./-]+|[Gg]ulpfile)\.[cm]?[jt]s$/,
    /(?:require\(|from |import\()["'](?:appdmg|electron-(?:winstaller|wix-msi|installer-\w+)|gulp-appdmg|innosetup\S*)["']/,
  ],
  [/(?:^|\/)tauri(?:\.\w{1,12})?\.conf\.json5?$/, /"active": ?true|"targets":/],
  [
    /(?:^|\/)CMakeLists\.txt$|\.cmake(?:\.in)?$/,
    /(?:\(|APPEND )CPACK_GENERATOR\b.{0,120}\b(?:DEB|RPM|NSIS|WIX|DragNDrop|productbuild|IFW|INNOSETUP)/,
  ],
  [/(?:^|\/)Cargo\.toml$/, /^\[package\.metadata\.(?:deb|generate-rpm|wix|bundle|packager|appimage)\b/],
  [/\.gradle(?:\.kts)?$/, /TargetFormat\.(?:Dmg|Msi|Deb|Rpm|Pkg|Exe)|^\s*jpackage \{/],
  [/(?:^|\/)pom\.xml$/, /jpackage-maven-plugin|javapackager|<artifactId>jdeb</],
  [/(?:^|\/)pyproject\.toml$/, /^\[tool\.briefcase\]/],
  [/(?:^|\/)snapcraft\.ya?ml(?:\.in)?$/, /^(?:apps|parts):/],
  [
    /(?:^|\/)\w{2,10}\.[\w-]{1,40}\.[\w.-]{1,60}\.(?:ya?ml|json)$|flatpak[^/]{0,40}\/[^/]+\.(?:ya?ml|json)$/,
    /finish-args/,
  ],
  [/(?:^|\/)AppImageBuilder[\w.-]{0,30}\.ya?ml$/],
  [/(?:^|\/)debian\/control$/i, /^Package:/],
  [/\.spec(?:\.in)?$/, /^%files/],
];
const BUILDS =
  /^(?:create-dmg|appdmg|dmgbuild|dropdmg|hdiutil create|pkgbuild|productbuild|packagesbuild|makensis|iscc|candle|wix build|makeappx pack|appimagetool|appimage-builder|linuxdeploy|flatpak-builder|snapcraft(?:$| pack| --)|dpkg-deb .{0,60}(?:-b|--build)|dpkg (?:-b|--build)|dpkg-buildpackage|debuild|rpmbuild|fpm |nfpm p|jpackage|binarycreator|vpk pack|squirrel .{0,20}releasify|electron-installer-|electron-forge (?:make|publish)|electron-builder(?! install-app-deps| .{0,200}--dir)|(?:cargo )?tauri build(?!.{0,200}--no-bundle)|cargo (?:deb|wix|bundle|packager|generate-rpm)|briefcase package|macdeployqt .{0,200}-dmg|wails build .{0,200}-nsis|python setup\.py .{0,60}bdist_(?:msi|dmg))/i;
const BUILD_WORDS = [
  "dmg",
  "hdiutil",
  "pkgbuild",
  "productbuild",
  "packagesbuild",
  "nsis",
  "iscc",
  "wix",
  "makeappx",
  "appimage",
  "linuxdeploy",
  "flatpak",
  "snapcraft",
  "dpkg",
  "debuild",
  "rpmbuild",
  "fpm",
  "jpackage",
  "binarycreator",
  "vpk",
  "squirrel",
  "electron-",
  "tauri",
  "cargo deb",
  "cargo bundle",
  "briefcase",
  "bdist_",
];
const BUILD_ACTION =
  /tauri-action|action-electron-builder|flatpak-builder|^snapcore\/action-build|inno-?setup|nsis-action|makensis|create-dmg|build-appimage/;
const INSTALLER_FILE =
  /\.(?:dmg|pkg|msi|msix|msixbundle|appx|appimage|deb|rpm|snap|flatpak)\b|(?:setup|install)[^\n]{0,60}\.exe/i;

export const installer: FactDetector = {
  id: "shipping.installer",
  detect: (project) =>
    firstOf(
      () => declared(project, DEFINITIONS),
      () => scripted(project, BUILD_WORDS, BUILDS),
      () =>
        doneInCi(project, { command: ({ text }) => BUILDS.test(text), action: ({ name }) => BUILD_ACTION.test(name) }),
    ),
};

const MANAGER_MANIFESTS: Declaration[] = [
  [/\.installer\.yaml$/, /^PackageIdentifier:/],
  [/(?:^|\/)chocolateyinstall\.ps1$/i],
  [/(?:^|\/)Casks\/[^/]+\.rb$/, /^cask /],
];

export const unattendedInstall: FactDetector = {
  id: "shipping.unattended-install",
  detect(project, surface) {
    return firstOf(
      () => documentedInstall(project, surface, ["system", "registry"]),
      () => releaseAssets(project),
      () => packageManagerRelease(project),
      () => declared(project, MANAGER_MANIFESTS),
      () => linkedStorePage(project, surface),
      () =>
        doneInCi(project, {
          action: ({ name, inputs }) =>
            name.endsWith("upload-artifact") && INSTALLER_FILE.test(inputs.get("path") ?? ""),
        }),
    );
  },
};
