// Values in words. Days are in UTC, as everywhere in hitherto.

const DAY = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});
const TYPES = ["person", "organization", "location", "event", "object"];

export const day = (moment) => DAY.format(new Date(moment));

export const number = (count) => count.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export const spaced = (relation) => relation.replaceAll("_", " ").toLowerCase();

export const verb = (fact) => `${fact.negated ? "not " : ""}${spaced(fact.rel)}`;

export const sentence = (fact) => `${fact.src} ${verb(fact)} ${fact.dst}`;

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** The name of the colour for a type of entity. */
export const hue = (type) => TYPES.find((each) => each === type?.toLowerCase()) ?? "other";

export function clipped(text, longest) {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}

export function period({ valid_from: from, valid_until: until }) {
  if (from && until) return `${day(from)} – ${day(until)}`;
  return from ? `since ${day(from)}` : until ? `until ${day(until)}` : "";
}
