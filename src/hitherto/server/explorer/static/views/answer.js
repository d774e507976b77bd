// A question's answer, its proof, and what the graph, the reader and vector search each make of it.

import { byId, h, settled, showingLatest } from "../dom.js";
import { clipped, day, dotted, number } from "../phrasing.js";
import { evidenceQuote, factLine, list, prose, quote } from "../pieces.js";
import { marked, quotes } from "../quotes.js";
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
    const wasRead = recalled.method === "text";
    const [scene, evidence, compared] = await Promise.all([
      read("ui/scene", { facts, entities: facts.length ? [] : mentioned(recalled).slice(0, 6), around: true }),
      read("ui/evidence", { facts }),
      moment === null && read("v1/compare", { query: question }),
    ]);
    // A note may mention no entity, and a blank stage would pass for an empty memory.
    const overview = !staged && !scene.figures.length && (await read("ui/overview"));
    if (overtaken()) return null;
    if (staged) relight(scene, facts);
    else if (overview) show(overview, { title: "The latest facts" });
    else
      show(scene, { title: facts.length ? "Around the proof" : "Around the closest memories", lit: facts });
    staged = true;
    return [
      verdict(recalled, moment),
      facts.length > 0 && proof(recalled, scene, evidence),
      wasRead && reading(recalled),
      compared && sideBySide(compared),
      closest(recalled),
    ];
  });

  slider.addEventListener("move", settled(ask), { signal });
  await ask();
  return element;
}

const sourceOf = (sentence, memories) => memories.find((memory) => memory.text.includes(sentence));

/** The entities that the memories mention, and first those of the answer's sentences. */
function mentioned({ subgraph, support, memories }) {
  const sources = support.map((sentence) => sourceOf(sentence, memories)?.id);
  const first = subgraph.edges.filter((edge) => sources.includes(edge.src)).map((edge) => edge.dst);
  const all = subgraph.nodes.filter((node) => node.kind === "entity").map((node) => node.id);
  return [...new Set([...first, ...all])];
}

const howSure = (confidence) => confidence !== null && `Confidence ${confidence.toFixed(2)}`;

function verdict({ answer, method, path, confidence, note }, moment) {
  const read = path.length ? "Worked out from what was said" : "Read from what was said";
  return h(
    "div",
    { role: "status" },
    h("p.quiet", moment === null ? "Answer" : `Answer as of ${day(moment)}`),
    answer === null ? h("h2.answer.unknown", "Unknown") : h("h2.answer", clipped(answer, 300)),
    answer === null
      ? h("p", "No fact or sentence proves an answer, so none is given.")
      : h("p.quiet", dotted(method === "text" ? read : "From facts", howSure(confidence))),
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

const working = (path) => path.map((line) => h("p.working", h("bdi", line)));

function reading({ answers, path, support, memories }) {
  function step(sentence, place) {
    const source = sourceOf(support[place], memories);
    return h("li", h("blockquote", sentence, source && h("cite", dotted(day(source.at), source.speaker))));
  }
  return [
    h("h3", "Proof"),
    h("ol.proof", marked(support, quotes(answers, path)).map(step)),
    path.length > 0 && [h("h3", "Working"), working(path)],
  ];
}

function readersArm({ answer, path, support, confidence }) {
  if (answer === null) return "Unknown";
  // An arm has its values only joined, and a value may itself hold a comma.
  const sentences = marked(support, quotes([answer, ...answer.split(", ")], path));
  const grounds = [sentences.map((sentence) => h("blockquote", sentence)), working(path)];
  return [prose(answer), h("details", h("summary.quiet", howSure(confidence)), grounds)];
}

function sideBySide({ graph, text, vector, note }) {
  const arm = (name, shown) => h("section.card", { "aria-label": name }, h("p.quiet", name), shown);
  return [
    h("h3", "Graph, reader and vector"),
    h(
      "div.arms",
      arm("Graph", prose(graph.answer ?? "Unknown")),
      arm("Reader", readersArm(text)),
      arm("Vector search", prose(vector.answer ?? "Nothing")),
    ),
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
