import { type Code, dotted, heldBy, type Node, nameOf, type Project, within } from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import { CORE_PARTS, sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { isHardCoded, isImportable, isPublic, type Seam } from "./seam.ts";

const CHAINED = new Words("plugin, addon, middleware, interceptor, hook");
const GIVEN_LIST = /^(?:\w+\.)?(?:opt(?:ion)?s|config|settings)\.(?:plugins|addons|middlewares?|interceptors)$/i;
const TEXT_METHOD = /\.(?:starts?_?with|ends?_?with|split|strip|trim|replace|includes|get|to\w+|lower)$/i;
const ITERATING_CALL = /^(?:forEach|each|reverse_each|reduce|reduceRight|inject|fold)$/;

export const HOOK_LIST_TRIGGERS = CHAINED.list;
const LIST = `(?<!web_?)(?:${CHAINED.list.join("|")})s`;
export const HOOK_LOOP = new RegExp(
  `\\b(?:for|foreach)\\b[^\\n]{0,100}${LIST}|${LIST}[\\w.?]{0,30}\\.(?:forEach|each|reverse_each|reduce|inject|fold)`,
  "i",
);

interface Iteration {
  node: Node;
  over: Node;
  variables: string[];
  body: Node[];
}

function iterationsIn(code: Code): Iteration[] {
  const loops = code
    .all("loop")
    .flatMap((node) =>
      node.over ? [{ node, over: node.over, variables: node.variables.map(nameOf), body: node.body }] : [],
    );
  const calls = code.all("call").flatMap((node) => {
    const step = node.args.find((argument) => argument.kind === "function");
    if (!step || node.callee.kind !== "member" || !ITERATING_CALL.test(node.callee.name)) return [];
    return [{ node, over: node.callee.object, variables: step.parameters.map(nameOf), body: step.body }];
  });
  return [...loops, ...calls];
}

/** Loops that call each function of a list of hooks or middleware that the code doesn't spell out. */
export function hookListsIn(project: Project, code: Code): Seam[] {
  return iterationsIn(code).flatMap(({ node, over, variables, body }) => {
    const words = wordsIn(over);
    if (!CHAINED.areIn(words)) return [];
    const isCalled = (callee: string) => variables.includes(callee.replace(/\.(?:call|apply|invoke|Invoke)$/, ""));
    const callees = within(body, "call").map(({ callee }) => dotted(callee));
    // Any object has methods, so a call of one counts only in a list that the caller's options hold.
    const isGiven = within(over, "member").some((member) => GIVEN_LIST.test(dotted(member)));
    const isAsked = (callee: string) => variables.includes(callee.replace(/\.\w+$/, "")) && !TEXT_METHOD.test(callee);
    const runsEach = callees.some(isCalled) || (isGiven && callees.some(isAsked));
    const list = runsEach ? heldBy(project, over) : undefined;
    return list && !(list.kind === "array" && isHardCoded(list))
      ? [{ node, name: "", parts: CORE_PARTS.foundIn(words) }]
      : [];
  });
}

const ELEMENT = "(?:Plugin|Middleware|Interceptor)(?:Func|Fn|Interface|Type|Protocol)?";
const LIST_OF = String.raw`(?:\[\]\*?|[:=] \[|(?:List|Array|Vec|Collection|Enumerable|Sequence|Iterable|list)[<[])[\w.<> ]{0,50}`;
/** `[]Plugin`, `Plugin[]`, `[any Interceptor]`, `List<Middleware>`, `list[Plugin]`, `Vec<Box<dyn Plugin>>`. */
export const LIST_TYPE = new RegExp(`${LIST_OF}${ELEMENT}\\b|${ELEMENT}\\[\\]`);

/** Public fields that callers fill with plugins or middleware. */
export function partListsIn(project: Project, code: Code): Seam[] {
  if (code.path.endsWith(".d.ts")) return [];
  return code.all("class").flatMap(({ members }) =>
    members.flatMap((node) => {
      if (node.kind !== "binding" || !node.type || !LIST_TYPE.test(`: ${node.type}`)) return [];
      const parts = CHAINED.foundIn(sensesOf(node.name)).filter((part) => sensesOf(node.name).startsWith(part));
      // An application's own middleware is wiring.
      const isOpen = parts.includes("plugin") || (parts.length > 0 && isImportable(project, code.path));
      return isOpen && isPublic(node, node.name) && !isHardCoded(node.value) ? [{ node, name: "", parts }] : [];
    }),
  );
}
