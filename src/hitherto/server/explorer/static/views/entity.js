// One entity: its facts, their history and their sources, and the means to put them right.

import { button, h } from "../dom.js";
import { clipped, counted, day, dotted, number, period, sentence, spaced } from "../phrasing.js";
import { dot, evidenceQuote, factLine, list, named, quote, tabs } from "../pieces.js";
import { note, refresh } from "../router.js";
import { show, slider } from "../stage.js";
import { standing } from "../time.js";
import { correctButton, forgetButton, mergeButton, unmergeButton } from "../upkeep.js";

const PAGE = 40;
const MOST_DRAWN = 80;
const MOST_LISTED = 1000;
const TONES = { learned: ".good", closed: "", retracted: ".bad" };

export async function entity({ id, relation = null, limit = PAGE, tab = "Facts" }, { read, signal }) {
  const dossier = await read("ui/entity", { id, relation, limit });
  const { entity, scene, relations } = dossier;
  const all = Object.values(relations).reduce((sum, count) => sum + count, 0);
  const total = relation ? (relations[relation] ?? 0) : all;
  draw(dossier, total);

  const rows = scene.links.map((link) => factRow(link, entity.id, Date.parse(scene.now)));
  const mark = () => rows.forEach((row, place) => markStanding(row, scene.links[place].fact));
  slider.addEventListener("move", mark, { signal });
  mark();

  const rest = () => total > rows.length && more(rows.length, total, limit);
  const panes = {
    Facts: () => [
      (all > PAGE || relation) && relationFilter(relations, relation),
      rows.length ? h("ul.list", rows) : h("p.quiet", "It is mentioned, but no fact is known."),
      rest(),
    ],
    History: () => history(dossier),
    Sources: () => [sources(dossier), rest()],
  };
  return h(
    "div.stack",
    heading(dossier, all),
    tabs(panes, tab, (chosen) => note({ tab: chosen })),
  );
}

function draw({ entity, scene }, total) {
  const links = scene.links.slice(0, MOST_DRAWN);
  const ends = new Set([entity.id, ...links.flatMap((link) => [link.subject, link.object])]);
  const part = links.length < total && `${links.length} of ${number(total)} drawn`;
  show(
    { ...scene, links, figures: scene.figures.filter((figure) => ends.has(figure.id)) },
    { title: dotted(`Around ${clipped(entity.name, 40)}`, part), centre: entity.id },
  );
}

function heading({ entity, aliases, merged }, total) {
  const also = aliases.length > 0 && `also ${clipped(aliases.join(", "), 200)}`;
  return [
    h(
      "div.row",
      h("h2.grow", named(entity.name)),
      mergeButton(entity),
      forgetButton({ id: entity.id }, entity.name, { view: "overview" }),
    ),
    h("p.quiet", dot(entity.type), dotted(entity.type ?? "Entity", counted(total, "fact"), also)),
    merged.map((duplicate) =>
      h("p.row.quiet", h("span.grow", "Merged with ", named(duplicate.name)), unmergeButton(duplicate)),
    ),
  ];
}

function factRow(link, here, now) {
  const { fact } = link;
  const doubt = fact.confidence < 0.7 && `confidence ${fact.confidence}`;
  const properties = Object.entries(fact.properties).map(([name, value]) =>
    clipped(`${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`, 80),
  );
  return h(
    "li.row",
    h("div.grow", factLine(link, here), h("p.quiet", dotted(period(fact), doubt, ...properties.slice(0, 5)))),
    !fact.negated && correctButton(fact, standing(fact, now) === "holds"),
    forgetButton({ id: fact.id }, sentence(fact)),
  );
}

function markStanding(row, fact) {
  const state = standing(fact, slider.shown);
  row.classList.toggle("absent", state !== "holds");
  row.classList.toggle("ended", state === "ended");
}

function relationFilter(relations, chosen) {
  const option = ([name, count]) =>
    h("option", { value: name, selected: name === chosen }, `${spaced(name)} (${number(count)})`);
  const onchange = ({ target }) =>
    refresh({ relation: target.value || null, limit: PAGE }, { keep: "select" });
  return h(
    "select",
    { "aria-label": "Relation", onchange },
    h("option", { value: "" }, "All relations"),
    Object.entries(relations).map(option),
  );
}

function more(shown, total, limit) {
  const grow = () => refresh({ limit: Math.min(limit * 2, MOST_LISTED) }, { keep: ".more" });
  return h(
    "div.row",
    h(
      "span.quiet.grow",
      `${number(shown)} of ${counted(total, "fact")}.`,
      limit >= MOST_LISTED && " A query can reach the rest.",
    ),
    limit < MOST_LISTED && button(["more"], "Show more", grow),
  );
}

function history({ events, has_earlier_events: cut }) {
  const entry = ({ at, event, fact, support }) => [
    h("p.quiet", h(`span.tag${TONES[event] ?? ""}`, event), " ", day(at)),
    factLine({ fact }),
    support && quote(support),
  ];
  if (!events.length) return h("p.quiet", "Nothing has been learned of it.");
  return [
    list(events.toReversed(), entry),
    cut && h("p.quiet", "These are its latest changes. ", h("code", "hitherto history"), " gives them all."),
  ];
}

function sources({ evidence }) {
  const bySentence = Map.groupBy(evidence.toReversed(), (each) =>
    [each.message_id ?? each.fact.id, each.sentence].join(),
  );
  const source = (said) => [
    h(
      "div.row",
      h("div.grow", evidenceQuote(said[0])),
      said[0].sentence && forgetButton({ id: said[0].message_id }, "this message"),
    ),
    h("p.quiet", clipped(dotted(...said.map((each) => sentence(each.fact))), 400)),
  ];
  return evidence.length
    ? list([...bySentence.values()], source)
    : h("p.quiet", "It has no facts, and so no sources.");
}
