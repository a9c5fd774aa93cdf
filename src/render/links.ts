import type { Evidence, Report } from "../report/schema.ts";

type Repository = Report["repository"];

/** A stored report can hold any text, and only a plain web address may become a link. */
const WEB_ADDRESS = /^https:\/\/[\w.:-]+\/[\w.~/+-]+$/;

type FileRoute = (revision: string, path: string, line: number, isTag: boolean) => string;

const FORGES: [host: RegExp, route: FileRoute][] = [
  [/gitlab|salsa\.debian|invent\.kde|framagit/, (revision, path, line) => `-/blob/${revision}/${path}#L${line}`],
  [/^bitbucket\.org$/, (revision, path, line) => `src/${revision}/${path}#lines-${line}`],
  [
    /codeberg|gitea|forgejo/,
    (revision, path, line, isTag) => `src/${isTag ? "tag" : "commit"}/${revision}/${path}#L${line}`,
  ],
  [/^git\.sr\.ht$/, (revision, path, line) => `tree/${revision}/item/${path}#L${line}`],
];
const likeGitHub: FileRoute = (revision, path, line) => `blob/${revision}/${path}#L${line}`;

export function repositoryLink({ url }: Repository): string | undefined {
  return url !== null && WEB_ADDRESS.test(url) ? url : undefined;
}

/** The cited line on the repository's forge, at the scanned commit or the evidence's tag. */
export function evidenceLink(repository: Repository, { path, line, ref }: Evidence): string | undefined {
  const home = repositoryLink(repository);
  const revision = ref ?? repository.commit;
  if (!home || !revision) return undefined;
  const host = home.split("/")[2] ?? "";
  const route = FORGES.find(([pattern]) => pattern.test(host))?.[1] ?? likeGitHub;
  return `${home}/${route(encodePath(revision), encodePath((repository.folder ?? "") + path), line, ref !== undefined)}`;
}

/** Safe in a URI, and in a Markdown link's parentheses. */
export function encodePath(path: string): string {
  // Through bytes, because half a surrogate pair would throw.
  return encodeURIComponent(Buffer.from(path).toString())
    .replaceAll("%2F", "/")
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
}
