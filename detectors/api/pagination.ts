import { dotted, enclosing, type FactDetector, type Node, nameOf, parentOf, within } from "../kit/index.ts";
import { contextOf, isLookedUp, isWritten, lookupOf, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { API_FOLDER, handlesRequests, mayBeOfRequests, NOT_REQUESTS } from "./requests.ts";

const PAGE_PARAMETER =
  /^(?:page|per_?page|page_?(?:size|token|number)|offset|cursor|start(?:_?index)?|skip|(?:starting_)?after|_next)$/i;

const QUERY = /query|param|args|\bGET\b|request|\breq\b|FormValue|input/i;

/** Hono's `c.req.query(…)`, whose parts come outermost first. */
const OF_CONTEXT = /^query req c\b/;

const DECLARED_IN_QUERY = /\b(?:From)?Query\b|(?:Request|Query)Param\b|\b(?:form|query|schema):"|\bz\b/;

/** A framework fills the parameters of an annotated handler from the query. */
function isHandlerParameter(node: Node): boolean {
  const handler = parentOf(node);
  const annotations = handler?.kind === "function" ? (handler.annotations ?? []) : [];
  return annotations.some((one) => nameOf(one) === "get") || (annotations.length > 0 && handlesRequests(node));
}

function isQueryParameter(node: Node): boolean {
  // Without a limit beside it, `start` or `after` is a time.
  const isAmbiguous = node.kind === "string" && /^(?:start|after)$/.test(node.value);
  if (isAmbiguous && !within(enclosing(node, "function") ?? [], "string").some(({ value }) => value === "limit"))
    return false;
  // In Express this is a part of the path, such as a page's name.
  if (dotted(node) === "req.params.page") return false;
  const lookup = textUnder(lookupOf(node));
  return isLookedUp(node) && QUERY.test(lookup) && (handlesRequests(node) || OF_CONTEXT.test(lookup));
}

/** Whatever the helper is called, a function that reads both from one place is paging a list. */
function isReadWithLimit(offset: Node): boolean {
  const sourceOf = (node: Node) => {
    const read = lookupOf(node);
    const source = read.kind === "index" ? read.object : read.kind === "call" ? read.callee : undefined;
    return source && !isWritten(node) ? dotted(source) : undefined;
  };
  const source = sourceOf(offset);
  const strings = source ? within(enclosing(offset, "function") ?? [], "string") : [];
  return strings.some((one) => one.value === "limit" && sourceOf(one) === source);
}

/** `query.offset` is a page's when the same function reads `query.limit`. */
function hasSizeBeside(offset: Node): boolean {
  const source = offset.kind === "member" ? dotted(offset.object) : "";
  return within(enclosing(offset, "function") ?? [], "member").some(
    ({ name, object }) => /^(?:limit|take|size|count)$/i.test(name) && dotted(object) === source,
  );
}

const PAGING: Sign[] = [
  {
    label: "Spring Data pages",
    triggers: ["Pageable", "PageRequest"],
    declares: /^Pageable\??$/,
    calls: /^PageRequest\.of$/,
  },
  {
    label: "a pagination class",
    triggers: ["PAGINATION_CLASS", "pagination_class"],
    key: /^(?:DEFAULT_PAGINATION_CLASS|pagination_class)$/,
    given: /^(?!null$)/,
  },
  callTo(
    "a paginator",
    "paginate jsonPaginate fastPaginate paginateRaw simplePaginate cursorPaginate pagy Paginator paginate_queryset add_pagination",
    {
      pattern: /(?:aginat\w{1,12}|pagy) ?\(/,
      where: (node) => !/\b(?:octokit|client|github)\b/i.test(textUnder(node.kind === "call" ? node.callee : node)),
    },
  ),
  {
    label: "page parameters",
    triggers: ["page", "offset", "cursor", "startindex", "start_index", "limit"],
    pattern:
      /(?:query|params?|args|GET|FormValue|input)\w{0,12}(?:\(\))?(?:\??\.|\[|\()(?:\w{1,12}\(|\w{1,7}, )?["':]?(?:page|per_?page|offset|cursor|start_?index|skip|after|_next|limit)/i,
    text: PAGE_PARAMETER,
    reads: /(?:query|params|Query)\.(?:page|per_?[pP]age|page_?[sS]ize|offset|cursor)$/,
    where: isQueryParameter,
  },
  {
    label: "page parameters",
    triggers: ["page", "offset", "cursor", "startindex", "start_index", "since", "skip"],
    pattern:
      /(?:Query|RequestParam|QueryParam)\b[^\n]{0,60}(?:page|offset|cursor|skip|start_?index)|(?:page|offset|cursor)\w{0,6}: [^\n]{0,40}(?:Query\(|z\.)|(?:form|query|schema):"(?:page|offset|cursor|since)|\b(?:page|offset|skip): int/i,
    key: /^(?:page|per_?page|page_?size|offset|skip|cursor|start_?index|since)$/i,
    where: (node) => DECLARED_IN_QUERY.test(textUnder(node)) || isHandlerParameter(node),
  },
  {
    label: "a paginator",
    triggers: ["Pagination(", "/paginator"],
    calls: /(?:[wW]ith\w{0,12}|[gG]et|[pP]arse|[aA]pply)Pagination$|^paginator\.New$/,
    where: (node) => !/\b(?:client|providers?|integrations?|connectors?|importers?)\b/.test(contextOf(node)),
  },
  {
    label: "a limit and an offset",
    triggers: ['"offset"', "'offset'", ":offset"],
    beside: ['"limit"', "'limit'", ":limit"],
    text: /^offset$/,
    where: (node) => isReadWithLimit(node) && handlesRequests(node),
  },
  {
    label: "page parameters",
    triggers: ["Deserialize", "Content {"],
    pattern: /struct \w{0,40}(?:Query|Params|Pagination)\b/,
    key: /^(?:page|offset|cursor)$/,
    where: (node) => /(?:Query|Params|Pagination)$/.test(nameOf(parentOf(node))) && handlesRequests(node),
  },
  {
    label: "a limit and an offset",
    triggers: [".offset", ".skip", ".Offset", ".Skip", ".cursor"],
    pattern: /\b(?:query|body|params|req|request|dto)\.(?:offset|skip|cursor)\b/i,
    reads: /(?:^|\.)(?:query|body|params|req|request|dto)\.(?:offset|skip|cursor)$/i,
    where: (node) => mayBeOfRequests(node) && isLookedUp(node) && hasSizeBeside(node),
  },
  {
    label: "page parameters",
    triggers: ["Paged", "Pagina", "Paging", "PageRe", "PageParam", "PageQuery", "PageDto"],
    pattern: /(?:class|struct|type|record|interface) \w{0,30}Pag(?:ed|ina|ing|e[RPQD])/,
    definesType:
      /\bpag(?:e|ed|ing|inated|ination) (?:request|query|params|parameters|dto|input|args|response|result|list)\b|\bpaginator$/,
    where: (node) =>
      mayBeOfRequests(node) &&
      node.kind === "class" &&
      node.members.some((member) => PAGE_PARAMETER.test(nameOf(member))),
  },
  { label: "page parameters", triggers: ["Query<Pag"], declares: /\bQuery<Pag(?:ing|ination|eParams|eQuery)/ },
  library("a paginator", "flask_paginate fastapi_pagination nestjs-paginate Pagerfanta Knp\\Component\\Pager"),
  {
    label: "page parameters",
    triggers: ["perpage", "per_page", "page_size", "pagesize", "page_token"],
    path: /pagina|paging|search|query|api|request/i,
    key: /^(?:per_?page|page_?size|page_?token)(?:_?(?:query_?)?param)?$/i,
    where: (node) => !NOT_REQUESTS.test(contextOf(node).replace("provider", "")) && node.kind === "binding",
  },
  {
    label: "page parameters",
    triggers: [".query"],
    languages: ["javascript", "typescript"],
    pattern: /\b(?:page|offset|cursor|skip)\b[^}]{0,200}\} = (?:req|request|ctx)\.query/,
    reads: /^(?:req|request|ctx)\.query$/,
    where: (node) => {
      const holder = parentOf(node);
      return holder?.kind === "assign" && /\b(?:page|offset|cursor|skip)\b/.test(textUnder(holder.target));
    },
  },
  {
    label: "a header about further pages",
    triggers: ["next-page", "total-count", "total-pages", "x-pagination", "next-cursor"],
    text: /^(?:x-)?(?:next-(?:page|cursor)|total-(?:count|pages)|pagination[\w-]{0,20})$/i,
    where: (node) => isWritten(node) && mayBeOfRequests(node),
  },
  {
    label: "a link to the next page",
    triggers: ["next_cursor", "nextCursor", "next_page", "nextPage", "total_pages", "totalPages"],
    path: /api|rout|server|controller|handler|resolver|serializer|dto/i,
    key: /^(?:next_?(?:cursor|page(?:_?token)?)|total_?pages)$/i,
    where: (node) => node.kind === "field" && handlesRequests(node) && mayBeOfRequests(node),
  },
];

const API_MODULE = /(?:^|\/)api\.py$/;
const RENDERS_PAGES = ["render_template(", "return view(", "render(request", "TemplateResponse(", "flask_admin"];
const PAGE_CONTROLLER = /^app\/controllers\/(?!application_|concerns\/|api).{1,200}\.rb$/;

export const pagination: FactDetector = {
  id: "api.pagination",
  detect(project, { kind, files }) {
    const api = files.filter((path) => API_FOLDER.test(path));
    // Where the API has a folder of its own, the lists of the pages say nothing of it.
    const servesPages = (path: string) =>
      !API_MODULE.test(path) && (PAGE_CONTROLLER.test(path) || project.mentions(path, RENDERS_PAGES));
    const isApart = api.length > 1 || files.some((path) => API_MODULE.test(path));
    const others = isApart ? files.filter((path) => !servesPages(path)) : files;
    return searchSigns(project, { kind, files: [...new Set([...api, ...others])] }, PAGING);
  },
};
