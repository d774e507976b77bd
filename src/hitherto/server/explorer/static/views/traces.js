// How tasks were done: each step, the facts that it relied on, and what has become of those.

import { button, h } from "../dom.js";
import { counted, day, dotted, sentence } from "../phrasing.js";
import { factLine, list, named, paged, prose } from "../pieces.js";
import { go } from "../router.js";
import { show } from "../stage.js";
import { forgetButton } from "../upkeep.js";

const MOST_DRAWN = 80;

function about({ success, completed_at: completed, started_at: started, steps }) {
  const [tone, word] = success
    ? [".good", "succeeded"]
    : success === false
      ? [".bad", "failed"]
      : ["", completed ? "ended" : "unfinished"];
  return h("p.quiet", h(`span.tag${tone}`, word), " ", dotted(day(started), counted(steps.length, "step")));
}

export async function traces(_place, { read }) {
  const load = async (page) => (await read("v1/reasoning/list_traces", page)).result;
  const row = (each) => [
    button(["link"], named(each.task), () => go({ view: "trace", id: each.id })),
    about(each),
  ];
  const empty = h(
    "p.quiet",
    "There are no traces yet. An agent records one with ",
    h("code", "reasoning.record_trace"),
    ".",
  );
  return h("div.stack", h("h2", "Traces"), await paged(load, row, empty));
}

export async function trace({ id }, { read }) {
  const { trace, facts, changed } = await read("v1/reasoning/audit", { trace_id: id });
  const lit = facts.slice(0, MOST_DRAWN).map((fact) => fact.id);
  show(await read("ui/scene", { facts: lit, around: true }), { title: "Around the facts that it used", lit });
  const change = ({ change, then, now }) => [
    h("span.tag.bad", change),
    " ",
    then && factLine({ fact: then }),
    now.length > 0 && h("p.quiet", `Now: ${dotted(...now.map(sentence))}`),
  ];
  return h(
    "div.stack",
    h("div.row", h("h2.grow", named(trace.task)), forgetButton({ id }, "this trace", { view: "traces" })),
    about(trace),
    trace.outcome && h("p", prose(trace.outcome)),
    trace.steps.length > 0 && [
      h("h3", "Steps"),
      h(
        "ol.proof",
        trace.steps.map((each) => step(each, facts)),
      ),
    ],
    changed.length > 0 && [h("h3", "Changed since"), list(changed, change)],
  );
}

function step(each, facts) {
  const part = (name) => each[name] && h("p", h("span.quiet", `${name} `), prose(each[name]));
  const used = facts.filter((fact) => each.facts.includes(fact.id));
  return h(
    "li",
    ["thought", "action", "observation"].map(part),
    used.map((fact) => h("p", h("span.quiet", "used "), factLine({ fact }))),
    each.tool_calls.map(toolCall),
  );
}

function toolCall({ tool_name: name, status, duration_ms: duration, ...rest }) {
  const details = JSON.stringify(
    { arguments: rest.arguments, result: rest.result, error: rest.error ?? undefined },
    null,
    2,
  );
  const summary = h(
    "summary",
    h("code", named(name)),
    " ",
    h("span.quiet", dotted(status, duration && `${Math.round(duration)} ms`)),
  );
  return h("details", summary, h("pre", prose(details)));
}
