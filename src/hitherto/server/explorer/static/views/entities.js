// Find an entity by name.

import { h, settled, showingLatest } from "../dom.js";
import { dot, entityLink, list } from "../pieces.js";
import { note } from "../router.js";

export async function entities({ text = "" }, { read, signal }) {
  const matches = h("div");
  const search = showingLatest(matches, async () => {
    signal.throwIfAborted();
    note({ text: name.value });
    const found = await read("ui/find", { text: name.value });
    if (!found.length)
      return h("p.quiet", name.value ? "No entity has such a name." : "There are no entities yet.");
    const row = (each) =>
      h(
        "div.row",
        h("span.grow", dot(each.type), entityLink(each.id, each.name)),
        h("span.quiet", each.type),
      );
    return [h("h3", name.value ? "Closest names" : "Latest"), list(found, row)];
  });
  const name = h("input", {
    type: "search",
    value: text,
    "aria-label": "Find an entity",
    placeholder: "Find by name",
    "data-first": true,
    oninput: settled(search),
  });
  await search();
  return h("div.stack", h("h2", "Entities"), name, matches);
}
