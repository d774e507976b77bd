// Elements are built, never parsed, so stored text can only ever be text.

/** An element from "tag.class", its attributes and `on…` listeners if any, and its children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace the children. Nested lists are flattened, and what a failed condition leaves is dropped. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const byId = (id) => document.getElementById(id);

export const button = (classes, label, onclick, attributes = {}) =>
  h(["button", ...classes].join("."), { type: "button", onclick, ...attributes }, label);

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event);
  };
  return h("form.stack", { onsubmit }, children);
}

export const failure = (error) => h("p.bad", { role: "alert" }, error.message);

/** A function that shows in `element` what `render` gives or throws, unless a later call has overtaken it. */
export function showingLatest(element, render) {
  let latest = 0;
  return async (...given) => {
    const turn = ++latest;
    const overtaken = () => turn !== latest;
    element.setAttribute("aria-busy", "true");
    const shown = await render(overtaken, ...given).catch(
      (error) => error.name !== "AbortError" && failure(error),
    );
    if (!overtaken()) fill(element, shown).removeAttribute("aria-busy");
  };
}

/** Wait for a pause in typing or dragging. */
export function settled(action, milliseconds = 150) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

let fading;

export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => fill(byId("notice")), 6000);
}
