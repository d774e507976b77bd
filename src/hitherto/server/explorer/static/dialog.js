// A modal question. The browser keeps the focus inside it, and Escape closes it.

import { button, failure, fill, form, h } from "./dom.js";

/** It closes once `act` has succeeded, and then calls `after`. A failure is shown in place. */
export function confirm({ title, body, label, danger = false, act, after }) {
  const trouble = h("div");
  const submit = h(danger ? "button.danger" : "button.primary", label);
  // What can't be undone should not be one stray Enter away.
  const cancel = button([], "Cancel", () => dialog.close(), { autofocus: danger });
  async function onsubmit() {
    submit.disabled = true;
    try {
      const result = await act();
      dialog.close();
      after(result);
    } catch (error) {
      fill(trouble, failure(error));
      submit.disabled = false;
    }
  }
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    form(onsubmit, h("h2", title), body, trouble, h("div.row.buttons", cancel, submit)),
  );
  document.body.append(dialog);
  dialog.showModal();
}
