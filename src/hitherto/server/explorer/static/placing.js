// Where nodes go, before and after the library's simulation.

const STRIDE = 220;
const MARGIN = { x: 190, y: 110 };
const MOST_STRETCH = 1.7;
const ROOMY = 26;
const LANE = 40;
const LETTER = 8.5;
const LINE = 46;
const PASSES = 20;

/** A value has no node of its own, so it is drawn under its fact's id. */
export const target = (link) => link.object ?? link.fact.id;

/** Where to pin a proof's nodes so that it reads from left to right. None, unless it is a short chain. */
export function pins(links, lit) {
  const left = lit.map((id) => links.find((link) => link.fact.id === id)).filter(Boolean);
  const ends = left.flatMap((link) => [link.subject, target(link)]);
  const chain = ends.filter((end) => ends.indexOf(end) === ends.lastIndexOf(end)).slice(0, 1);
  while (left.length) {
    const next = left.findIndex((link) => [link.subject, target(link)].includes(chain.at(-1)));
    if (next < 0 || chain.length > 5) return [];
    const [link] = left.splice(next, 1);
    chain.push(link.subject === chain.at(-1) ? target(link) : link.subject);
  }
  return chain.map((id, place) => ({
    id,
    x: (place - (chain.length - 1) / 2) * STRIDE,
    y: place % 2 ? -25 : 25,
  }));
}

export const arranged = (places, width, height) => parted(spread(clearOfPins(places), width, height));

/** The simulation knows nothing of edges as obstacles, so a lane is cleared for the proof. */
function clearOfPins(places) {
  if (!places.some((place) => place.fixed)) return places;
  return places.map((place) =>
    place.fixed ? place : { ...place, y: place.y + (place.y < 0 ? -LANE : LANE) },
  );
}

/** Nor does it know of labels. Nodes whose labels collide are moved apart, up and down. */
function parted(places) {
  const pairs = places.flatMap((one, index) => places.slice(index + 1).map((other) => [one, other]));
  const inLine = ([one, other]) =>
    Math.abs(one.x - other.x) < ((one.label.length + other.label.length) * LETTER) / 2;
  const near = pairs.filter(inLine);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const pair of near) {
      const [upper, lower] = pair.toSorted((one, other) => one.y - other.y);
      const overlap = Math.max(LINE - (lower.y - upper.y), 0);
      if (!upper.fixed) upper.y -= overlap / 2;
      if (!lower.fixed) lower.y += overlap / 2;
    }
  }
  return places;
}

/** The simulation gives a disc of any size. This fits it to the frame, zoomed out only as far as a crowd needs. */
function spread(places, width, height) {
  const zoom = Math.min(1, (ROOMY / places.length) ** 0.3);
  const stretch = (axis, room) => {
    const values = places.map((place) => place[axis]);
    const wanted = (room / zoom - MARGIN[axis]) / (Math.max(...values) - Math.min(...values));
    return Math.min(Math.max(wanted, 0.7), MOST_STRETCH);
  };
  const [across, down] = [stretch("x", width), stretch("y", height)];
  return places.map((place) => ({ ...place, x: place.x * across, y: place.y * down }));
}
