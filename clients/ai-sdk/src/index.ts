export { AgentMemory } from "./memory.js";
export { memoryMiddleware, wrap } from "./middleware.js";
export type { Options } from "./server.js";
export { MemoryTools, type Stored } from "./tools.js";
