import { callList } from "../effects/index.ts";
import {
  type Code,
  collectCode,
  dotted,
  type Findings,
  importsAny,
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
/** Keys of many sorts go by this name. */
const KEYS_FILE = /(?:^|[/\\])((?:api[_-]?)?keys\.(?:json|toml|ya?ml))$/;
const API_KEY_WORDS = ["api key", "api_key", "apikey"];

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

const STORE_WORDS = [
  ...["netrc", "keyring", "keytar", "keychain", "SecItem", "ProtectedData", "PasswordVault", "safeStorage", "wincred"],
  ...["CredRead", "CredWrite", "secret_password", "credential-helpers", "PasswordJob"],
  ...[
    ".pgpass",
    ".my.cnf",
    ".pypirc",
    ".git-credentials",
    ".vault-token",
    ".dockercfg",
    ".docker/config.json",
    "auth.json",
    '/credentials"',
    "/credentials'",
  ],
  ...["credentials", "keys"].flatMap((stem) => ["json", "toml", "yml", "yaml", "ini"].map((type) => `${stem}.${type}`)),
];

function findersIn(project: Project, files: readonly string[]): Source[] {
  return FINDERS.flatMap(({ name, modules }) => {
    const find = (code: Code) => [importsAny(code, ...modules) ?? []].flat().filter(({ typeOnly }) => !typeOnly);
    const { hits } = collectCode(project, { files, triggers: modules, find, limit: 1 });
    return hits.map((node) => ({ way: "standard file", name, node }) as const);
  });
}

function storesIn(project: Project, code: Code): Source[] {
  const calls = code.all("call");
  const netrc = calls.find((call) => NETRC_CALL.test(nameOf(call)));
  const isAboutKeys = project.mentions(code.path, API_KEY_WORDS);
  const fileNamed = (path: string) => (STANDARD_FILE.exec(path) ?? (isAboutKeys ? KEYS_FILE.exec(path) : null))?.[1];
  const files = code.all("string").flatMap((node): Source[] => {
    const name = node.value.length < 80 ? fileNamed(node.value) : undefined;
    // A list of file names is more often what a tool ignores or highlights.
    const isListed = name && parentOf(node)?.kind === "array" && within(parentOf(node) ?? [], "string").length > 3;
    return name && !isListed && !node.value.includes("*")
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
