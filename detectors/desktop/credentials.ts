import { environmentReads, searchEffect } from "../effects/index.ts";
import type { FactDetector, Project } from "../kit/index.ts";
import { searchUses, type Usage } from "../signs/usage.ts";
import { ownFilesNamed } from "./declarations.ts";

const SYSTEM_STORES: Usage[] = [
  {
    label: "Keychain",
    triggers: ["SecItemAdd", "SecKeychainAdd", "Keychain", "Valet"],
    calls: /^(?:SecItemAdd|SecKeychainAdd\w{1,20})$/,
    uses: /^(?:KeychainAccess|KeychainSwift|SimpleKeychain|SwiftKeychainWrapper|SAMKeychain|Valet)$/,
  },
  {
    label: "DPAPI",
    triggers: ["ProtectedData", "CryptProtectData"],
    calls: /(?:^|\.)(?:ProtectedData\.Protect|CryptProtectData)$/,
  },
  {
    label: "Credential Manager",
    triggers: ["CredWrite", "PasswordVault", "CredentialManager"],
    calls: /(?:^|\.)(?:CredWrite[AW]?|PasswordVault|CredentialManager\.(?:Write|Save)Credentials?)$/,
  },
  {
    label: "Secret Service",
    triggers: ["password_store", "KWallet", "secretstorage", "oo7", "secret_service"],
    calls: /^(?:secret_|(?:lib)?[sS]ecret\.)password_store\w{0,12}$|\.writePassword$/,
    uses: /^(?:secretstorage|oo7|secret_service)\b/,
  },
  {
    label: "QtKeychain",
    triggers: ["WritePasswordJob"],
    calls: /(?:^|\.)WritePasswordJob$/,
    declares: /WritePasswordJob/,
  },
  { label: "safeStorage", triggers: ["safeStorage"], calls: /(?:^|\.)safeStorage\.encryptString\w{0,5}$/ },
  { label: "keytar", triggers: ["keytar"], calls: /\.setPassword$/ },
  {
    label: "the system keyring",
    triggers: ["keyring", "keychain"],
    calls: /^keyring\.(?:Set|Open|set_password|Entry\.new\w{0,12})$|^keychain\.AddItem$|^Keyring\.create$/,
    uses: /^(?:keyring(?:_core)?$|@napi-rs\/keyring|tauri_plugin_keyring|tauri-plugin-keyring)/,
  },
];

export const systemStore: FactDetector = {
  id: "desktop.system-store",
  detect: (project, { files }) => searchUses(project, { files, usages: SYSTEM_STORES }),
};

const BUNDLER_CONFIG = /(?:webpack|vite|rollup|esbuild)[\w.-]{0,30}\.[cm]?[jt]s$/;
const CREDENTIAL_VARIABLE = /(?:^|_)(?:TOKEN|PASS(?:WORD|WD|PHRASE)?|API_?KEY|SECRET(?:_ACCESS)?_KEY)$/;
/** The window system's, or a key of the app's maker that a bundler writes into the build. */
const NOT_THE_USERS =
  /ACTIVATION|STARTUP|^(?:VITE|REACT_APP|VUE_APP|NEXT_PUBLIC|APPLE|CSC|TAURI|SENTRY)_|CLIENT|PROXY|SIGNING|TEST|FUZZ|_AFL_/;

export const environmentSignIn: FactDetector = {
  id: "desktop.environment-sign-in",
  detect: (project, { files }) =>
    searchEffect(project, environmentReads, {
      files,
      triggers: ["TOKEN", "PASS", "API_KEY", "APIKEY", "SECRET"],
      pattern: /env/i,
      keep: ({ name = "" }) => CREDENTIAL_VARIABLE.test(name) && !NOT_THE_USERS.test(name) && !isBuiltIn(project, name),
    }),
};

function isBuiltIn(project: Project, variable: string): boolean {
  return ownFilesNamed(project, BUNDLER_CONFIG).some((path) => project.mentions(path, [variable]));
}
