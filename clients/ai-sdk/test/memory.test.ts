import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { AgentMemory, MemoryTools, memoryMiddleware, type Options, type Stored, wrap } from "hitherto-ai-sdk";
import { z } from "zod";
import { hitherto, listening, scripted } from "./launchers.js";

const { url, token, stop } = await hitherto();
after(stop);

const stopWhen = stepCountIs(9);
const weather = tool({
  inputSchema: z.object({ city: z.string() }),
  execute: ({ city }) => `Rain in ${city}.`,
});
const WEATHER = { tool: "weather", input: { city: "Graz" } };
const QUERY = { tool: "query_memory", input: { query: "Where do I live?" } };

/** Each test is a user of its own. The time-out only turns a hang into a failure. */
function memoryOf(t: TestContext, options: Partial<Options> = {}): AgentMemory {
  return new AgentMemory({ url, token, user: `Zoë ${t.name}`, session: "monday", timeout: 300, ...options });
}

async function call<Reply>(t: TestContext, route: string, body: object = {}): Promise<Reply> {
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": "application/json",
    "Hitherto-User": encodeURIComponent(`Zoë ${t.name}`),
  };
  const response = await fetch(`${url}/v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
  return (await response.json()) as Reply;
}

async function said(t: TestContext): Promise<string[]> {
  type Conversation = { messages?: { role: string; content: string }[] };
  const { messages = [] } = await call<Conversation>(t, "short_term/get_conversation", {
    session_id: "monday",
  });
  return messages.map(({ role, content }) => `${role}: ${content}`);
}

for (const [name, run] of Object.entries({ generateText, streamText })) {
  test(`${name}: a fact from one session reaches the model in the next, and no other user's`, async (t) => {
    const { provider, requests } = await scripted(t);
    const ask = async (prompt: string, options = {}) => {
      const middleware = memoryMiddleware(memoryOf(t, options));
      const model = wrapLanguageModel({ model: provider("m"), middleware });
      return (await run({ model, system: "Be brief.", prompt })).text;
    };

    assert.equal(await ask("I moved to Delhi."), "Noted.");
    await ask("Where do I live?", { session: "friday" });
    await ask("Where do I live?", { user: `not ${name}` });

    assert.deepEqual(await said(t), ["user: I moved to Delhi.", "assistant: Noted."]);
    assert.equal(requests[1]?.messages[0]?.content, "Be brief.");
    assert.match(requests[1]?.messages[1]?.content ?? "", /^<memory>.*Delhi/s);
    assert.doesNotMatch(JSON.stringify(requests[2]), /Delhi/);
  });

  test(`${name}: a tool loop that meets a rate limit is saved once, with its trace`, async (t) => {
    const { provider } = await scripted(t, 429, WEATHER, "Take a coat.");
    const model = wrap(provider, memoryOf(t))("m");

    await (await run({ model, prompt: "Is it wet?", tools: { weather }, stopWhen })).text;

    assert.deepEqual(await said(t), ["user: Is it wet?", "assistant: Take a coat."]);
    const { result } = await call<{ result: { id: string }[] }>(t, "reasoning/list_traces");
    assert.equal(result.length, 1);
    const trace = await call(t, "reasoning/get_trace_with_steps", { trace_id: result[0]?.id });
    assert.match(JSON.stringify(trace), /"city":"Graz".*Rain in Graz/);
  });

  test(`${name}: a memory that refuses, is broken or is slow costs one warning a turn`, async (t) => {
    const stuck = { url: await listening(t, () => {}), timeout: 0.05 };
    const cut = { url: await listening(t, (request) => request.destroy()) };
    const strange = { url: await listening(t, (_, response) => response.end("<html>")) };

    for (const options of [{ token: "hitherto_wrong" }, stuck, cut, strange]) {
      const { provider } = await scripted(t, WEATHER, "Take a coat.");
      const warn = t.mock.fn();
      const model = wrap(provider, memoryOf(t, { ...options, warn }))("m");

      const result = await run({ model, prompt: "Is it wet?", tools: { weather }, stopWhen });

      assert.equal(await result.text, "Take a coat.");
      assert.equal(warn.mock.callCount(), 1);
    }
  });

  test(`${name}: the guards force the query, and store the turn that the model did not`, async (t) => {
    await call(t, "remember", { text: "I moved to Delhi." });
    const { provider, requests } = await scripted(t, WEATHER, QUERY, "In Delhi.");
    const prompt = "Where do I live?";
    const tools = new MemoryTools(memoryOf(t), prompt);

    const outcome = await new Promise<Stored>((report, reject) => {
      const result = run({
        model: provider("m"),
        prompt,
        tools: { weather, ...tools.definitions },
        stopWhen,
        prepareStep: tools.enforceQueryMemory({ graceSteps: 1 }),
        onFinish: tools.ensureMemoryStored(report),
      });
      Promise.resolve(result)
        .then(({ text }): unknown => text)
        .catch(reject);
    });

    const forced = { type: "function", function: { name: "query_memory" } };
    assert.deepEqual(
      requests.map((each) => each.tool_choice),
      ["required", forced, "auto"],
    );
    const found = JSON.parse(requests[2]?.messages.at(-1)?.content ?? "");
    assert.deepEqual([found.answer, found.method, found.path.length], ["Delhi", "graph", 1]);
    assert.ok(found.confidence > 0 && found.support[0].includes("Delhi"));
    assert.deepEqual(outcome, { stored: true });
    assert.deepEqual(await said(t), ["user: Where do I live?", "assistant: In Delhi."]);
  });
}

test("the second guard says when the model has stored, and when memory has failed", async (t) => {
  const store = { tool: "store_memory", input: { content: "Orla lives in Bern.", type: "fact" } };
  const outcomes: Stored[] = [];
  const warn = t.mock.fn();

  for (const options of [{}, { token: "hitherto_wrong", warn }]) {
    const { provider } = await scripted(t, QUERY, store);
    const tools = new MemoryTools(memoryOf(t, options), "Hello.");
    const onFinish = tools.ensureMemoryStored((outcome) => outcomes.push(outcome));
    await generateText({
      model: provider("m"),
      prompt: "Hello.",
      tools: tools.definitions,
      stopWhen,
      onFinish,
    });
  }

  assert.deepEqual(outcomes, [
    { stored: false, reason: "already-stored" },
    { stored: false, reason: "failed" },
  ]);
  assert.equal(warn.mock.callCount(), 1);
  assert.deepEqual(await said(t), ["user: Hello.", "assistant: Orla lives in Bern."]);
  assert.doesNotMatch(JSON.stringify(await call(t, "entities")), /Orla/);
});

test("secrets and echoed memories are not kept", async (t) => {
  await call(t, "remember", { text: "I moved to Delhi." });
  const { context } = await call<{ context: string }>(t, "context", { query: "Delhi" });
  const { provider } = await scripted(t, `I was told: ${context}`);

  await generateText({ model: wrap(provider, memoryOf(t))("m"), prompt: "Use DB_PASSWORD=hunter2x9 please" });

  assert.deepEqual(await said(t), ["user: Use DB_PASSWORD=[redacted] please", "assistant: I was told:"]);
});

test("a stream that is aborted keeps the reply so far", { timeout: 300_000 }, async (t) => {
  const { provider } = await scripted(t, { stall: "Once" });
  const aborter = new AbortController();
  const model = wrap(provider, memoryOf(t))("m");

  for await (const _ of streamText({ model, prompt: "Tell a tale.", abortSignal: aborter.signal })
    .textStream) {
    aborter.abort();
  }

  while ((await said(t)).length < 2) await sleep(50, null, { signal: t.signal });
  assert.deepEqual(await said(t), ["user: Tell a tale.", "assistant: Once"]);
});

test("the provider's error reaches the caller, and nothing is saved", async (t) => {
  const { provider } = await scripted(t, 400);

  await assert.rejects(generateText({ model: wrap(provider, memoryOf(t))("m"), prompt: "Hi." }), {
    statusCode: 400,
  });

  assert.deepEqual(await said(t), []);
});

test("a mistake in the options throws at once", (t) => {
  for (const options of [
    { url: "memory.db" },
    { token: "" },
    { user: " " },
    { budget: 0 },
    { timeout: NaN },
  ]) {
    assert.throws(() => memoryOf(t, options), new RegExp(`\`${Object.keys(options)}\``));
  }
});

test("the example knows on Friday what was said on Monday", async (t) => {
  const model = await scripted(t);
  const env = { ...process.env, HITHERTO_URL: url, HITHERTO_TOKEN: token, MODEL_URL: model.url };

  await promisify(execFile)(process.execPath, ["build/examples/provider.js"], { env });

  assert.match(model.requests[1]?.messages[0]?.content ?? "", /^<memory>.*Delhi/s);
});
