import type { SignalDetector } from "../clux/observation.ts";
import { callableName, namedFunctionOf } from "../commands/behaviour/callers.ts";
import { gatesOf } from "../commands/behaviour/gates.ts";
import { collectEffect, networkCalls } from "../effects/index.ts";
import {
  type Code,
  citeEach,
  collectCode,
  counted,
  dotted,
  enclosing,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../kit/index.ts";
import { problemAt } from "./problem.ts";

const OFF_WHEN_TRUE =
  /^(?:InsecureSkipVerify|danger_accept_invalid_(?:certs|hostnames)|ServerCertificate(?:Custom)?ValidationCallback)$/;
const OFF_WHEN_FALSE =
  /^(?:verify|verify_ssl|ssl_verify|verify_certs|verify_peer|rejectUnauthorized|strictSSL|NODE_TLS_REJECT_UNAUTHORIZED|CURLOPT_SSL_VERIFY(?:PEER|HOST))$/;
const OFF_BY_NAME =
  /^(?:_create_unverified_context|CERT_NONE|(?:SSL_)?VERIFY_NONE|DangerousAcceptAnyServerCertificateValidator|NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy|ALLOW_ALL_HOSTNAME_VERIFIER)$/;
const TRIGGERS = [
  "verify",
  "danger_accept",
  "ValidationCallback",
  "rejectUnauthorized",
  "strictSSL",
  "REJECT_UNAUTHORIZED",
  "unverified",
  "CERT_NONE",
  "DangerousAccept",
  "Verifier",
  "InsecureTrust",
  "TrustAll",
];
const LIKELY =
  /SkipVerify|verify(?:_\w{1,5})?["']? ?(?:=>?|:) ?false|danger_accept|ValidationCallback|rejectUnauthorized|strictSSL|REJECT_UNAUTHORIZED|unverified_context|CERT_NONE|VERIFY_NONE|SSL_VERIFY|DangerousAccept|Hostname_?Verifier|InsecureTrust|TrustAll/i;
const OPTED_OUT =
  /insecure|verif|unauthorized|skip|ignore|unsafe|self_?signed|strict|trust|no_?check|disable|allow|cert|ssl|tls/i;
const NAMED_INSECURE = /insecure|unverified|skip|no_?verify|unsafe|disable|ignore|trust_?all/i;
const CHECKS_BY_ITSELF = /^(?:VerifyPeerCertificate|VerifyConnection|checkServerIdentity)$/;

function truthOf(value: Node | undefined): boolean | undefined {
  if (value?.kind === "function")
    return value.body.length === 1 && value.body[0]?.kind === "jump" ? truthOf(value.body[0].value) : undefined;
  if (value?.kind === "string") return value.value === "0" ? false : undefined;
  return value?.kind === "literal" && value.value !== null ? Boolean(value.value) : undefined;
}

const turnsOff = (name: string, value: Node | undefined) =>
  (OFF_WHEN_TRUE.test(name) && truthOf(value) === true) || (OFF_WHEN_FALSE.test(name) && truthOf(value) === false);

/** A bare `verify` is also about signatures and tokens, so it counts only on a request or its session. */
function isAboutTls(project: Project, setting: Node, name: string): boolean {
  if (name !== "verify") return true;
  if (setting.kind === "assign") return /session|client|http/i.test(dotted(setting.target));
  const call = enclosing(setting, "call");
  return (
    call !== undefined &&
    (Boolean(networkCalls.of(project, call)) || /^(?:get|post|put|request|Client)$/.test(nameOf(call)))
  );
}

function switchesIn(project: Project, code: Code): Node[] {
  const keyOf = (node: Node) =>
    node.kind === "index" && node.index.kind === "string" ? node.index.value : nameOf(node);
  const isUsed = (node: Node) => !["operation", "case", "array"].includes(parentOf(node)?.kind ?? "");
  return [
    ...code
      .all("field")
      .filter(
        (field) => turnsOff(field.name || nameOf(field.key), field.value) && isAboutTls(project, field, field.name),
      ),
    ...code
      .all("assign")
      .filter(
        (assign) => turnsOff(keyOf(assign.target), assign.value) && isAboutTls(project, assign, keyOf(assign.target)),
      ),
    ...code
      .all("call")
      .filter(
        (call) =>
          (nameOf(call) !== "verify" && turnsOff(nameOf(call), call.args[0])) ||
          (/setopt/.test(nameOf(call)) && turnsOff(nameOf(call.args[1]), call.args[2])),
      ),
    ...[...code.all("name"), ...code.all("member")].filter((node) => OFF_BY_NAME.test(node.name) && isUsed(node)),
  ];
}

function isChosen(project: Project, setting: Node): boolean {
  const owner = namedFunctionOf(setting);
  const conditions = gatesOf(project, setting).map(({ condition }) => condition);
  const words = [...within(conditions, "name"), ...within(conditions, "member")].map(nameOf);
  const texts = within(conditions, "string").map(({ value }) => value);
  if ([...words, ...texts].some((word) => OPTED_OUT.test(word))) return true;
  if (owner && NAMED_INSECURE.test(callableName(owner))) return true;
  return [...within(owner ?? [], "field"), ...within(owner ?? [], "member")].some(({ name }) =>
    CHECKS_BY_ITSELF.test(name),
  );
}

function verified(line: string): string {
  const rewritten = line
    .replace(/((?:SkipVerify|invalid_\w{1,9})\W{1,4})true/, "$1options.insecure")
    .replace(/, ?verify=False/, "")
    .replace(/\bfalse\b/, "true")
    .replace(/\bFalse\b/, "True");
  return rewritten === line
    ? "keep verification on, and turn it off only under an option such as --insecure"
    : rewritten;
}

export const tlsVerified: SignalDetector = {
  id: "SEC-4",
  observe(project, { program: { files } }) {
    const { hits, gap } = collectCode(project, {
      files,
      triggers: TRIGGERS,
      pattern: LIKELY,
      find: (code) => switchesIn(project, code),
    });
    const forced = hits.filter((setting) => !isChosen(project, setting));
    const requests = collectEffect(project, networkCalls, { files, limit: 10 }).hits;
    const problems = forced.map((setting) => problemAt(project, "verification-off", setting, verified));
    const sound = citeEach(project, [...hits.filter((setting) => !forced.includes(setting)), ...requests]);
    return {
      sound: sound.filter(({ path, line }) => !problems.some(({ at }) => at.path === path && at.line === line)),
      problems,
      detail: `${counted(files.length, "file")} searched for settings that turn it off`,
      gap,
    };
  },
};
