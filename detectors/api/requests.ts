// Whether code is about the requests that the service answers.
import { enclosing, type Node } from "../kit/index.ts";
import { contextOf } from "../signs/positions.ts";

export const API_FOLDER = /(?:^|\/)api\//i;

const ABOUT_REQUESTS =
  /\b(?:apis?|routes?|routers?|controllers?|handlers?|views?|requests?|req|endpoints?|server|resources?|middlewares?|dtos?|forms?|web|http|rest)\b/;

export const NOT_REQUESTS =
  /\b(?:config|configuration|settings? schema|env|cli|cmd|client|clients|providers?|integrations?)\b/;

export const mayBeOfRequests = (node: Node) => !NOT_REQUESTS.test(contextOf(node));

export function handlesRequests(node: Node): boolean {
  const parameters = enclosing(node, "function")?.parameters ?? [];
  const takesRequest = parameters.some(
    ({ name, type }) => /^(?:req|request)$/.test(name) || /Request\b|Context\b/.test(type ?? ""),
  );
  if (takesRequest) return true;
  const context = contextOf(node);
  return ABOUT_REQUESTS.test(context) && !NOT_REQUESTS.test(context);
}
