import type { Server } from "./server.js";

const LONGEST_QUERY = 2000;
const LONGEST_WRITE_SECONDS = 60;

export interface Step {
  tool_name: string;
  arguments: unknown;
  result: string;
  failed: boolean;
}

/** From a user's prompt to the model's reply. No call rejects or outlasts the time-out, and it warns once. */
export class Turn {
  readonly prompt: string;
  readonly #server: Server;
  #kept: boolean;
  #context: Promise<string | undefined> | undefined;
  #writes = Promise.resolve(true);
  #slow = false;
  #warned = false;

  constructor(server: Server, prompt: string, kept: boolean) {
    this.#server = server;
    this.prompt = prompt;
    this.#kept = kept;
  }

  /** Read once: each step of a tool loop gets the same text, which keeps the provider's cache valid. */
  context(): Promise<string | undefined> {
    const { session, budget } = this.#server;
    const query = shortened(this.prompt, LONGEST_QUERY);
    this.#context ??= this.read<{ context: string }>("context", { query, session, budget }).then(
      (reply) => reply?.context,
    );
    return this.#context;
  }

  read<Reply>(route: string, body: object): Promise<Reply | undefined> {
    return this.#server.call<Reply>(route, body).catch((error) => this.#warn(error));
  }

  /** Keep the prompt now that the model has responded. A request that fails is often sent again. */
  answered(): void {
    if (!this.#kept) this.#write({ text: this.prompt, role: "user" });
    this.#kept = true;
  }

  keep(text: string, more: { metadata?: object; steps?: Step[]; success?: boolean } = {}): void {
    this.answered();
    this.#write({ text, role: "assistant", task: this.prompt, ...more });
  }

  /** Wait for this turn's writes, unless memory has been slow already. True if all of them were made. */
  settle(): Promise<boolean> {
    return new Promise((resolve) => {
      const giveUp = () => {
        this.#warn(new DOMException("", "TimeoutError"));
        resolve(false);
      };
      const timer = setTimeout(giveUp, this.#slow ? 0 : this.#server.timeout * 1000);
      this.#writes.then(resolve).finally(() => clearTimeout(timer));
    });
  }

  /** In order, so that a reply is never stored before its prompt. */
  #write(said: object): void {
    const { session, timeout } = this.#server;
    this.#writes = this.#writes.then((earlier) =>
      this.#server.call("capture", { ...said, session }, Math.max(timeout, LONGEST_WRITE_SECONDS)).then(
        () => earlier,
        (error) => this.#warn(error) ?? false,
      ),
    );
  }

  #warn(error: Error): undefined {
    const late = error.name === "TimeoutError";
    this.#slow ||= late;
    if (this.#warned) return;
    this.#warned = true;
    this.#server.warn(`hitherto: Going on without memory. ${late ? "It took too long." : error.message}`);
  }
}

/** Never between the two halves of a character. */
export function shortened(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
