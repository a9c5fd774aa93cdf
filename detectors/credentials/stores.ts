import { callList } from "../effects/index.ts";
import {
  type Code,
  collectCode,
  dotted,
  type Findings,
  firstImportOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../kit/index.ts";
import type { Source } from "./source.ts";

const keyringCalls = callList({
  go: "keyring.{Get,Set,Open} go-keyring.{Get,Set} go-keychain.{GetGenericPassword,AddItem} wincred.GetGenericCredential docker-credential-helpers.{Get,Store}",
  python: "keyring.{get_password,set_password,get_credential}",
  javascript:
    "keytar.{getPassword,setPassword,findPassword,findCredentials} @napi-rs/keyring.Entry safeStorage.{encryptString,decryptString}",
  rust: "keyring.{get_password,set_password,new}",
  java: "Keyring.{getPassword,setPassword}",
  csharp: "ProtectedData.{Protect,Unprotect} PasswordVault CredRead CredWrite",
  swift: "SecItemCopyMatching SecItemAdd Keychain KeychainSwift",
  c: "QKeychain.{ReadPasswordJob,WritePasswordJob} secret_password_lookup_sync secret_password_store_sync SecItemCopyMatching CredReadW CredReadA",
});

/** An optional keyring is often loaded at run time, into a variable of its own name. */
const LOADED_KEYRING = /^(?:keyring|keytar)\.[gs]et_?[pP]assword$/;

const STANDARD_FILE =
  /(?:^|[/\\])([._]netrc|\.pgpass|\.my\.cnf|\.pypirc|\.git-credentials|\.vault-token|\.dockercfg|\.docker\/config\.json|auth\.json|\.?credentials\.(?:json|toml|ya?ml|ini)|\.\w{1,20}\/credentials)$/;
const NETRC_CALL = /^(?:get_?)?netrc(?:_?auth)?$|^(?:parse|read|load)_?netrc/i;
/** Files that hold other things too, with the words of code that is after the credentials. */
const SHARED_FILES: [RegExp, string[]][] = [
  [/(?:^|[/\\])((?:api[_-]?)?keys\.(?:json|toml|ya?ml))$/, ["api key", "api_key", "apikey"]],
  [/(?:^|[/\\])(\.npmrc)$/, ["_authToken", "npmAuthToken", "_password"]],
];

/** Dependencies that find the user's credentials themselves, by the name that docs give to the place. */
const FINDERS = Object.entries({
  netrc: "netrc github.com/bgentry/go-netrc github.com/jdx/go-netrc github.com/jdxcode/netrc netrc-parser",
  kubeconfig:
    "k8s.io/client-go/tools/clientcmd k8s.io/cli-runtime/pkg/genericclioptions kubernetes.config kube::config @kubernetes/client-node",
  pgpass: "pgpass github.com/jackc/pgpassfile",
  SSH_AUTH_SOCK: "golang.org/x/crypto/ssh/agent auth_git2",
  GH_TOKEN: "github.com/cli/go-gh/v2/pkg/auth github.com/cli/go-gh/pkg/auth",
  AZURE_CLIENT_SECRET:
    "azure.identity @azure/identity Azure.Identity com.azure.identity github.com/Azure/azure-sdk-for-go/sdk/azidentity",
  npmrc: "registry-auth-token @npmcli/config @pnpm/npm-conf",
  "docker/config.json":
    "github.com/docker/cli/cli/config/credentials github.com/google/go-containerregistry/pkg/authn docker_credential oras.land/oras-go/v2/registry/remote/credentials",
  AWS_ACCESS_KEY_ID:
    "github.com/aws/aws-sdk-go-v2/config github.com/aws/aws-sdk-go/aws/session aws_config boto3 aioboto3 botocore.session @aws-sdk/credential-providers @aws-sdk/credential-provider-node",
  GOOGLE_APPLICATION_CREDENTIALS: "golang.org/x/oauth2/google google.auth google-auth-library",
}).map(([name, modules]) => ({ name, modules: modules.split(" ") }));

const FINDER_MODULES = FINDERS.flatMap(({ modules }) => modules);

const STORE_WORDS = [
  ...["netrc", "keyring", "keytar", "keychain", "SecItem", "ProtectedData", "PasswordVault", "safeStorage", "wincred"],
  ...["CredRead", "CredWrite", "secret_password", "credential-helpers", "PasswordJob"],
  ...[".pgpass", ".my.cnf", ".pypirc", "_authToken", "npmAuthToken", ".git-credentials", ".vault-token", ".dockercfg"],
  ...[".docker/config.json", "auth.json", '/credentials"', "/credentials'"],
  ...["credentials", "keys"].flatMap((stem) => ["json", "toml", "yml", "yaml", "ini"].map((type) => `${stem}.${type}`)),
];

function findersIn(project: Project, files: readonly string[]): Source[] {
  const importers = files.filter((path) => project.mentions(path, FINDER_MODULES));
  return FINDERS.flatMap(({ name, modules }) => {
    const find = (code: Code) => firstImportOf(code, ...modules).filter(({ typeOnly }) => !typeOnly);
    const { hits } = collectCode(project, { files: importers, triggers: modules, find, limit: 1 });
    return hits.map((node) => ({ way: "standard file", name, node }) as const);
  });
}

const TAKES_A_PATH =
  /join|open|read|load|parse|expand|resolve|path|file|exist|stat$|home|dir|append|push$|combine|sprintf|format|^(?:new|get|of|from)$/i;
const NAMES_A_PLACE = /file|path|location|candidate|name$|rc$|pgpass|cnf|cred|auth/i;
const ABOUT_OTHER_FILES = /ignore|exclu|sensitive|deny|block|pattern|secret_?files|icon|syntax|lang|filenames/i;
const MOST_PLACES = 3;

/** Whether a file's name is made into a path, opened, or kept under a path's name. A table or a comparison only names it. */
function isOpened(name: Node): boolean {
  const user = parentOf(name);
  if (!user) return false;
  const isPlace = (label: string) => NAMES_A_PLACE.test(label) && !ABOUT_OTHER_FILES.test(label);
  switch (user.kind) {
    case "call":
      return user.args.includes(name)
        ? TAKES_A_PATH.test(nameOf(user)) && !ABOUT_OTHER_FILES.test(nameOf(user))
        : isOpened(user);
    case "template":
      return true;
    case "operation":
      return /^[+/]$/.test(user.operator) || (!/^[=!]/.test(user.operator) && isOpened(user));
    // A longer list is what a tool ignores or highlights.
    case "array":
    case "object":
      return within(user, "string").length <= MOST_PLACES && isOpened(user);
    case "binding":
      return isPlace(user.name);
    case "assign":
      return isPlace(nameOf(user.target));
    case "field":
      return /^(?:default|value)$/i.test(user.name) || (/^\w+$/.test(user.name) && isPlace(user.name));
    case "loop":
    case "jump":
      return true;
    case "member":
    case "if":
      return isOpened(user);
    default:
      return false;
  }
}

function storesIn(project: Project, code: Code): Source[] {
  const calls = code.all("call");
  const netrc = calls.find((call) => NETRC_CALL.test(nameOf(call)));
  const known = [
    STANDARD_FILE,
    ...SHARED_FILES.flatMap(([file, words]) => (project.mentions(code.path, words) ? file : [])),
  ];
  const fileNamed = (path: string) => known.map((file) => file.exec(path)?.[1]).find(Boolean);
  const files = code.all("string").flatMap((node): Source[] => {
    const name = node.value.length < 80 ? fileNamed(node.value) : undefined;
    return name && !node.value.includes("*") && isOpened(node)
      ? [{ way: "standard file", name: name.replace(/^[._]/, ""), node }]
      : [];
  });
  return [
    ...(netrc ? [{ way: "standard file", name: "netrc", node: netrc } as const] : []),
    ...files,
    ...calls
      .filter((call) => LOADED_KEYRING.test(dotted(call.callee)) || keyringCalls(project, call))
      .map((node) => ({ way: "keyring", name: "keyring", node }) as const),
  ];
}

/** The keyring and the standard files that some files read credentials from. */
export function credentialStores(project: Project, files: readonly string[]): Findings<Source> {
  const { hits, gap } = collectCode(project, { files, triggers: STORE_WORDS, find: (code) => storesIn(project, code) });
  const others = findersIn(project, files).filter(({ name }) => !hits.some((hit) => hit.name === name));
  return { hits: [...hits, ...others], gap };
}
