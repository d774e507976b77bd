// The first view: what the memory holds or, if nothing, how to begin.

import { call } from "../api.js";
import { byId, failure, fill, form, h, notify } from "../dom.js";
import { counted, dotted, number, period } from "../phrasing.js";
import { factLine, list } from "../pieces.js";
import { refresh } from "../router.js";
import { isBare, reset, show } from "../stage.js";

const LATEST = 6;

export async function overview(_place, { read }) {
  const [stats, scene] = await Promise.all([read("v1/stats"), read("ui/overview")]);
  const whole = scene.links.length >= stats.facts + stats.past_facts;
  show(scene, { title: whole ? "The whole graph" : `The latest of ${counted(stats.facts, "fact")}` });
  byId("question").value = "";
  if (!stats.memories && !stats.entities) return welcome();

  const count = (name) => h("div.card", h("strong", number(stats[name])), h("span.quiet", name));
  const since = (link) => Date.parse(link.fact.valid_from) || 0;
  const latest = scene.links.toSorted((one, other) => since(other) - since(one)).slice(0, LATEST);
  return h(
    "div.stack",
    h("h2", "This memory"),
    h("div.counts", ["entities", "facts", "memories", "sessions"].map(count)),
    stats.pending > 0 &&
      h("p.quiet", `${counted(stats.pending, "memory waits", "memories wait")} for a model.`),
    h("p.quiet", "Ask a question to see its proof light up, or open an entity in the graph."),
    latest.length > 0 && h("h3", "Latest facts"),
    list(latest, (link) => [factLine(link), h("p.quiet", period(link.fact))]),
    telling("Tell it something", "In plain English"),
  );
}

/** For a view with no scene of its own: it leaves the last one up or, with none, draws the overview's. */
export const withBackdrop = (render) => async (place, visit) => {
  if (isBare()) show(await visit.read("ui/overview"), { title: "The latest facts" });
  return render(place, visit);
};

function welcome() {
  return h(
    "div.stack",
    h("h2", "Nothing is remembered yet"),
    h("p", "This page shows what the memory knows, when it was true, and which sentences say so."),
    telling("Try it: tell it something", "I live in Porto and work at Fenn."),
    h("h3", "Bring in what you have"),
    h("p", "Chat exports, notes, CSV and RDF:"),
    h("pre", "hitherto import PATH"),
    h("h3", "Or look at a sample"),
    h("pre", "hitherto demo --db demo.db\nhitherto ui --db demo.db"),
    h("p.quiet", "Expected to see something? Check ", h("code", "--db"), " and ", h("code", "--user"), "."),
  );
}

function telling(heading, example) {
  const text = h("input.grow", {
    "aria-label": "Something to remember",
    placeholder: example,
    required: true,
  });
  const submit = h("button", "Remember");
  const trouble = h("div");
  async function remember() {
    submit.disabled = true;
    try {
      const { learned, note } = await call("v1/remember", { text: text.value });
      notify(dotted(`Kept, with ${counted(learned.length, "fact")} learned`, note));
      reset();
      refresh();
    } catch (error) {
      fill(trouble, failure(error));
      submit.disabled = false;
    }
  }
  return h("div.writes", form(remember, h("h3", heading), h("div.row", text, submit), trouble));
}
