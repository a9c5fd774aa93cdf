import { projectFiles } from "../files/roles.ts";
import {
  absent,
  ancestorsOf,
  type Code,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  presentIf,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { isInPluginCode, namesAround, namesExtension, wordsIn } from "./context.ts";

const TRIGGERS = ["plugin", "extension", "addon"];
const API_VERSION =
  /\b(?:(?:api|abi|sdk|protocol|interface|host|app|core|minimum|min|required) version|version (?:requirement|constraint|range)|compatib(?:le|ility)|engines)\b/;
const LIFECYCLE =
  /^(?:on |plugin |before |after )?(activate|deactivate|init|initialize|setup|teardown|load|unload|enable|disable|start|stop|startup|shutdown|dispose|destroy|install|uninstall)(?: async)?$/;
const CLOSING = /deactivate|teardown|unload|disable|stop|shutdown|dispose|destroy|uninstall/;

const concernsExtensions = (node: Node) => isInPluginCode(node) || namesAround(node).some(namesExtension);

function withSeam(project: Project, search: () => Fact): Fact {
  return project.fact("extensions.seam").state === "absent" ? absent() : search();
}

/** A condition, in code about extensions, that holds one against a version of the API. */
export function versioned(project: Project): Fact {
  const checks = (code: Code) =>
    code.all("if").filter(({ condition }) => {
      const words = wordsIn(condition);
      return API_VERSION.test(words) && (namesExtension(words) || concernsExtensions(condition));
    });
  const pattern =
    /(?:api|abi|sdk|protocol|interface|host|app|core|minimum|min|required)_?version|version_?(?:requirement|constraint|range)|compatib|engines/i;
  return withSeam(project, () =>
    searchCode(project, { files: project.surface("all").files, triggers: TRIGGERS, pattern, find: checks }),
  );
}

/** The product calls or declares both an opening and a closing hook of its extensions. */
export function lifecycle(project: Project): Fact {
  const stageOf = (node: Node) => LIFECYCLE.exec(wordsOf(nameOf(node)))?.[1];
  const hooks = (code: Code): Node[] => {
    const called = code
      .all("call")
      .filter(({ callee }) => callee.kind === "member" && stageOf(callee) && namesExtension(wordsIn(callee.object)));
    const isOfExtension = (node: Node) =>
      /^I?(?:Base|Abstract)?\w{0,20}(?:Plugin|Extension|Addon)(?:Base|Interface)?$/.test(
        enclosing(node, "class")?.name ?? "",
      );
    const isAbstract = (node: Node) =>
      ancestorsOf(node).some(
        (outer) =>
          outer.kind === "class" && (outer.flavor === "interface" || /Base|Abstract|^Plugin$/.test(outer.name)),
      );
    const declared = [...code.all("function"), ...code.all("binding")].filter(
      (node) => stageOf(node) && isOfExtension(node) && isAbstract(node),
    );
    const found = [...declared, ...called];
    const closes = (node: Node) => CLOSING.test(stageOf(node) ?? "");
    return found.some(closes) && !found.every(closes) ? found : [];
  };
  const pattern = new RegExp(CLOSING.source, "i");
  return withSeam(project, () =>
    searchCode(project, { files: project.surface("all").files, triggers: TRIGGERS, pattern, find: hooks }),
  );
}

export function example(project: Project): Fact {
  const isExample = (path: string) => /\b(?:examples?|samples?|demo|hello|skeleton|starter)\b/.test(wordsOf(path));
  const found = [...project.get(projectFiles).values()].filter(
    ({ path, role, language }) =>
      language &&
      role !== "test" &&
      role !== "vendored" &&
      isExample(path) &&
      /\b(?:plugins?|extensions?|addons?)\b/.test(wordsOf(path)),
  );
  return withSeam(project, () => presentIf(found.slice(0, 2).map(({ path }) => project.citeLine(path))));
}
