// What several views show: entities, facts, sentences, tabs and long lists.

import { button, failure, fill, h } from "./dom.js";
import { clipped, day, dotted, hue, verb } from "./phrasing.js";
import { go } from "./router.js";

const LONGEST_NAME = 200;
const LONGEST_TEXT = 600;
const PAGE = 50;

/** Stored text stands apart, or a right-to-left mark in it would turn the words around it. */
export const named = (text) => h("bdi", clipped(text, LONGEST_NAME));

export const entityLink = (id, name) => button(["link"], named(name), () => go({ view: "entity", id }));

export const dot = (type) => h(`i.dot.${hue(type)}`);

/** An end with an id is a link, unless it is the entity that is open `here`. */
export function factLine({ fact, subject, object }, here) {
  const end = (id, name) => (id && id !== here ? entityLink(id, name) : named(name));
  return h(
    "span.fact",
    end(subject, fact.src),
    " ",
    h("span.relation", named(verb(fact))),
    " ",
    end(object, fact.dst),
  );
}

/** Of a long text, the start, until the rest is asked for. */
export function prose(text) {
  const element = h("bdi", clipped(text, LONGEST_TEXT));
  if (text.length > LONGEST_TEXT)
    element.append(
      " ",
      button(["link"], "Show all", () => fill(element, text)),
    );
  return element;
}

export const quote = (text, ...about) =>
  h("blockquote", prose(text), about.some(Boolean) && h("cite", dotted(...about)));

export function evidenceQuote({ sentence, at, speaker, session_id: session, origin, message_id: message }) {
  if (sentence) return quote(sentence, day(at), speaker, session && `session ${session}`);
  return h("p.quiet", dotted(message ? "Its sentence is not kept" : `Written directly (${origin})`, day(at)));
}

export const list = (items, render) =>
  h(
    "ul.list",
    items.map((item) => h("li", render(item))),
  );

/** A list that grows a page at a time. `load` is given a `limit` and an `offset`. */
export async function paged(load, render, empty) {
  const items = h("ul.list");
  const more = button([], "Show more", () => extend().catch((error) => more.after(failure(error))));
  async function extend() {
    const offset = items.children.length;
    const found = await load({ limit: PAGE + 1, offset });
    if (offset !== items.children.length) return; // a double click
    items.append(...found.slice(0, PAGE).map((item) => h("li", render(item))));
    more.hidden = found.length <= PAGE;
  }
  await extend();
  return items.children.length ? [items, more] : empty;
}

/** `panes` maps each tab's name to a function that renders it. */
export function tabs(panes, first, onchoose) {
  const names = Object.keys(panes);
  const pane = h("div.stack", { role: "tabpanel" });
  const buttons = names.map((name) => button([], name, () => choose(name), { role: "tab" }));
  function choose(name) {
    for (const each of buttons) {
      each.ariaSelected = each.textContent === name;
      each.tabIndex = each.textContent === name ? 0 : -1;
    }
    fill(pane, panes[name]()).ariaLabel = name;
    onchoose(name);
  }
  function onkeydown({ key, target }) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const next = step && buttons.at((buttons.indexOf(target) + step) % buttons.length);
    next?.focus();
    next?.click();
  }
  choose(first);
  return [h("div", { role: "tablist", onkeydown }, buttons), pane];
}
