// A question's answer, its proof, and what vector search makes of the same question.

import { byId, h, settled, showingLatest } from "../dom.js";
import { clipped, day, dotted, number } from "../phrasing.js";
import { evidenceQuote, factLine, list, prose, quote } from "../pieces.js";
import { relight, show, slider } from "../stage.js";
import { asOf } from "../time.js";

const MOST_STEPS = 40;

export async function answer({ question }, { read, signal }) {
  byId("question").value = question;
  const element = h("div.stack");
  let staged = false;

  const ask = showingLatest(element, async (overtaken) => {
    const { moment } = slider;
    const recalled = await read("v1/recall", { query: question, k: 5, as_of: asOf(moment), subgraph: true });
    const facts = recalled.facts.slice(0, MOST_STEPS).map((fact) => fact.id);
    const mentioned = recalled.subgraph.nodes.filter((node) => node.kind === "entity").map((node) => node.id);
    const [scene, evidence, compared] = await Promise.all([
      read("ui/scene", { facts, entities: facts.length ? [] : mentioned.slice(0, 6), around: true }),
      read("ui/evidence", { facts }),
      moment === null && read("v1/compare", { query: question }),
    ]);
    if (overtaken()) return null;
    if (staged) relight(scene, facts);
    else
      show(scene, { title: facts.length ? "Around the proof" : "Around the closest memories", lit: facts });
    staged = true;
    return [
      verdict(recalled, moment),
      facts.length > 0 && proof(recalled, scene, evidence),
      compared && sideBySide(compared),
      closest(recalled),
    ];
  });

  slider.addEventListener("move", settled(ask), { signal });
  await ask();
  return element;
}

function verdict({ answer, note }, moment) {
  return h(
    "div",
    { role: "status" },
    h("p.quiet", moment === null ? "Answer" : `Answer as of ${day(moment)}`),
    answer === null ? h("h2.answer.unknown", "Unknown") : h("h2.answer", clipped(answer, 300)),
    answer === null && h("p", "No path of facts proves an answer, so none is given."),
    note && h("p.quiet", note),
  );
}

function proof({ facts }, scene, evidence) {
  function step(fact) {
    const link = scene.links.find((each) => each.fact.id === fact.id) ?? { fact };
    const sources = evidence.filter((each) => each.fact.id === fact.id);
    const source = sources.find((each) => each.sentence) ?? sources[0];
    return h("li", factLine(link), source && evidenceQuote(source));
  }
  return [
    h("h3", "Proof"),
    h("ol.proof", facts.slice(0, MOST_STEPS).map(step)),
    facts.length > MOST_STEPS &&
      h("p.quiet", `These are the first ${MOST_STEPS} of ${number(facts.length)} facts.`),
  ];
}

function sideBySide({ graph, vector, note }) {
  const arm = (name, text) => h("section.card", { "aria-label": name }, h("p.quiet", name), prose(text));
  return [
    h("h3", "Graph and vector"),
    h("div.pair", arm("Graph", graph.answer ?? "Unknown"), arm("Vector search", vector.answer ?? "Nothing")),
    h("p.quiet", note),
  ];
}

function closest({ answer, memories }) {
  const recalled = (memory) =>
    quote(
      memory.text,
      day(memory.at),
      memory.speaker,
      dotted(memory.kind !== "message" && memory.kind, memory.outdated && "outdated"),
    );
  return (
    memories.length > 0 &&
    h("details", { open: answer === null }, h("summary.quiet", "Closest memories"), list(memories, recalled))
  );
}
