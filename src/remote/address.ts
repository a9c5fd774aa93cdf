import { ScanError } from "../errors.ts";

export const PROTOCOLS = ["https", "http", "ssh", "git", "file"];
const URL_START = /^[a-z][a-z\d+.-]{0,30}:\/\//i;
/** Git's short form for SSH, `git@host:owner/name`. */
const SCP_FORM = /^\w[\w.-]{0,100}@\w[\w.-]{0,250}:(?![:-])\S+$/;

export interface Address {
  /** What git is given. It may hold a password, so it is never stored or shown. */
  full: string;
  /** Without credentials. */
  shown: string;
  /** The credentials, to keep out of messages. */
  secrets: string[];
}

/** Whether a scan's target is to be cloned. Everything else, git's `ext::` transport included, is a path. */
export function isUrl(target: string): boolean {
  return URL_START.test(target) || SCP_FORM.test(target);
}

export function parseAddress(text: string): Address {
  if (SCP_FORM.test(text)) return { full: text, shown: text, secrets: [] };
  // Not quoted: in a URL that doesn't parse, there is no telling which part is a password.
  const url = URL.canParse(text) && URL_START.test(text) ? new URL(text) : undefined;
  if (!url || /^(?:-|%2d)/i.test(url.hostname)) throw new ScanError("misuse", "the repository's URL is not valid");
  const protocol = url.protocol.slice(0, -1);
  if (!PROTOCOLS.includes(protocol)) {
    throw new ScanError("misuse", `can't clone over ${protocol}; use one of ${PROTOCOLS.join(", ")}`);
  }
  url.hash = "";
  url.search = "";
  const isWeb = protocol.startsWith("http");
  const withCredentials = url.href;
  // Over HTTP a lone user name is often a token; over SSH it is part of the address, and a password has no use.
  const secrets = [url.password || (isWeb ? url.username : "")].filter(Boolean);
  url.password = "";
  if (isWeb) url.username = "";
  return { full: isWeb ? withCredentials : url.href, shown: url.href, secrets };
}
