import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";

/** The real `hitherto serve --http`, on a new store. PYTHON names an interpreter that has it. */
export async function hitherto() {
  const python = process.env.PYTHON ?? "python3";
  const folder = mkdtempSync(join(tmpdir(), "hitherto-"));
  const command = (...words: string[]) => ["-m", "hitherto", ...words, "--db", join(folder, "memory.db")];
  const token = execFileSync(python, command("token", "create", "--application"), { stdio: "pipe" });
  const server = spawn(python, command("serve", "--http", "--port", "0"));
  const ended = once(server, "exit");
  const url = await new Promise<string>((resolve, reject) => {
    const log: string[] = [];
    createInterface(server.stderr).on("line", (line) => {
      if (line.includes('"listening"')) resolve(JSON.parse(line).listening);
      log.push(line);
    });
    ended.then(() => reject(new Error(`hitherto did not start:\n${log.join("\n")}`)));
  });
  async function stop() {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  }
  return { url, token: token.toString().trim(), stop };
}

export async function listening(t: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export interface Request {
  messages: { role: string; content: string }[];
  tool_choice?: unknown;
  stream?: boolean;
}

/** A text, a status, a call of a tool, or a stream that stops after its text and stays open. */
type Say = string | number | { tool: string; input: object } | { stall: string };

/** A model's server that takes its script's next step for each request, behind the AI SDK's own provider. */
export async function scripted(t: TestContext, ...script: Say[]) {
  const requests: Request[] = [];
  const url = await listening(t, async (incoming, response) => {
    const request = (await json(incoming)) as Request;
    const id = `call_${requests.push(request)}`;
    const say = script.shift() ?? "Noted.";
    if (typeof say === "number") return response.writeHead(say, { "Retry-After-Ms": 1 }).end("{}");
    const send = (choice: object) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    if (typeof say === "object" && "stall" in say) return send({ delta: { content: say.stall } });
    const called = typeof say === "object" && { name: say.tool, arguments: JSON.stringify(say.input) };
    const message = called ? { tool_calls: [{ index: 0, id, function: called }] } : { content: say };
    const finish_reason = called ? "tool_calls" : "stop";
    if (!request.stream) return response.end(JSON.stringify({ choices: [{ message, finish_reason }] }));
    send({ delta: message });
    send({ delta: {}, finish_reason });
    return response.end("data: [DONE]\n\n");
  });
  return { url, requests, provider: createOpenAICompatible({ name: "scripted", baseURL: url }) };
}
