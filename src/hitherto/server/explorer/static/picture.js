// The graph's canvas: its layout, its zoom, and its use by mouse and by keyboard.

import { byId } from "./dom.js";
import { vis } from "./graph-library.js";
import { arranged } from "./placing.js";

const OPTIONS = {
  layout: { randomSeed: 7, improvedLayout: false },
  nodes: { labelHighlightBold: false },
  edges: { arrows: { to: { enabled: true, scaleFactor: 0.55 } }, arrowStrikethrough: false, chosen: false },
  interaction: { hover: true, selectConnectedEdges: false },
  physics: {
    solver: "forceAtlas2Based",
    forceAtlas2Based: {
      gravitationalConstant: -70,
      centralGravity: 0.012,
      springLength: 110,
      springConstant: 0.12,
    },
    stabilization: { iterations: 400, updateInterval: 100, fit: false },
  },
};
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Picture {
  #nodes = new vis.DataSet();
  #edges = new vis.DataSet();
  #element = byId("picture");
  #network = new vis.Network(this.#element, {}, OPTIONS);

  /** `open` and `choose` are called with a node's id. */
  constructor({ open, choose }) {
    // The library's own frame would be a second, silent stop for the Tab key.
    this.#element.firstElementChild.removeAttribute("tabindex");
    this.#network.on("click", ({ nodes }) => nodes.length && open(nodes[0]));
    this.#network.on("hoverNode", () => (this.#element.style.cursor = "pointer"));
    this.#network.on("blurNode", () => (this.#element.style.cursor = ""));
    this.#network.on("resize", () => requestAnimationFrame(() => this.fit()));
    this.#network.on("stabilizationIterationsDone", () => this.#settle());
    byId("zoom-in").addEventListener("click", () => this.#zoom(1.3));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / 1.3));
    byId("zoom-fit").addEventListener("click", () => this.fit());
    this.#element.addEventListener("keydown", (event) => {
      const [chosen] = this.#network.getSelectedNodes();
      if (event.key === "Enter" && chosen) open(chosen);
      else if (event.key in STEPS && !event.altKey && this.#nodes.length)
        choose(this.#step(chosen, STEPS[event.key]));
      else return;
      event.preventDefault();
    });
  }

  /** Start afresh, with `pins` held in place while the rest find theirs. */
  layOut({ nodes, edges }, pins) {
    this.#nodes = new vis.DataSet(nodes);
    this.#edges = new vis.DataSet(edges);
    this.#nodes.update(pins.map((pin) => ({ ...pin, fixed: true, mass: 2 })));
    this.#element.ariaBusy = nodes.length > 0;
    this.#network.setOptions({ physics: { enabled: true } });
    this.#network.setData({ nodes: this.#nodes, edges: this.#edges });
  }

  /** Nothing moves, so that the eye can follow what changed. */
  repaint({ nodes, edges }) {
    this.#nodes.update(nodes);
    this.#edges.update(edges);
  }

  fit() {
    this.#network.fit({ maxZoomLevel: 1 });
  }

  #settle() {
    this.#network.setOptions({ physics: { enabled: false } });
    const places = this.#nodes.map((node) => ({ ...node, ...this.#network.getPosition(node.id) }));
    const placed = arranged(places, this.#element.clientWidth, this.#element.clientHeight);
    this.#nodes.update(placed.map(({ id, x, y }) => ({ id, x, y, fixed: false })));
    this.fit();
    this.#element.ariaBusy = false;
  }

  #zoom(factor) {
    this.#network.moveTo({ scale: this.#network.getScale() * factor });
  }

  #step(chosen, step) {
    const ids = this.#nodes.getIds();
    const id = chosen ? ids.at((ids.indexOf(chosen) + step) % ids.length) : ids[0];
    this.#network.selectNodes([id], false);
    const { x, y } = this.#network.canvasToDOM(this.#network.getPosition(id));
    const inSight = x > 0 && y > 0 && x < this.#element.clientWidth && y < this.#element.clientHeight;
    if (!inSight) this.#network.focus(id);
    return id;
  }
}
