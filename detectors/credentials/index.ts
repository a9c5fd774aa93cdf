import { citeAll, cliFact, cliOf, missingFrom } from "../cli/fact.ts";
import { visibleOptions } from "../cli/options.ts";
import { allPrompts } from "../commands/behaviour/index.ts";
import { secretArgumentsOf } from "../commands/behaviour/secret-arguments.ts";
import { clis } from "../commands/clis.ts";
import { commandLine } from "../commands/inventory.ts";
import { searchDocs } from "../docs/search.ts";
import {
  absent,
  counted,
  type Detectors,
  type FactDetector,
  firstOf,
  literally,
  type Project,
  present,
  presentIf,
  type Surface,
  unknown,
} from "../kit/index.ts";
import { passedSecrets } from "./command-line.ts";
import { leaksIn } from "./leaks.ts";
import { profilesIn } from "./profiles.ts";
import { type Source, sourcesIn, sourcesOf } from "./sources.ts";
import { credentialUse } from "./usage.ts";

const MOST_NAMES = 40;
const SECRET_ENDINGS = ["_TOKEN", "_PASSWORD", "_API_KEY", "_SECRET"];
const SECRET_VARIABLE = /[A-Z]_(?:TOKEN|PASSWORD|API_KEY|SECRET)(?![A-Z_])/;

const cliIfAsked = (project: Project, surface: Surface) =>
  surface.kind === "cli" ? cliOf(project, surface) : undefined;

const namesOf = (sources: Source[]) => [...new Set(sources.map(({ name, way }) => name || way))].slice(0, 3).join(", ");

/** A library's settings come from its caller, so they are no way of its own. */
const isAmbient = ({ way }: Source) => way !== "settings";

/** It uses credentials, so they come from somewhere. */
const untraced = (project: Project) =>
  unknown(
    "where its credentials come from could not be followed",
    "check how the cited credential gets its value",
    project.fact("trait.usesCredentials").evidence,
  );

const usesCredentials: FactDetector = {
  id: "trait.usesCredentials",
  detect: (project, surface) => credentialUse(project, surface.files, project.get(clis)),
};

const withoutPrompt = cliFact("credentials.without-prompt", (project, cli) => {
  const { hits, gap } = sourcesOf(project, cli);
  if (hits.length > 0) return present(citeAll(project, hits), namesOf(hits));
  const passed = cli.commands.flatMap(secretArgumentsOf);
  if (passed[0]) return present(citeAll(project, passed), passed[0].name);
  const asked = allPrompts(project, cli).hits.filter(({ asks }) => asks === "secret");
  return (
    gap ??
    (asked.length > 0
      ? missingFrom(project, cli, cli.commands, absent(undefined, citeAll(project, asked)))
      : untraced(project))
  );
});

const offCommandLine = cliFact("credentials.off-command-line", (project, cli, surface) => {
  const { hits, gap } = sourcesOf(project, cli);
  const passed = passedSecrets(project, cli);
  const forced = passed.filter(({ otherWay }) => !otherWay);
  if (forced[0])
    return gap ?? absent(`${forced[0].name} of ${commandLine(cli, forced[0].command)}`, citeAll(project, forced));
  const ways = [...hits, ...passed.flatMap(({ otherWay }) => otherWay ?? [])];
  return ways.length > 0
    ? present(citeAll(project, ways))
    : (gap ?? project.fact("credentials.without-prompt", surface));
});

const ambient: FactDetector = {
  id: "credentials.ambient",
  detect(project, { files }) {
    const { hits, gap } = sourcesIn(project, files);
    const sources = hits.filter(isAmbient);
    return sources.length > 0 ? present(citeAll(project, sources), namesOf(sources)) : (gap ?? absent());
  },
};

function mentionOf({ way, name }: Source): string {
  const literal = literally(name);
  if (way === "keyring") return String.raw`\b(?:system|OS|macOS|the|your|a|and|or) [kK]ey(?:ring|chain)\b`;
  // A settings key is an everyday word, so it counts only where it is written as a key.
  return way === "settings" ? `(?:(?:^|\\n)[ \\t#-]{0,40}["']?${literal}["']? ?[:=]|\`${literal}\`)` : `${literal}\\b`;
}

const sourceDocumented: FactDetector = {
  id: "credentials.source-documented",
  detect(project, surface) {
    const cli = cliIfAsked(project, surface);
    const { hits, gap } = cli ? sourcesOf(project, cli) : sourcesIn(project, surface.files);
    const named = hits.filter((source) => source.name && (cli || isAmbient(source)));
    const sources = [...new Map(named.map((source) => [source.name, source])).values()].slice(0, MOST_NAMES);
    const inDocs = (wanted: Source[]) =>
      wanted.length === 0
        ? absent()
        : searchDocs(project, {
            triggers: [...wanted.map(({ name }) => name), "keychain"],
            pattern: new RegExp(wanted.map(mentionOf).join("|")),
            helpIn: cli?.program.files,
          });
    // An option's own help names it.
    const described = (cli ? visibleOptions(cli) : []).filter(
      ({ long, help }) => help && sources.some(({ name }) => name === long),
    );
    return firstOf(
      () => inDocs(sources.filter(({ way }) => way === "environment" || way === "standard file")),
      // A variable that a dependency reads shows only in the program's help.
      () =>
        searchDocs(project, {
          files: [],
          triggers: SECRET_ENDINGS,
          pattern: SECRET_VARIABLE,
          helpIn: cli?.program.files,
        }),
      () => presentIf(citeAll(project, described)),
      () => inDocs(sources.filter(({ way }) => way === "keyring" || way === "settings")),
      () => gap ?? absent(sources.length > 0 ? namesOf(sources) : undefined, citeAll(project, sources)),
    );
  },
};

const logged: FactDetector = {
  id: "credentials.logged",
  detect(project, surface) {
    const programs = surface.kind === "cli" ? project.get(clis).map(({ program }) => program.files) : [];
    const findings = (programs.length > 0 ? programs : [surface.files]).map((files) => leaksIn(project, files));
    const leaks = [...new Set(findings.flatMap((found) => found.leaks.map(({ node }) => node)))];
    const read = [...new Set(findings.flatMap((found) => found.read))];
    if (leaks.length > 0)
      return present(citeAll(project, leaks), `${leaks.length} of ${counted(read.length, "statement")} read`);
    const gap = findings.find((found) => found.gap)?.gap;
    if (read.length > 0)
      return gap ?? absent(`${counted(read.length, "statement")} read`, citeAll(project, read.slice(0, 3)));
    return gap ?? unknown("no print or log statement was found to read", "check by reading how it reports to its user");
  },
};

const profiles: FactDetector = {
  id: "credentials.profiles",
  detect(project, surface) {
    const cli = cliIfAsked(project, surface);
    return profilesIn(project, cli?.program.files ?? surface.files, cli);
  },
};

export const credentials: Detectors = {
  facts: [usesCredentials, withoutPrompt, offCommandLine, ambient, sourceDocumented, logged, profiles],
};
