// Light or dark: as the system has it, until the button says otherwise.

import { byId } from "./dom.js";

const KEY = "hitherto-theme";
const system = matchMedia("(prefers-color-scheme: dark)");

const current = () => localStorage.getItem(KEY) ?? (system.matches ? "dark" : "light");
const other = () => (current() === "dark" ? "light" : "dark");

function apply() {
  document.documentElement.dataset.theme = current();
  byId("theme").textContent = other() === "dark" ? "Dark" : "Light";
  byId("theme").ariaLabel = `Use the ${other()} theme`;
  dispatchEvent(new Event("themechange"));
}

system.addEventListener("change", apply);
byId("theme").addEventListener("click", () => {
  localStorage.setItem(KEY, other());
  apply();
});
apply();
