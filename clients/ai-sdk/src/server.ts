export interface Options {
  /** The address of `hitherto serve --http`. */
  url: string;
  /** From `hitherto token create`. */
  token: string;
  /** Whom an application's token acts for. */
  user?: string;
  /** The conversation's name. */
  session?: string;
  /** The most tokens of memory to add to a request. The default is 1,500. */
  budget?: number;
  /** Seconds to wait for a read, and for a write, which then goes on behind. The default is 5. */
  timeout?: number;
  /** Gets one line for each turn in which memory failed. The default is `console.warn`. */
  warn?: (line: string) => void;
}

/** The HTTP API, as one user in one session. */
export class Server {
  readonly session: string | undefined;
  readonly budget: number;
  readonly timeout: number;
  readonly warn: (line: string) => void;
  readonly #url: string;
  readonly #headers: Record<string, string>;

  constructor({ url, token, user, session, budget = 1500, timeout = 5, warn = console.warn }: Options) {
    // No value is quoted, since a misplaced one may be the token.
    const problems = {
      "`url` must be the server's address alone": !/^https?:\/\/[^\s@?#]+$/i.test(url),
      "`token` must be one from `hitherto token create`": !/^[!-~]+$/.test(token ?? ""),
      "`user` and `session` can't be blank": [user, session].some((name) => name?.trim() === ""),
      "`budget` must be a whole number above 0": !(Number.isInteger(budget) && budget > 0),
      "`timeout` must be a number of seconds, above 0 and up to 3600": !(timeout > 0 && timeout <= 3600),
    };
    for (const [problem, found] of Object.entries(problems)) {
      if (found) throw new TypeError(`${problem}.`);
    }
    this.session = session;
    this.budget = budget;
    this.timeout = timeout;
    this.warn = warn;
    this.#url = url.replace(/\/+$/, "");
    this.#headers = {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      ...(user !== undefined && { "Hitherto-User": encodeURIComponent(user) }),
    };
  }

  async call<Reply>(route: string, body: object, seconds = this.timeout): Promise<Reply> {
    const response = await fetch(`${this.#url}/v1/${route}`, {
      method: "POST",
      headers: this.#headers,
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(Math.ceil(seconds * 1000)),
    }).catch((error: Error) => {
      throw error.name === "TimeoutError" ? error : new Error(`Can't reach ${this.#url}.`);
    });
    const reply = (await response.json().catch(() => null)) as { detail?: unknown } | null;
    if (response.ok && reply) return reply as Reply;
    throw new Error(
      `${this.#url} answered ${response.status}. ${reply?.detail ?? "That is no reply of hitherto."}`,
    );
  }
}
