// Which view the panel shows. The place is kept in the history's state, so no question is ever in a URL.

import { call } from "./api.js";
import { byId, button, failure, fill } from "./dom.js";

const HOME = { view: "overview" };

let views, leaving;

/** A view has `render(place, visit)`, and a `label` if it is in the menu or else the view it is `under`. */
export function start(all) {
  views = all;
  const menu = Object.entries(views).filter(([, { label }]) => label);
  fill(
    byId("views"),
    menu.map(([view, { label }]) => button([], label, () => go({ view }), { name: view })),
  );
  addEventListener("popstate", () => render());
  return render({ focus: false });
}

export function go(place, options) {
  history.pushState(place, "");
  return render(options);
}

/** Draw the view again, as after a write, with any changes to its place. */
export function refresh(changes = {}, options = undefined) {
  note(changes);
  return render(options);
}

/** Keep something for Back and for a reload to bring back. */
export function note(changes) {
  history.replaceState({ ...(history.state ?? HOME), ...changes }, "");
}

/** `keep` selects a control that redraws the view, and so should keep the focus and the scroll. */
async function render({ focus = true, keep = null } = {}) {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  // A view that has been left gets no more replies, so it can't draw over the next one.
  const visit = { signal, read: (path, body) => call(path, body, signal) };
  const place = history.state ?? HOME;
  const panel = byId("panel");
  for (const item of byId("views").children)
    item.ariaCurrent = item.name === (views[place.view].under ?? place.view);
  panel.ariaBusy = true;
  const content = await views[place.view].render(place, visit).catch(failure);
  if (signal.aborted) return;
  fill(panel, content).ariaBusy = false;
  if (!keep) panel.scrollTop = 0;
  if (focus) (panel.querySelector(keep ?? "[data-first]") ?? panel).focus({ preventScroll: true });
}
