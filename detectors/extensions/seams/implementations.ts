import { fileNameOf, type Project, wordsOf } from "../../kit/index.ts";
import { holdersOf } from "./holders.ts";
import { isOffered, type Seam } from "./seam.ts";

const KEEPER = /^([A-Z]\w{2,30})(?:Chain|Registry)\.\w{1,5}$/;

/** `PaymentChain.addPayment(PaymentInterface)` keeps implementations of an interface, whatever the product calls them. */
export function implementationKeepers(project: Project, files: string[]): Seam[] {
  return files.flatMap((path) => {
    const part = KEEPER.exec(fileNameOf(path))?.[1];
    if (!part) return [];
    const interfaces = [`${part}Interface`, `${part}Contract`, `I${part}`];
    const names = [part.toLowerCase(), ""].flatMap((object) => [`add${object}`, `register${object}`]);
    const functions = project.mentions(path, interfaces) ? project.code(path)?.all("function") : undefined;
    return (functions ?? []).flatMap((node) => {
      const { name = "", parameters } = node;
      const given = parameters.find(({ type = "" }) => interfaces.includes(type));
      const keeps =
        given && names.includes(name.toLowerCase()) && isOffered(node, name) && holdersOf(node, given).length > 0;
      return keeps ? [{ node, name, parts: [wordsOf(part)] }] : [];
    });
  });
}
