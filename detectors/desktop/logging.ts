import { extname } from "node:path/posix";
import { collectEffect, logs, prints } from "../effects/index.ts";
import { languageOf } from "../files/languages.ts";
import {
  absent,
  citeEach,
  codeOf,
  type Fact,
  type FactDetector,
  familyOf,
  type Project,
  present,
} from "../kit/index.ts";
import { throughWrappers, wrapperCalls } from "./log-wrappers.ts";

/** The files nearest the app's start are a fair sample, and spare a large app a full parse. */
const ENOUGH_STATEMENTS = 60;
/** An interface is full of warnings and debug views that log nothing, so a file is parsed only for something like a call. */
const MAY_LOG =
  /(?<!dia|cata|change|ana)log(?!in(?!f)|out|ic|o\b|y\b)\w{0,24}[?!]?(?: ?\(|\s{0,40}\.\w|->|::)|(?:debug|warn)\w{0,12}[(!]|debug\w{0,8}\.\w{1,12}\(|tracing|(?:info|error)!|qC?(?:Info|Critical)|consola|Timber/i;

/** An app sets its logging up in its own language, not in the few native or script files beside it. */
export function gapIn(project: Project, language: string, gap: Fact | undefined): Fact | undefined {
  const path = gap?.evidence[0]?.path;
  const isBeside = path && familyOf(languageOf(project, path) ?? language) !== familyOf(language);
  return isBeside && project.fact("product.readable").state === "present" ? undefined : gap;
}

export const standardLogger: FactDetector = {
  id: "desktop.standard-logger",
  detect(project, { files, language }) {
    const { hits, gap } = collectEffect(project, logs, { files, pattern: MAY_LOG, limit: ENOUGH_STATEMENTS });
    const traced = throughWrappers(project, files, hits);
    const standard = traced.filter(({ source }) => source === "standard");
    const homeMade = traced.filter(({ source }) => source === "home-made");
    const [first] = standard;
    if (!first && homeMade.length === 0) return gapIn(project, language, gap) ?? absent();
    if (!first || homeMade.length > standard.length) {
      const detail = `${homeMade.length} of ${hits.length} statements read go through a home-made one`;
      return absent(detail, citeEach(project, homeMade, 2));
    }
    // A web view's `console` is the browser's own, so only prints in the language of the logger compete with it.
    const loggerEnding = extname(codeOf(first.node).path);
    const logged = hits.length - homeMade.length;
    const rivals = {
      files: files.filter((path) => extname(path) === loggerEnding),
      limit: logged * 2 + ENOUGH_STATEMENTS,
    };
    const printed = hits.length < ENOUGH_STATEMENTS ? collectEffect(project, prints, rivals).hits : [];
    const indirect = () => wrapperCalls(project, files, standard, printed.length).length;
    if (printed.length > logged * 2 && printed.length > (logged + indirect()) * 2) {
      return absent("it mostly prints instead", citeEach(project, printed, 2));
    }
    return present(citeEach(project, standard, 3), first.library);
  },
};
