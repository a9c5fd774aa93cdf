export const rungsOf = (report) => report.ladders.flatMap(({ surfaces }) => surfaces.flatMap(({ rungs }) => rungs));
export const rungOf = (report, id) => rungsOf(report).find((rung) => rung.id === id);
