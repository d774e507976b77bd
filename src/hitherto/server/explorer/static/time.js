// When facts hold. A moment is milliseconds since 1970.

const start = (fact) => (fact.valid_from ? Date.parse(fact.valid_from) : -Infinity);
const end = (fact) => (fact.valid_until ? Date.parse(fact.valid_until) : Infinity);

export function standing(fact, moment) {
  return moment < start(fact) ? "ahead" : moment >= end(fact) ? "ended" : "holds";
}

/** Now, and each moment at which one of the facts begins or ends, in order, with those that do. */
export function turns(facts, now) {
  const found = new Map();
  const at = (moment) => found.get(moment) ?? found.set(moment, { moment, begun: [], ended: [] }).get(moment);
  for (const fact of facts) {
    if (fact.valid_from) at(start(fact)).begun.push(fact);
    if (fact.valid_until) at(end(fact)).ended.push(fact);
  }
  // A fact that is known only by its end needs a stop at which it still holds.
  const first = Math.min(...found.keys());
  if (found.get(first)?.ended.length) at(first - 1);
  at(now);
  return [...found.values()].sort((one, other) => one.moment - other.moment);
}

/** As the server takes it. It keeps microseconds, so this names the last one of the millisecond. */
export const asOf = (moment) =>
  moment === null ? null : new Date(moment).toISOString().replace("Z", "999Z");
