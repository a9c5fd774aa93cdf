import { Html, html } from "../render/escape.ts";
import { counted, levelText } from "../report/reading.ts";
import { sitePage } from "./frame.ts";
import { type Listing, pathOf } from "./listing.ts";

/** Only this many rows are laid out at a time, which keeps thousands of projects quick. */
const ROWS_AT_A_TIME = 100;

const SCRIPT = `
const table = document.querySelector(".projects"), form = document.querySelector(".filters"), more = document.querySelector(".more");
const byName = [...table.tBodies[0].rows];
let ordered = byName, limit = ${ROWS_AT_A_TIME};
function show() {
  const { search, surface, language } = Object.fromEntries(new FormData(form));
  const matching = ordered.filter(({ dataset }) =>
    dataset.name.includes(search.trim().toLowerCase()) &&
    (!surface || dataset.surfaces.split(" ").includes(surface)) &&
    (!language || dataset.language === language));
  const shown = matching.slice(0, limit);
  for (const row of shown) row.hidden = false;
  table.tBodies[0].replaceChildren(...shown);
  form.querySelector("output").value = shown.length + " of " + matching.length + " shown";
  more.hidden = shown.length === matching.length;
}
function sortBy(header) {
  const column = header.cellIndex, first = column === 0 ? "ascending" : "descending";
  const direction = header.ariaSort === first ? (column === 0 ? "descending" : "ascending") : first;
  for (const other of header.parentNode.cells) other.ariaSort = other === header ? direction : null;
  const sign = direction === "ascending" ? 1 : -1;
  const keyed = byName.map((row, index) => [column === 0 ? index : Number(row.cells[column].dataset.level), row]);
  ordered = keyed.sort(([a], [b]) => (a < 0) - (b < 0) || sign * (a - b)).map(([, row]) => row);
  show();
}
table.tHead.addEventListener("click", ({ target }) => target.closest("th") && sortBy(target.closest("th")));
form.addEventListener("input", () => { limit = ${ROWS_AT_A_TIME}; show(); });
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => { limit += ${ROWS_AT_A_TIME}; show(); });
addEventListener("pageshow", show);
`;
const WITHOUT_SCRIPT = new Html(
  "<noscript><style>tr[hidden]{display:table-row}.filters{display:none}</style></noscript>",
);

export function indexPage(listings: Listing[], ladders: string[]): string {
  const headers = ladders.map((ladder) => html`<th scope="col"><button>${ladder}</button></th>`);
  const rows = listings.map((listing, index) => rowOf(listing, ladders, index >= ROWS_AT_A_TIME));
  const surfaces = listings.flatMap((listing) => listing.surfaces);
  const languages = listings.flatMap(({ language }) => language ?? []);
  const body = html`<header class="top"><p class="brand">ladderscan</p><h1>${counted(listings.length, "project")}</h1>
<p class="aside">Can a program or an AI agent use, trust and change each without a human? Levels run from L0 to L4.</p></header>
${WITHOUT_SCRIPT}<form class="filters"><label>Name <input name="search" type="search"></label>
${choice("surface", "Surface", surfaces)}
${choice("language", "Language", languages)}<output class="aside"></output></form>
<div class="card scrolls"><table class="projects">
<thead><tr><th scope="col" aria-sort="ascending"><button>project</button></th>${headers}</tr></thead>
<tbody>${rows}</tbody></table></div><button class="more" hidden>Show more</button>`;
  return sitePage({ title: "Projects", body, script: SCRIPT, isWide: true });
}

function choice(name: string, label: string, values: string[]): Html {
  const options = [...new Set(values)].sort().map((value) => html`<option>${value}</option>`);
  return html`<label>${label} <select name="${name}"><option value="">any</option>${options}</select></label>`;
}

function rowOf({ id, name, language, surfaces, levels }: Listing, ladders: string[], isHidden: boolean): Html {
  const cells = ladders.map(
    (ladder) => html`<td data-level="${levels[ladder] ?? -1}">${levelText(levels[ladder])}</td>`,
  );
  return html`<tr data-name="${name.toLowerCase()}" data-surfaces="${surfaces.join(" ")}" data-language="${language}"${isHidden && " hidden"}>
<th scope="row"><a href="${pathOf(id)}">${name}</a><small>${[language, ...surfaces].filter(Boolean).join(" · ")}</small></th>${cells}</tr>`;
}
