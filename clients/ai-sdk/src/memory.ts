import { type Options, Server } from "./server.js";
import { Turn } from "./turn.js";

/** One user's memory in one session. Only a mistake in the options throws, and at once. */
export class AgentMemory {
  readonly #server: Server;

  constructor(options: Options) {
    this.#server = new Server(options);
  }

  /** @internal */
  turn(prompt: string, kept = false): Turn {
    return new Turn(this.#server, prompt, kept);
  }
}
