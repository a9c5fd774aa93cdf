import { whenCredentialsUsed } from "../credentials/in-use.ts";
import { secretKindOf } from "../credentials/names.ts";
import { withoutServer } from "../credentials/own-files.ts";
import { searchDocs } from "../docs/search.ts";
import { environmentReads, searchEffect } from "../effects/index.ts";
import {
  absent,
  type Code,
  dotted,
  literally,
  type Node,
  nameOf,
  type Project,
  searchCode,
  squeezed,
} from "../kit/index.ts";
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

const SETTINGS_WRITE = /^(?:set|setValue|setItem|set_string|put)$/;
const PLAIN_SETTINGS = /\b(?:UserDefaults|defaults|localStorage|QSettings|settings|prefs|preferences)\b/i;
const SECRET_SETTING = /(?:set|setValue|setItem|set_string|put)\([^\n]{0,120}(?:token|password|secret|api_?key)["']/i;
const PROTECTS = /crypt|protect|hash|seal|mask/i;

/** Where a credential is written to the app's settings as it is. */
function plainWrites(code: Code): Node[] {
  return code.all("call").filter((call) => {
    if (!SETTINGS_WRITE.test(nameOf(call)) || !PLAIN_SETTINGS.test(dotted(call.callee))) return false;
    const values = call.args.map((argument) => (argument.kind === "field" ? argument.value : argument));
    const isSecretKey = values.some((key) => key.kind === "string" && secretKindOf(key.value));
    const isSecretValue = values.some((value) => value.kind !== "string" && secretKindOf(nameOf(value)));
    return isSecretKey && isSecretValue && !values.some((value) => PROTECTS.test(dotted(value)));
  });
}

/** `encrypt(password, key)`: the app keeps passwords under a cipher of its own. */
function ownCiphers(code: Code): Node[] {
  return code.all("call").filter((call) => {
    const [plain, key] = call.args;
    return /^encrypt/i.test(nameOf(call)) && plain && /passw/i.test(dotted(plain)) && /key$/i.test(nameOf(key));
  });
}

export const systemStore = whenCredentialsUsed({
  id: "desktop.system-store",
  detect(project, { files }) {
    const stored = searchUses(project, { files, usages: SYSTEM_STORES });
    if (stored.state !== "present") return stored;
    const triggers = ["token", "password", "secret", "apikey", "api_key"];
    const plain = searchCode(project, { files, triggers, pattern: SECRET_SETTING, find: plainWrites });
    if (plain.state === "present") return absent("one is written to plain settings", plain.evidence);
    // DPAPI only encrypts, so a call of it says little about where the user's passwords go.
    if (stored.detail !== "DPAPI") return stored;
    const own = searchCode(project, {
      files,
      triggers: ["encrypt"],
      pattern: /encrypt\w{0,10}\([^\n]{0,60}passw/i,
      find: ownCiphers,
    });
    return own.state === "present" ? absent("passwords are kept under its own cipher", own.evidence) : stored;
  },
});

const BUNDLER_CONFIG = /(?:webpack|vite|rollup|esbuild)[\w.-]{0,30}\.[cm]?[jt]s$/;
const CREDENTIAL_VARIABLE = /(?:^|_)(?:TOKEN|PASS(?:WORD|WD|PHRASE)?|API_?KEY|SECRET(?:_ACCESS)?_KEY)$/;
/** The window system's, a server mode's own login, or a key of the app's maker that a bundler writes into the build. */
const NOT_THE_USERS =
  /ACTIVATION|STARTUP|^(?:VITE|REACT_APP|VUE_APP|NEXT_PUBLIC|APPLE|CSC|TAURI|SENTRY)_|ADMIN|CLIENT|PROXY|SIGNING|TEST|FUZZ|_AFL_/;

const RELEASE_TOOL = /updater|notariz|release|publish/i;

export const environmentSignIn = whenCredentialsUsed({
  id: "desktop.environment-sign-in",
  detect: (project, surface) =>
    searchEffect(project, environmentReads, {
      files: withoutServer(project, surface).filter((path) => !RELEASE_TOOL.test(path)),
      triggers: ["TOKEN", "PASS", "API_KEY", "APIKEY", "SECRET"],
      pattern: /env/i,
      keep: ({ name = "" }) =>
        CREDENTIAL_VARIABLE.test(name) &&
        !NOT_THE_USERS.test(name) &&
        !isBuiltIn(project, name) &&
        isOffered(project, surface.name, name),
    }),
});

/** A variable that is meant for users has the app's name, or is in the docs. Others serve its maker's own set-up. */
function isOffered(project: Project, app: string, variable: string): boolean {
  const prefix = squeezed(app);
  if (prefix !== "" && squeezed(variable).startsWith(prefix)) return true;
  return searchDocs(project, { triggers: [variable], pattern: new RegExp(literally(variable)) }).state === "present";
}

function isBuiltIn(project: Project, variable: string): boolean {
  return ownFilesNamed(project, BUNDLER_CONFIG).some((path) => project.mentions(path, [variable]));
}
