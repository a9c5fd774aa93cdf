import { logs } from "../effects/index.ts";
import { type Code, collectCode, type Fact, type Node, nameOf, type Project, parentOf, unknown } from "../kit/index.ts";
import { secretIn, shownParts } from "./flow.ts";
import { SECRET_WORDS } from "./names.ts";

const SECRET_PARAMETER = /[?&](?:api_?key|key|(?:access_|auth_?)?token|password|secret)=/i;

function secretUrlsIn(project: Project, code: Code): Node[] {
  return code.all("string").filter((text) => {
    const built = SECRET_PARAMETER.test(text.value) ? parentOf(text) : undefined;
    return built !== undefined && secretIn(project, built) !== undefined;
  });
}

/** A doubt: some URL carries a credential and some statement logs URLs, but the way between them can't be followed. */
export function doubtOverUrls(project: Project, files: readonly string[], statements: Node[]): Fact | undefined {
  const showsUrl = (statement: Node) =>
    logs
      .of(project, statement)
      ?.values.flatMap(shownParts)
      .some((part) => /^(?:request_?)?ur[li]$/i.test(nameOf(part)));
  const logged = statements.find(showsUrl);
  if (!logged) return undefined;
  const find = (code: Code) => secretUrlsIn(project, code);
  const [url] = collectCode(project, { files, triggers: SECRET_WORDS, pattern: SECRET_PARAMETER, limit: 1, find }).hits;
  if (!url) return undefined;
  return unknown(
    "a credential is put in a URL, and URLs are logged",
    "check that such a URL never reaches a log, or send the credential in a header",
    [project.cite(url), project.cite(logged)],
  );
}
