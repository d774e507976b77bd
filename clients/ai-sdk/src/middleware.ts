import { type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import type { AgentMemory } from "./memory.js";
import type { Step, Turn } from "./turn.js";

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];
type Call = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];
type Params = Call["params"];
type Prompt = Params["prompt"];
type Part = { type: string; text?: string; delta?: string; providerExecuted?: boolean };

const REMEMBERED_TURNS = 64;

/** Provider mode: the same provider, but each of its language models has the memory. */
export function wrap<Arguments extends unknown[]>(
  provider: (...given: Arguments) => Model,
  memory: AgentMemory,
) {
  const middleware = memoryMiddleware(memory);
  return (...given: Arguments) => wrapLanguageModel({ model: provider(...given), middleware });
}

/** Middleware mode, for `wrapLanguageModel`. */
export function memoryMiddleware(memory: AgentMemory): LanguageModelMiddleware {
  const recent: Turn[] = [];
  const exchanges = new WeakMap<Params, Exchange>();

  function turnOf(prompt: string, goesOn: boolean): Turn {
    const begun = goesOn && recent.find((turn) => turn.prompt === prompt);
    if (begun) return begun;
    // If the model has spoken since the prompt, whoever made that request has kept the prompt.
    const turn = memory.turn(prompt, goesOn);
    recent.unshift(turn);
    recent.splice(REMEMBERED_TURNS);
    return turn;
  }

  return {
    specificationVersion: "v3",

    async transformParams({ params }) {
      const last = params.prompt.findLastIndex((message) => message.role === "user");
      const [asked, since] = [params.prompt[last], params.prompt.slice(last + 1)];
      const prompt = asked?.role === "user" ? textOf(asked.content, "\n") : "";
      const turn = turnOf(
        prompt,
        since.some((message) => message.role === "tool"),
      );
      const sent = { ...params, prompt: withContext(params.prompt, await turn.context()) };
      exchanges.set(sent, new Exchange(turn, since));
      return sent;
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      await exchanges.get(params)?.end(result.content);
      return result;
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const exchange = exchanges.get(params);
      return exchange ? { ...result, stream: watched(result.stream, exchange) } : result;
    },
  };
}

/** One request to the model, and its response. */
class Exchange {
  #ended = false;

  constructor(
    private readonly turn: Turn,
    private readonly since: Prompt,
  ) {}

  async end(parts: Part[], interrupted = false): Promise<void> {
    const reply = textOf(parts, "");
    if (this.#ended || (interrupted && !reply)) return;
    this.#ended = true;
    if (parts.some((part) => part.type === "tool-call" && !part.providerExecuted)) {
      this.turn.answered();
    } else {
      const metadata = interrupted ? { interrupted } : {};
      this.turn.keep(reply, { metadata, steps: stepsOf(this.since), success: !interrupted });
    }
    await this.turn.settle();
  }
}

function watched<P extends Part>(stream: ReadableStream<P>, exchange: Exchange): ReadableStream<P> {
  const reader = stream.getReader();
  const parts: P[] = [];
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read().catch(async (error) => {
        await exchange.end(parts, true);
        throw error;
      });
      if (done || value.type === "finish") {
        await exchange.end(parts, done || parts.some((part) => part.type === "error"));
      }
      if (done) return controller.close();
      parts.push(value);
      controller.enqueue(value);
    },
    async cancel(reason) {
      await Promise.all([exchange.end(parts, true), reader.cancel(reason)]);
    },
  });
}

/** After the caller's own system messages, which a provider's cache then still holds. */
function withContext(prompt: Prompt, context: string | undefined): Prompt {
  if (!context) return prompt;
  const first = prompt.findIndex((message) => message.role !== "system");
  return prompt.toSpliced(first < 0 ? prompt.length : first, 0, { role: "system", content: context });
}

function textOf(parts: Part[], between: string): string {
  const spoken = parts.filter((part) => part.type === "text" || part.type === "text-delta");
  return spoken.map((part) => part.text ?? part.delta).join(between);
}

function stepsOf(messages: Prompt): Step[] {
  const inputs = new Map<string, unknown>();
  const steps: Step[] = [];
  for (const message of messages) {
    for (const part of message.role === "system" ? [] : message.content) {
      if (part.type === "tool-call") inputs.set(part.toolCallId, part.input);
      if (part.type !== "tool-result") continue;
      const value = "value" in part.output ? part.output.value : part.output;
      steps.push({
        tool_name: part.toolName,
        arguments: inputs.get(part.toolCallId),
        result: typeof value === "string" ? value : JSON.stringify(value),
        failed: part.output.type.startsWith("error") || part.output.type === "execution-denied",
      });
    }
  }
  return steps;
}
