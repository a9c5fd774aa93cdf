import { nameOfOption, optionsOf } from "../../cli/options.ts";
import type { Command, Option } from "../../commands/inventory.ts";
import { wordsOf } from "../../kit/index.ts";
import { expectOfEach } from "../each-command.ts";
import { leafCommands } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

const LISTING = /^(?:list|ls|search|history|logs?|query)\b| (?:list|ls)$/;
const LIMITER =
  /^--?(?:limit|max(?:-(?:count|results|items|lines|rows|entries|depth))?|top|head|tail|first|last|count|lines|page|per-page|page-size)$/;
const FILTER =
  /(?:^|-)(?:filter|query|search|grep|match|pattern|where|select|only|include|exclude|since|until|after|before|state|status|type|kind|tags?|labels?|name|prefix|author|owner|all|jq)(?:-|$)/;
const FILTER_HELP = /\b(?:filter|limit|only|matching|restrict|maximum number)/i;

export function isLimiterName(name: string): boolean {
  return LIMITER.test(name);
}

function narrows(option: Option): boolean {
  const { long = "", help = "" } = option;
  return isLimiterName(long) || FILTER.test(nameOfOption(option)) || FILTER_HELP.test(help);
}

export const boundedLists: SignalDetector = {
  id: "EFF-7",
  observe(project, cli) {
    const isListing = ({ path }: Command) => LISTING.test(wordsOf(path.at(-1) ?? ""));
    const takesPattern = ({ positionals }: Command) =>
      positionals.some((name) => FILTER.test(wordsOf(name).replaceAll(" ", "-")));
    return expectOfEach(project, cli, {
      commands: leafCommands(cli).filter(isListing),
      noun: "listing command",
      kindOf: () => "unbounded",
      find(command) {
        const isSearch = /search|query/.test(command.path.at(-1) ?? "") && command.positionals.length > 0;
        return (
          optionsOf(cli, command).find(narrows)?.node ?? (isSearch || takesPattern(command) ? command.node : undefined)
        );
      },
    });
  },
};
