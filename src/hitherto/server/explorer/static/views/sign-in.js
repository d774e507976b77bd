// For a tab with no token, or with one that the server refuses.

import { keepToken } from "../api.js";
import { failure, form, h } from "../dom.js";

export function signIn(error) {
  const token = h("input", { type: "password", required: true, autocomplete: "off" });
  const user = h("input", { autocomplete: "off" });
  function submit() {
    keepToken(token.value.trim(), user.value.trim());
    location.reload();
  }
  return form(
    submit,
    h("h2", "This page needs a token"),
    h(
      "p",
      "Open the link that ",
      h("code", "hitherto ui"),
      " printed, or give one from ",
      h("code", "hitherto token create"),
      ".",
    ),
    error && failure(error),
    h("label.stack", "Token", token),
    h("label.stack", "User, for an application's token only", user),
    h("div.row", h("button.primary", "Open the memory")),
  );
}
