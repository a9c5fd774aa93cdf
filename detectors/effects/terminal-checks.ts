import { dotted, nameOf, parentOf, within, wordsOf } from "../kit/index.ts";
import { defineEffect } from "./effect.ts";

export interface TerminalCheck {
  /** Nothing when the code doesn't say which. */
  stream?: "stdin" | "stdout" | "stderr";
}

/** These names mean the same in every library, and in a project's own helpers. */
const CHECK_NAME =
  /^_?(?:(?:posix|stream|std(?:in|out|err))_)?(?:is_?(?:std(?:in|out|err)_?)?(?:a_?)?(?:tty|terminal|cygwinterminal)|isatty|tty\?|is(?:Input|Output|Error)Redirected|ModeCharDevice|std(?:in|out|err)_?is_?(?:a_?)?(?:tty|terminal)|is_tty_std(?:in|out|err))$/i;
const CHECK_CALL = /^(?:atty\.(?:is|isnt)|System\.console|(?:console\.)?user_attended(?:_stderr)?)$/;

const STREAMS: [TerminalCheck["stream"], RegExp][] = [
  ["stdin", /\b(?:stdin|input)\b/],
  ["stdout", /\b(?:stdout|output|out)\b/],
  ["stderr", /\b(?:stderr|error)\b/],
];

/** Asking whether a stream is a terminal. */
export const terminalChecks = defineEffect<TerminalCheck>({
  triggers: ["tty", "isterminal", "is_terminal", "Redirected", "ModeCharDevice", "System.console", "user_attended"],
  kinds: ["call", "member"],
  direct(_project, node) {
    const parent = parentOf(node);
    if (parent?.kind === "call" && parent.callee === node) return undefined;
    const name = nameOf(node);
    const isCheck =
      CHECK_NAME.test(name) ||
      (node.kind === "call" && /^(?:is|console|user_)/.test(name) && CHECK_CALL.test(dotted(node.callee)));
    if (!isCheck) return undefined;
    const words = wordsOf([node, ...within(node, "member"), ...within(node, "name")].map(nameOf).join(" "));
    return { stream: STREAMS.find(([, pattern]) => pattern.test(words))?.[0] };
  },
  wrapperName:
    /^_?(?:is|can|has|should|use|std(?:in|out|err))\w{0,20}(?:interactive|prompt|(?<!pre)tty|terminal|piped)|^interactive$/i,
  wrapped: (_project, _call, [first]) => first,
});
