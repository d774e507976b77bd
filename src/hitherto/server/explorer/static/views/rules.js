// Standing instructions, those that they replaced, and preferences.

import { h } from "../dom.js";
import { day } from "../phrasing.js";
import { list, quote } from "../pieces.js";
import { forgetButton } from "../upkeep.js";

const MOST_PREFERENCES = 100;

export async function rules(_place, { read }) {
  const [{ result: all }, { result: preferences }] = await Promise.all([
    read("v1/long_term/list_rules", { replaced: true }),
    read("v1/long_term/search_preferences", { limit: MOST_PREFERENCES }),
  ]);
  const row = (id, text, ...about) =>
    h("div.row", h("div.grow", quote(text, ...about)), forgetButton({ id }, text));
  const rule = (each) => row(each.id, each.text, day(each.at), each.speaker);
  const { standing, replaced } = Object.groupBy(all, (each) => (each.replaced_by ? "replaced" : "standing"));
  return h(
    "div.stack",
    h("h2", "Rules"),
    standing
      ? list(standing, rule)
      : h(
          "p.quiet",
          "There are no rules yet. One is laid down by a sentence like “Always answer in French.”",
        ),
    replaced && [h("h3", "Replaced"), list(replaced, rule)],
    preferences.length > 0 && [
      h("h3", "Latest preferences"),
      list(preferences, (each) => row(each.id, each.preference, day(each.at), each.category)),
    ],
  );
}
