import type { Doc } from "../../docs/doc.ts";
import { docFiles, isTranslation } from "../../docs/files.ts";
import { fileNameOf, type Model, wordsOf } from "../../kit/index.ts";
import { Words } from "../words.ts";

/** Other programs' plugins, and the project's own tooling. */
export const OTHER_SUBJECT = new Words(
  "vs code, vscode, visual studio, editor, ide, intellij, jetbrains, vim, neovim, emacs, zsh, claude, gradle, maven",
  "browser, shell, markdown it, pre commit, migration, migrating, upgrading, deprecated, deprecation, removed",
);
export const HISTORY_PAGE =
  /migrat|upgrad|(?:^|\/)(?:_?posts|blog|rfcs?|adrs?|proposals|plans|specs|archived?|versioned_docs)\//i;
/** There, "adding a provider" means editing the product. */
const FOR_CONTRIBUTORS = /contribut|hacking|internals|architecture/i;
const MOST_PAGES = 400;
const LEAST_SPANS = 2;

export const isOnOtherSubject = (page: string) => OTHER_SUBJECT.areIn(wordsOf(fileNameOf(page)));

/** The pages that tell users about today's product. */
export const userPages: Model<string[]> = (project) =>
  project
    .get(docFiles)
    .filter((path) => !HISTORY_PAGE.test(path) && !FOR_CONTRIBUTORS.test(path) && !isTranslation(path))
    .slice(0, MOST_PAGES)
    .filter((path) => !isOnOtherSubject(path));

/** The code blocks that start below one line, and no later than another. */
export const blocksBetween = (doc: Doc, line: number, endLine: number) =>
  doc.blocks.filter((block) => block.line > line && block.line <= endLine);

/** Whether prose has enough code spans to say how something is named or called. */
export const hasCodeSpans = (text: string) => text.split("`").length > 2 * LEAST_SPANS;
