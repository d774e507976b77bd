// The picture and the slider, kept in step. Views put a scene on the stage and listen for the time.

import { byId, fill, h } from "./dom.js";
import { drawing } from "./drawing.js";
import { counted, dotted, hue } from "./phrasing.js";
import { Picture } from "./picture.js";
import { pins } from "./placing.js";
import { go } from "./router.js";
import { Slider } from "./slider.js";
import { standing } from "./time.js";

let shown = { scene: { figures: [], links: [] }, lit: [], centre: null, title: "" };

export const slider = new Slider();

const figure = (id) => shown.scene.figures.find((each) => each.id === id);
const picture = new Picture({
  open: (id) => figure(id) && go({ view: "entity", id }),
  choose(id) {
    const value = shown.scene.links.find((link) => link.fact.id === id)?.fact.dst;
    byId("caption").textContent = value ?? dotted(figure(id).name, figure(id).type, "Enter opens it");
  },
});

slider.addEventListener("move", repaint);
addEventListener("themechange", repaint);

export function show(scene, { title, lit = [], centre = null }) {
  shown = { scene, lit, centre, title };
  slider.span(
    scene.links.map((link) => link.fact),
    Date.parse(scene.now),
  );
  picture.layOut(drawn(), pins(scene.links, lit));
  describe();
}

export const isBare = () => !shown.scene.figures.length;

/** After a write, when what is drawn may be out of date or forgotten. */
export function reset() {
  show({ figures: [], links: [], now: new Date().toISOString() }, { title: "" });
  slider.move(null);
}

/** Light another proof in the scene that is up. It is laid out again only if it lacks some of that proof. */
export function relight(scene, lit) {
  const has = (id) => shown.scene.links.some((link) => link.fact.id === id);
  if (lit.every(has)) {
    shown.lit = lit;
    return repaint();
  }
  const figures = [...shown.scene.figures, ...scene.figures.filter((each) => !figure(each.id))];
  const links = [...shown.scene.links, ...scene.links.filter((link) => !has(link.fact.id))];
  show({ ...shown.scene, figures, links }, { ...shown, lit });
}

function repaint() {
  picture.repaint(drawn());
  describe();
}

function drawn() {
  const style = getComputedStyle(document.documentElement);
  const paint = (name) => style.getPropertyValue(`--${name}`).trim();
  return drawing(shown.scene, { ...shown, moment: slider.shown, paint });
}

function describe() {
  const { figures, links } = shown.scene;
  const states = links.map((link) => standing(link.fact, slider.shown));
  const count = (state) => states.filter((each) => each === state).length;
  byId("blank").hidden = figures.length > 0;
  byId("caption").textContent = !figures.length
    ? ""
    : dotted(
        shown.title,
        counted(count("holds"), "fact holds", "facts hold"),
        count("ended") && `${count("ended")} ended`,
        count("ahead") && `${count("ahead")} yet to begin`,
      );
  const hues = [...new Set(figures.map((each) => hue(each.type)))].sort();
  fill(
    byId("legend"),
    hues.map((each) => h("li", h(`i.dot.${each}`), each)),
    shown.lit.length > 0 && h("li", h("i.stroke.lit"), "proof"),
    links.some((link) => link.fact.negated) && h("li", h("i.stroke.denial"), "denial"),
    count("holds") < links.length && h("li", h("i.stroke"), "doesn't hold"),
  );
}
