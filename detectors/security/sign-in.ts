import { nameOfOption, visibleCommands, visibleOptions } from "../cli/options.ts";
import type { Problem, SignalDetector } from "../clux/observation.ts";
import { commandLine } from "../commands/inventory.ts";
import { profilesIn } from "../credentials/profiles.ts";
import { sourcesOf } from "../credentials/sources.ts";
import { citeEach } from "../kit/index.ts";

const SIGNS_IN = /^(?:log-?in|sign-?in)$/;
const SIGNS_OUT =
  /\b(?:log-?out|sign-?out|revoke|deauth\w{0,8})\b|\b(?:auth|tokens?|credentials?|accounts?|profiles?|keys?|logins?|contexts?|config)[ :-](?:remove|rm|delete|clear|unset|reset|erase)\b/;

export const credentialsManageable: SignalDetector = {
  id: "SEC-6",
  observe(project, cli) {
    const commands = visibleCommands(cli);
    const { name, files } = cli.program;
    const profiles = profilesIn(project, files, cli);
    const removals = [
      ...commands.filter(({ path }) => SIGNS_OUT.test(path.join(" "))),
      ...visibleOptions(cli).filter((option) => SIGNS_OUT.test(nameOfOption(option))),
    ];
    const sound = [...(profiles.state === "present" ? profiles.evidence : []), ...citeEach(project, removals)];
    const login = commands.find(({ path }) => SIGNS_IN.test(path.at(-1) ?? ""));
    if (!login) {
      const variables = citeEach(
        project,
        sourcesOf(project, cli).hits.filter(({ way }) => way === "environment"),
      );
      return { sound: [...sound, ...variables], problems: [], detail: "it has no login command" };
    }

    const signIn = commandLine(cli, login);
    const at = project.cite(login.node);
    const problems: Problem[] = [];
    const isComplete = commands.every(({ complete }) => complete);
    if (removals.length === 0 && isComplete)
      problems.push({
        kind: "no-sign-out",
        at,
        before: signIn,
        after: [name, ...login.path.slice(0, -1), "logout"].join(" "),
      });
    if (profiles.state === "absent" && isComplete)
      problems.push({ kind: "one-identity", at, before: signIn, after: `${signIn} --profile NAME` });
    return {
      sound: removals.length > 0 || problems.length > 0 ? sound : [],
      problems,
      gap: profiles.state === "unknown" ? profiles : undefined,
    };
  },
};
