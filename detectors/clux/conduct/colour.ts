import { colourOf } from "../../cli/colour.ts";
import { nameOfOption, visibleOptions } from "../../cli/options.ts";
import { citeEach, collectCode, nameOf } from "../../kit/index.ts";
import { inventoryGap } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

const COLOUR_SWITCH = /^(?:no-?|disable-)?(?:colou?rs?|ansi)$|^(?:plain|monochrome(?:-output)?|colou?r-(?:mode|when))$/;

/** Calls of Node's own that read NO_COLOR. */
const HONOURS_NO_COLOR = ["hasColors", "getColorDepth", "styleText"];
const OFF_WORD = /\b(?:never|none|off|auto|when|whether|disable|enable|colou?ri[sz]e)\b/i;

export const colourSwitch: SignalDetector = {
  id: "ACC-1",
  observe(project, cli) {
    const { uses, terminalChecks, offSwitches, gap } = colourOf(project, cli.program.files);
    // `--color red` may be the colour of a label.
    const options = visibleOptions(cli).filter((option) => {
      const { type, choices = [], help = "" } = option;
      const turnsOff = type === "boolean" || OFF_WORD.test([...choices, help, option.default ?? ""].join(" "));
      return turnsOff && COLOUR_SWITCH.test(nameOfOption(option));
    });
    const asked = collectCode(project, {
      files: uses.length > 0 ? cli.program.files : [],
      triggers: HONOURS_NO_COLOR,
      find: (code) => code.all("call").filter((call) => HONOURS_NO_COLOR.includes(nameOf(call))),
      limit: 1,
    });
    const switches = [...options.map(({ node }) => node), ...offSwitches, ...asked.hits];
    if (switches.length > 0) {
      return {
        sound: citeEach(project, switches),
        problems: [],
        detail: "an option or NO_COLOR turns colour off",
      };
    }
    const unseen = gap ?? inventoryGap(cli);
    const kind = terminalChecks.length > 0 ? "only-when-piped" : "always-on";
    return {
      sound: [],
      problems: unseen ? [] : uses.map((node) => ({ kind, at: project.cite(node) })),
      detail: uses.length > 0 ? "neither an option nor NO_COLOR turns it off" : "no use of colour was found",
      gap: unseen,
    };
  },
};
