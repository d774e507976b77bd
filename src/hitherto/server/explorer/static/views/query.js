// Cypher and SPARQL, at the slider's time. The entities and facts among the rows are drawn.

import { button, form, h, showingLatest } from "../dom.js";
import { counted, day, dotted } from "../phrasing.js";
import { entityLink, prose } from "../pieces.js";
import { note } from "../router.js";
import { show, slider } from "../stage.js";
import { asOf } from "../time.js";

const MOST_ROWS = 200;
const MOST_DRAWN = 80;
const NAMES = { cypher: "Cypher", sparql: "SPARQL" };
const EXAMPLES = {
  cypher: "MATCH (a:Entity)-[r]->(b:Entity)\nRETURN a, r, b\nLIMIT 25",
  sparql: "SELECT ?person ?name {\n  ?person a schema:Person ; schema:name ?name\n}\nLIMIT 25",
};

export async function query(place, { read }) {
  const drafts = { ...EXAMPLES, ...place.drafts };
  const results = h("div.stack");
  const run = showingLatest(results, async (overtaken, query) => {
    const { moment } = slider;
    const writing = query !== null && write.checked;
    const found = await read(`v1/${language.value}`, { query, as_of: asOf(moment), write: writing });
    const rows = found.rows.slice(0, MOST_ROWS);
    const scene = await read("ui/scene", { facts: idsOf("fact", rows), entities: idsOf("node", rows) });
    // After a write, the last scene may be out of date.
    if ((scene.figures.length || writing) && !overtaken()) show(scene, { title: "The query's result" });
    const cut = rows.length < found.rows.length && `the first ${MOST_ROWS} are shown`;
    const summary = dotted(counted(found.rows.length, "row"), cut, moment !== null && `as of ${day(moment)}`);
    return [
      h("p.quiet", { role: "status" }, summary),
      rows.length > 0 && table(found.columns, rows, scene),
      found.note && h("pre", found.note),
    ];
  });

  const options = Object.entries(NAMES).map(([value, name]) =>
    h("option", { value, selected: value === place.language }, name),
  );
  const language = h("select", { "aria-label": "Language" }, options);
  const write = h("input", { type: "checkbox" });
  const text = h(
    "textarea",
    { rows: 7, "aria-label": "Query", spellcheck: "false", required: true, "data-first": true },
    drafts[language.value],
  );
  language.addEventListener("change", () => {
    text.value = drafts[language.value];
    note({ language: language.value });
  });
  text.addEventListener("change", () =>
    note({ drafts: Object.assign(drafts, { [language.value]: text.value }) }),
  );
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
  });
  return form(
    () => run(text.value),
    h("div.row", h("h2.grow", "Query"), language),
    text,
    h(
      "div.row",
      h("button.primary", "Run"),
      button([], "Schema", () => run(null)),
      h("span.quiet.grow", "Ctrl+Enter runs it"),
      h("label.quiet.writes", write, "Allow changes"),
    ),
    results,
  );
}

/** What a cell stands for, if anything: Cypher gives a node or an edge as a map, and SPARQL as an IRI. */
function reference(cell) {
  if (typeof cell === "string")
    return cell.match(/^urn:hitherto:(?<kind>node|fact):(?<id>[\w-]{1,64})$/)?.groups;
  if (typeof cell?.id === "string" && cell.properties)
    return { kind: cell.labels ? "node" : "fact", id: cell.id };
}

function idsOf(kind, rows) {
  const within = (cell) =>
    reference(cell) ?? (cell && typeof cell === "object" ? Object.values(cell).flatMap(within) : []);
  const ids = rows
    .flatMap(within)
    .filter((each) => each.kind === kind)
    .map((each) => each.id);
  return [...new Set(ids)].slice(0, MOST_DRAWN);
}

function table(columns, rows, { figures }) {
  function shown(cell) {
    const { kind, id } = reference(cell) ?? {};
    const figure = figures.find((each) => each.id === id);
    if (figure) return entityLink(id, figure.name);
    if (kind === "fact" && typeof cell.type === "string") return h("code", cell.type);
    return prose(typeof cell === "string" ? cell : JSON.stringify(cell));
  }
  const head = h(
    "thead",
    h(
      "tr",
      columns.map((name) => h("th", name)),
    ),
  );
  const body = h(
    "tbody",
    rows.map((row) =>
      h(
        "tr",
        row.map((cell) => h("td", shown(cell))),
      ),
    ),
  );
  return h("div.table", { tabindex: 0, role: "region", "aria-label": "Rows" }, h("table", head, body));
}
