import type { SignalDetector } from "../clux/observation.ts";
import { commandLine } from "../commands/inventory.ts";
import { passedSecrets } from "../credentials/command-line.ts";
import { leaksIn } from "../credentials/leaks/index.ts";
import { sourcesOf } from "../credentials/sources.ts";
import { citeEach, counted, dotted, literally, nameOf } from "../kit/index.ts";
import { problemAt, replacing, variableFor } from "./problem.ts";

export const secretsOffCommandLine: SignalDetector = {
  id: "SEC-1",
  observe(project, cli) {
    const { hits, gap } = sourcesOf(project, cli);
    const passed = passedSecrets(project, cli);
    const problems = passed
      .filter(({ otherWay }) => !otherWay)
      .map(({ command, name, option, node }) => {
        const title = commandLine(cli, command);
        const variable = variableFor(`${cli.program.name} ${name}`);
        return {
          kind: "only-argument",
          at: project.cite(node),
          note: name,
          before: `${title} ${option ? `${name} VALUE` : name}`,
          after: `${variable}=… ${title}`,
        };
      });
    const ways = passed.length > 0 ? passed.flatMap(({ otherWay }) => otherWay ?? []) : hits;
    const detail =
      passed.length > 0
        ? `${counted(passed.length, "argument")} can take a secret`
        : hits.length > 0
          ? "no argument takes a secret"
          : "no way to give a credential was found";
    return { sound: citeEach(project, ways), problems, detail, gap };
  },
};

export const secretsOutOfLogs: SignalDetector = {
  id: "SEC-2",
  observe(project, { program }) {
    const { leaks, read, gap } = leaksIn(project, program.files);
    const problems = leaks.map(({ node, secret }) => {
      const written = dotted(secret).replace(/^this\./, "");
      const whole = new RegExp(
        String.raw`(?:(?:self|this)\.|\$|@)?\b${literally(written)}\b(?![\s\S]{0,200}\b${literally(nameOf(secret))}\b)`,
      );
      const rewrite = (line: string) =>
        replacing(whole, `mask(${whole.exec(line)?.[0]})`, `leave ${written} out, or mask it`)(line);
      return problemAt(project, "secret-shown", node, rewrite, written);
    });
    const sound = read.filter((node) => !leaks.some((leak) => leak.node === node));
    return {
      sound: citeEach(project, sound),
      problems,
      detail: `${counted(read.length, "print or log statement")} read`,
      gap,
    };
  },
};
