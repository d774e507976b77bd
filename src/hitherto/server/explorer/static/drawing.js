// How a scene looks at a moment, as vis-network's nodes and edges. Labels are painted on a canvas, as text.

import { clipped, hue, verb } from "./phrasing.js";
import { target } from "./placing.js";
import { standing } from "./time.js";

const LONGEST_LABEL = 28;
const CROWD = 24;
const RING = 16;
const OPACITY = { holds: 1, ended: 0.55, ahead: 0.12 };

const label = (text) => clipped(text.replace(/\s+/g, " "), LONGEST_LABEL);

function faded(colour, opacity) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return `rgba(${red},${green},${blue},${opacity})`;
}

/** `lit` holds the ids of a proof's facts in order, `centre` is an entity's, and `paint` reads the theme. */
export function drawing({ figures, links }, { lit, centre, moment, paint }) {
  const presence = new Map();
  const proving = new Set();
  const parallels = new Map();
  const font = (colour, opacity, size) => ({
    color: faded(paint(colour), opacity),
    size,
    face: paint("sans"),
    strokeWidth: 4,
    strokeColor: paint("ground"),
  });

  const edges = links.map((link, place) => {
    const step = lit.indexOf(link.fact.id) + 1;
    const state = standing(link.fact, moment);
    const opacity = step ? 1 : OPACITY[state] * (lit.length ? 0.75 : 1);
    const ends = [link.subject, target(link)];
    for (const end of ends) {
      presence.set(end, Math.max(presence.get(end) ?? 0, opacity));
      if (step) proving.add(end);
    }
    const pair = ends.toSorted().join();
    const rank = parallels.get(pair) ?? 0;
    parallels.set(pair, rank + 1);
    const colour = step ? "lit" : link.fact.negated ? "bad" : "edge";
    // Each further edge between two nodes bows out more, to alternate sides.
    const clockwise = (rank % 2 === 0) === ends[0] < ends[1];
    return {
      id: link.fact.id,
      from: ends[0],
      to: ends[1],
      label: state === "ahead" && !step ? " " : label(verb(link.fact)),
      // In a crowd, relations are named only once it is zoomed in.
      scaling: { label: { drawThreshold: links.length > CROWD && !step ? 14 : 5 } },
      // One ring has no room for the names of many neighbours.
      length: centre && links.length > RING ? 90 + 85 * (place % 3) : 110,
      width: step ? 3.5 : 1.2,
      dashes: state === "holds" ? false : [5, 6],
      color: { color: paint(colour), opacity, inherit: false },
      font: {
        ...font(step ? "lit" : "quiet", opacity, step ? 16 : 12),
        align: "top",
        vadjust: step ? -6 : -2,
      },
      smooth: {
        enabled: rank > 0,
        type: clockwise ? "curvedCW" : "curvedCCW",
        roundness: 0.25 * Math.ceil(rank / 2),
      },
    };
  });

  const node = (id, name, colour, shape) => {
    const strong = proving.has(id) || id === centre;
    const opacity = strong ? 1 : (presence.get(id) ?? 1);
    const background = faded(paint(colour), opacity);
    const chosen = { background, border: paint("ink") };
    return {
      id,
      shape,
      label: label(name),
      size: strong ? 16 : shape === "dot" ? 9 : 6,
      borderWidth: strong ? 3.5 : 1.5,
      color: { background, border: paint(strong ? "lit" : "ground"), highlight: chosen, hover: chosen },
      font: font("ink", opacity, strong ? 18 : 14),
    };
  };
  const nodes = [
    ...figures.map((figure) => node(figure.id, figure.name, hue(figure.type), "dot")),
    ...links
      .filter((link) => !link.object)
      .map((link) => node(link.fact.id, link.fact.dst, "other", "square")),
  ];
  // The proof comes first in a scene, and is painted last.
  return { nodes, edges: edges.reverse() };
}
