// The time slider. It stops at each change in what is drawn, so one old date doesn't squeeze the rest.

import { byId, fill, h } from "./dom.js";
import { clipped, day, sentence } from "./phrasing.js";
import { turns } from "./time.js";

const MOST_TICKS = 150;
const DAY = 86_400_000;

export class Slider extends EventTarget {
  /** Null for now. */
  moment = null;
  #now = Date.now();
  #turns = [];

  constructor() {
    super();
    byId("slider").addEventListener("input", ({ target }) => this.move(this.#turns[target.value].moment));
    byId("now").addEventListener("click", () => this.move(null));
    byId("day").addEventListener("change", ({ target }) => {
      if (target.value && target.validity.valid) this.move(target.valueAsNumber + DAY - 1);
    });
    this.span([], this.#now);
  }

  get shown() {
    return this.moment ?? this.#now;
  }

  span(facts, now) {
    this.#now = now;
    this.#turns = turns(facts, now);
    Object.assign(byId("slider"), { max: this.#turns.length - 1, disabled: this.#turns.length < 2 });
    const ticks = this.#turns.map((turn) => h(turn.ended.length ? "i.ending" : "i"));
    fill(byId("ticks"), ticks.length > 1 && ticks.length <= MOST_TICKS && ticks);
    this.#render();
  }

  move(moment) {
    this.moment = moment === this.#now ? null : moment;
    this.#render();
    this.dispatchEvent(new Event("move"));
  }

  #render() {
    const place = this.#turns.findLastIndex((turn) => turn.moment <= this.shown);
    const turn = this.#turns[place];
    const changes = turn?.moment === this.moment ? changesAt(turn) : [];
    const when = this.moment === null ? "Now" : day(this.moment);
    const date = new Date(this.shown).toISOString().slice(0, 10);
    // Setting it again would cut short a year that is being typed.
    if (byId("day").value !== date) byId("day").value = date;
    byId("slider").value = Math.max(place, 0);
    byId("slider").ariaValueText = [when, ...changes.map((change) => change.textContent)].join(". ");
    byId("slider")
      .closest(".time")
      .classList.toggle("past", this.moment !== null);
    const hint =
      this.#turns.length > 1
        ? "Drag the slider to see what was true before."
        : "Nothing here has changed yet.";
    fill(byId("turn"), changes.length ? changes : this.moment === null ? hint : `What was true on ${when}.`);
  }
}

function changesAt({ begun, ended }) {
  const told = (selector, word, facts) =>
    facts.slice(0, 3).map((fact) => h(selector, `${word}: ${clipped(sentence(fact), 80)}`));
  return [...told("span.bad", "Ended", ended), ...told("span.good", "Began", begun)];
}
