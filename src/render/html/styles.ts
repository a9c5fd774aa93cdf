export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --sunk: #f1f3f6; --line: #dfe3e9; --text: #171c26; --soft: #596273;
  --accent: #2456d6; --wash: #edf2ff; --band: #b5c8fa; --met: #12805c; --gap: #aab2c0; --unknown: #946000; --bad: #c22f3c;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1117; --card: #171b24; --sunk: #1f2531; --line: #2b3241; --text: #e8ebf1; --soft: #9ba5b7;
    --accent: #8fb0ff; --wash: #1b2640; --band: #35508f; --met: #45cb9b; --gap: #566075; --unknown: #eab54e; --bad: #ff8790;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
main { max-width: 1040px; margin: 0 auto; padding: 40px 20px; }
h1, h2, h3, p, ul { margin: 0; }
a { color: var(--accent); }
code, del, ins, .place { font: 12.5px/1.6 var(--mono); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
footer, .aside, .legend, .hint { color: var(--soft); font-size: 13px; }
footer { margin-top: 28px; text-align: center; }

.top { margin-bottom: 24px; }
.brand { color: var(--soft); font-size: 12px; font-weight: 600; letter-spacing: .1em; text-transform: uppercase; }
h1 { font-size: clamp(26px, 5vw, 38px); line-height: 1.25; letter-spacing: -.02em; }
h1 a { color: inherit; text-decoration: none; }
h1 a:hover { text-decoration: underline; }
.chips { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; margin-top: 10px; font-size: 13px; }
.chips > * { padding: 2px 11px; border: 1px solid var(--line); border-radius: 99px; background: var(--card); }

.tile, .card { border: 1px solid var(--line); border-radius: 12px; background: var(--card); }
.glance { display: grid; grid-template-columns: repeat(5, 1fr); gap: 12px; }
.tile { display: grid; grid-template-columns: 1fr auto; align-content: start; align-items: end; gap: 4px; padding: 14px 16px; color: inherit; text-decoration: none; }
.tile:hover { border-color: var(--accent); }
.name, .hint { grid-column: 1 / -1; }
.name { font-weight: 600; }
.name::first-letter, h2::first-letter { text-transform: uppercase; }
.level { font-size: 32px; font-weight: 700; line-height: 44px; letter-spacing: -.03em; white-space: nowrap; }
.level small { display: block; color: var(--soft); font-size: 12px; font-weight: 400; line-height: 1; letter-spacing: 0; }
.idle { border-style: dashed; background: none; color: var(--soft); }
.idle .level { font-size: 22px; font-weight: 500; }
.steps { display: flex; align-items: end; gap: 4px; height: 44px; padding-bottom: 9px; }
.steps i, .legend i, .mark { border: 1.5px solid var(--gap); border-radius: 3px; print-color-adjust: exact; }
.steps i { width: 14px; height: 100%; }
.steps i:nth-child(1) { height: 31%; }
.steps i:nth-child(2) { height: 54%; }
.steps i:nth-child(3) { height: 77%; }
:is(.steps, .legend) i.met, .mark.met { border-color: var(--met); background: var(--met); color: var(--card); }
:is(.steps, .legend) i.unknown, .mark.unknown { border-color: var(--unknown); color: var(--unknown); }
:is(.steps, .legend) i.unknown { background: repeating-linear-gradient(135deg, currentColor 0 1.5px, transparent 1.5px 5px); }
.legend { display: flex; flex-wrap: wrap; gap: 4px 16px; margin: 12px 2px 32px; }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; vertical-align: -1px; }

.card { margin-top: 16px; overflow: hidden; scroll-margin-top: 16px; }
.card:target { border-color: var(--accent); }
.card > header { display: flex; justify-content: space-between; gap: 16px; padding: 18px 20px 14px; }
.card > header p { color: var(--soft); }
.card > header .level { text-align: right; }
.card > .reason, .card > .fix { margin: 0 20px 16px; }
h2 { font-size: 19px; letter-spacing: -.01em; }
h3 { padding: 6px 20px; border-top: 1px solid var(--line); background: var(--sunk); font-size: 12px; letter-spacing: .06em; text-transform: uppercase; }
h3 span { margin-left: 4px; color: var(--soft); }
.fix { display: flex; gap: 12px; padding: 9px 14px; border-radius: 8px; background: var(--wash); }
.fix b { flex: none; color: var(--accent); }
details, .row { border-top: 1px solid var(--line); }
.row { display: grid; gap: 10px; padding: 10px 20px; }
summary { display: flex; align-items: baseline; gap: 12px; min-height: 44px; padding: 11px 20px; cursor: pointer; list-style: none; }
summary::-webkit-details-marker { display: none; }
summary:hover { background: var(--sunk); }
summary > b { flex: none; color: var(--soft); font-size: 13px; }
summary::after { content: ""; flex: none; width: 7px; height: 7px; border: solid var(--soft); border-width: 0 1.5px 1.5px 0; transform: translateY(-1px) rotate(-45deg); }
[open] > summary::after { transform: translateY(-3px) rotate(45deg); }
.asks { flex: 1; min-width: 0; }
.mark { flex: none; align-self: start; width: 20px; height: 20px; margin-top: 1px; border-radius: 50%; font: 700 12px/17px system-ui, sans-serif; text-align: center; }
.tag { flex: none; color: var(--soft); font-size: 12.5px; font-weight: 600; }
.tag:is(.met, .passed) { color: var(--met); }
.tag:is(.unknown, .undecided, .warning, .medium) { color: var(--unknown); }
.tag:is(.failed, .high, .critical) { color: var(--bad); }
.inside { display: grid; gap: 10px; padding: 2px 20px 16px 52px; }
.evidence { padding: 0; border: 1px solid var(--line); border-radius: 8px; background: var(--sunk); list-style: none; }
.evidence li { display: grid; padding: 7px 12px; }
.evidence li + li { border-top: 1px solid var(--line); }
.place { color: var(--soft); }
.place span { margin-left: 6px; }
del, ins { text-decoration: none; }
del { color: var(--bad); }
ins { color: var(--met); }
del::before { content: "- "; }
ins::before { content: "+ "; }

.ranges { display: grid; gap: 9px; padding: 2px 20px 16px; }
.range { display: grid; grid-template-columns: 150px 1fr 86px; align-items: center; gap: 2px 16px; font-weight: 600; }
.range .aside, .facet, .figure { font-weight: 400; }
.facet > :first-child { padding-left: 16px; color: var(--soft); }
.figure { color: var(--soft); font-size: 13px; font-variant-numeric: tabular-nums; text-align: right; }
.figure b { color: var(--text); font-size: 15px; }
.track { position: relative; height: 8px; margin: 0 7px; border-radius: 4px; background: var(--sunk); print-color-adjust: exact; }
.track i { position: absolute; height: 100%; border-radius: 4px; background: var(--band); }
.track b { position: absolute; top: -4px; width: 16px; height: 16px; margin-left: -8px; border: 2px solid var(--card); border-radius: 50%; background: var(--accent); }
.clux summary > b { min-width: 46px; }
.signals { border-collapse: collapse; font-size: 13.5px; }
.signals :is(th, td) { padding: 5px 14px 5px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
.signals tr > :not(:last-child) { white-space: nowrap; }

@media (max-width: 860px) { .glance { grid-template-columns: repeat(2, 1fr); gap: 8px; } }
@media (max-width: 560px) {
  main { padding: 24px 12px; }
  .tile { padding: 10px 12px; gap: 0; }
  .steps { height: 40px; }
  .fix { flex-direction: column; gap: 0; }
  summary { gap: 8px; }
  summary, .row, h3, .card > header, .ranges, .inside { padding-inline: 14px; }
  .card > .reason, .card > .fix { margin-inline: 14px; }
  .range { grid-template-columns: 1fr auto; }
  .range > :nth-child(2) { grid-area: 2 / 1 / 3 / 3; }
}
`;
