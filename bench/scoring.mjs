// Holds reports against answer keys. Each function gives observations: { measure, ladder, isRight, note }.

const TRAIT_OF_LADDER = { events: "longRunning", credentials: "usesCredentials", portability: "ownsData" };
const MADE_BY_PARSERS = /^(?:help|completion)\b|(?:^| )--?(?:help|version)$/;

function observeKinds(key, report) {
  const found = new Set(report.surfaces.map(({ kind }) => kind));
  // Agreeing that a surface is absent is too easy to count.
  const surfaces = Object.entries(key.surfaces).filter(([kind, has]) => has !== null && (has || found.has(kind)));
  const traits = Object.entries(key.traits).filter(([, has]) => has !== null);
  return [
    ...surfaces.map(([kind, has]) => ({
      measure: "surfaces",
      isRight: has === found.has(kind),
      note: `${kind} should be ${has}`,
    })),
    ...traits.map(([trait, has]) => ({
      measure: "traits",
      isRight: has === report.traits[trait],
      note: `${trait} should be ${has}`,
    })),
  ];
}

function observeVerdicts(key, verdicts) {
  return [...new Set([...Object.keys(key.rungs), ...verdicts.keys()])].flatMap((id) => {
    const [ladder, surface] = id.split(".");
    const [expected, got] = [key.rungs[id]?.verdict, verdicts.get(id)];
    if (expected === undefined) {
      const isRuledOut =
        key.surfaces[surface] === false || (surface !== "service" && key.traits[TRAIT_OF_LADDER[ladder]] === false);
      return got === "met" && isRuledOut
        ? [{ measure: "metPrecision", ladder, isRight: false, note: `${id} doesn't apply` }]
        : [];
    }
    if (expected === "unsure") return [];
    const isRight = got === expected;
    const agreement = {
      measure: "agreement",
      ladder,
      isRight,
      note: `${id} is ${got ?? "absent"}, not ${expected}: ${key.rungs[id].why}`,
    };
    return got === "met" ? [agreement, { measure: "metPrecision", ladder, isRight }] : [agreement];
  });
}

function observeLevels(key, verdicts) {
  const climbs = new Set(Object.keys(key.rungs).map((id) => id.replace(/\.\d$/, "")));
  return [...climbs].flatMap((climb) => {
    const ids = [1, 2, 3, 4].map((level) => `${climb}.${level}`);
    const [expectedGap, gap] = [(id) => key.rungs[id]?.verdict, (id) => verdicts.get(id)].map((verdictOf) =>
      ids.find((id) => verdictOf(id) !== "met"),
    );
    if (expectedGap && key.rungs[expectedGap]?.verdict !== "unmet") return [];
    return [{ measure: "levels", ladder: climb.split(".")[0], isRight: verdicts.has(ids[0]) && gap === expectedGap }];
  });
}

export function observeLadders(key, report) {
  const rungs = report.ladders.flatMap(({ surfaces }) => surfaces).flatMap((climb) => climb.rungs);
  const verdicts = new Map(rungs.map(({ id, verdict }) => [id, verdict]));
  return [...observeKinds(key, report), ...observeVerdicts(key, verdicts), ...observeLevels(key, verdicts)];
}

export function observeCommands(key, report) {
  const itemsOf = (commands) =>
    new Set(
      commands
        .flatMap(({ path, options }) => ["", ...options].map((option) => [...path, option].join(" ").trim()))
        .filter((item) => item && !MADE_BY_PARSERS.test(item)),
    );
  const shown = (report.clis.find(({ program }) => program === key.program)?.commands ?? [])
    .filter(({ hidden }) => !hidden)
    .map(({ path, options }) => ({
      path,
      options: options.flatMap(({ long, hidden }) => (long && !hidden ? long : [])),
    }));
  const [expected, found] = [itemsOf(key.commands), itemsOf(shown)];
  const observe = (measure, items, others, word) =>
    [...items].map((item) => ({ measure, ladder: key.program, isRight: others.has(item), note: `${word} ${item}` }));
  return [...observe("recall", expected, found, "missing"), ...observe("precision", found, expected, "extra")];
}
