// vis-network. The installed copy is wrapped as an AMD module, so this stands in for a loader.

export const vis = {};

const loader = { require: { defined: () => false }, define: (_name, _needs, factory) => factory(vis) };

// It assigns to this, and if the name is undeclared it resorts to eval, which the page's policy forbids.
globalThis.regeneratorRuntime = undefined;
Object.assign(globalThis, loader);
await import("./vis-network.js");
for (const name of Object.keys(loader)) delete globalThis[name];
