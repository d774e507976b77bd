// Values in words. Days are in UTC, like the times in results.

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

/** The speaker's 1 March may begin in UTC's February. `when` is the date as they said it. */
function start({ valid_from: from, properties }) {
  const said = `${properties?.when}-01-01`.slice(0, 10);
  return from && Math.abs(new Date(said) - new Date(from)) < 86_400_000 ? said : from;
}

export function period(fact) {
  const [from, until] = [start(fact), fact.valid_until];
  if (from && until) return `${day(from)} – ${day(until)}`;
  return from ? `since ${day(from)}` : until ? `until ${day(until)}` : "";
}
