import { memo } from "../../../src/project/memo.ts";
import { limits } from "../../../src/safety/limits.ts";
import { LimitError } from "../../../src/syntax/limit-error.ts";
import type { Meaning } from "./meaning.ts";
import type { Tracer } from "./tracer.ts";

/** Few enough to leave most of the stack to the detector that asks. */
const STEPS_PER_STACK = 200;

type Result = Meaning | undefined;

class Step {
  constructor(
    readonly known: Map<object, Result>,
    readonly subject: object,
    readonly compute: () => Result,
  ) {}
}

/**
 * Makes a tracer's `once`. A step that lies too deep in the stack is thrown to the outermost one, which takes it and
 * then starts again. So a chain of names is followed to its end or to the stated limit, whatever the stack's size.
 */
export function onceEach(): Tracer["once"] {
  const results = new Map<string, Map<object, Result>>();
  const underWay: Step[] = [];
  let firstOnStack = 0;

  const take = (step: Step): Result => {
    step.known.set(step.subject, undefined);
    underWay.push(step);
    const meaning = step.compute();
    underWay.pop();
    step.known.set(step.subject, meaning);
    return meaning;
  };

  const takeOutermost = (step: Step): Result => {
    const start = underWay.length;
    if (start >= limits.nameSteps) throw new LimitError(`a name takes over ${limits.nameSteps} steps to follow`);
    for (;;) {
      firstOnStack = start;
      try {
        return take(step);
      } catch (thrown) {
        if (!(thrown instanceof Step)) throw thrown;
        takeOutermost(thrown);
      } finally {
        while (underWay.length > start) forget(underWay.pop() as Step);
      }
    }
  };

  return (subject, key, compute) => {
    const known = memo(results, key, () => new Map<object, Result>());
    if (known.has(subject)) return known.get(subject);
    const step = new Step(known, subject, compute);
    if (underWay.length === 0) return takeOutermost(step);
    if (underWay.length - firstOnStack >= STEPS_PER_STACK) throw step;
    return take(step);
  };
}

const forget = ({ known, subject }: Step) => known.delete(subject);
