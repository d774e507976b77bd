// Putting the memory right: correct, merge and forget.

import { call } from "./api.js";
import { confirm } from "./dialog.js";
import { button, h, notify, settled, showingLatest } from "./dom.js";
import { clipped, counted, dotted, sentence } from "./phrasing.js";
import { dot, factLine, named, quote } from "./pieces.js";
import { refresh } from "./router.js";
import { reset } from "./stage.js";

const MOST_LISTED = 20;

const action = (label, what, onclick) =>
  button(["small", "writes"], label, onclick, { "aria-label": `${label} ${clipped(what, 120)}` });

const choice = (name, attributes, ...label) =>
  h("label", h("input", { type: "radio", name, ...attributes }), label);

function done(text, changes) {
  notify(text);
  reset();
  refresh(changes);
}

export function correctButton(fact, holdsNow) {
  return action("Correct", sentence(fact), () => {
    const value = h("input", { autocomplete: "off", placeholder: "Leave empty if nothing takes its place" });
    const changed = choice("why", { disabled: !holdsNow }, "It was true, and has now changed");
    confirm({
      title: "Correct a fact",
      body: [
        h("p.card", factLine({ fact })),
        h("label.stack", h("span", "In place of ", named(fact.dst)), value),
        choice("why", { checked: true }, "It was never true"),
        changed,
        h("p.quiet", "Either way, the old fact stays in the history."),
      ],
      label: "Correct",
      act: () =>
        call("ui/correct", {
          id: fact.id,
          value: value.value.trim() || null,
          changed: changed.control.checked,
        }),
      after: () => done("Corrected."),
    });
  });
}

export function mergeButton(entity) {
  return action("Merge", entity.name, () => {
    const matches = h("div.stack.scroll", { role: "radiogroup", "aria-label": "Entities" });
    const search = showingLatest(matches, async () => {
      const found = (await call("ui/find", { text: name.value })).filter((each) => each.id !== entity.id);
      const offer = (each) => choice("into", { value: each.id }, dot(each.type), named(each.name));
      return found.length ? found.map(offer) : h("p.quiet", "No other entity has such a name.");
    });
    const name = h("input", {
      type: "search",
      "aria-label": "Name",
      placeholder: "Find it by name",
      oninput: settled(search),
    });
    search();
    confirm({
      title: `Merge ${clipped(entity.name, 60)} into…`,
      body: [
        h("p.quiet", "The two become one, under the name that you choose here. It can be undone."),
        name,
        matches,
      ],
      label: "Merge",
      async act() {
        const into = matches.querySelector(":checked")?.value;
        if (!into) throw new Error("Choose the entity to merge it into.");
        return { id: into, ...(await call("v1/merge", { duplicate: entity.id, into })) };
      },
      after: ({ id, note }) => done(note || "Merged.", { id, relation: null }),
    });
  });
}

export function unmergeButton({ id, name }) {
  const unmerge = () => call("v1/unmerge", { duplicate: id }).then(() => done("Unmerged."));
  return action("Unmerge", name, () => unmerge().catch((error) => notify(error.message)));
}

/** `target` is the argument of `forget`. A dry run shows what would go. `then` is where to go afterwards. */
export function forgetButton(target, what, then = {}) {
  const ask = (doomed) =>
    confirm({
      title: `Forget ${clipped(what, 80)}?`,
      body: [h("p", `This erases ${toll(doomed)}, history included. It can't be undone.`), preview(doomed)],
      label: "Forget for good",
      danger: true,
      act: () => call("v1/forget", target),
      after: (gone) => done(dotted(`Forgot ${toll(gone)}`, gone.note), then),
    });
  return action("Forget", what, () =>
    call("v1/forget", { ...target, dry_run: true }).then(ask, (error) => notify(error.message)),
  );
}

function toll({ entities, facts_removed: facts, sentences }) {
  const counts = [
    [entities.length, "entity", "entities"],
    [facts, "fact"],
    [sentences.length, "sentence"],
  ];
  const parts = counts.filter(([count]) => count).map((each) => counted(...each));
  return new Intl.ListFormat("en-GB").format(parts) || "it";
}

function preview({ entities, facts, sentences }) {
  const some = (heading, items, render) =>
    items.length > 0 && [
      h("h3", heading),
      items.slice(0, MOST_LISTED).map(render),
      items.length > MOST_LISTED && h("p.quiet", `and ${counted(items.length - MOST_LISTED, "other")}`),
    ];
  return h(
    "div.scroll",
    some("Entities", entities, (name) => h("p", named(name))),
    some("Facts", facts, (fact) => h("p", factLine({ fact }))),
    some("Sentences", sentences, (text) => quote(text)),
  );
}
