import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import { AgentMemory, wrap } from "hitherto-ai-sdk";

const { HITHERTO_URL = "", HITHERTO_TOKEN = "", MODEL_URL = "", MODEL = "local" } = process.env;
const provider = createOpenAICompatible({ name: "local", baseURL: MODEL_URL });

for (const [session, prompt] of [
  ["monday", "I moved to Delhi."],
  ["friday", "Where do I live?"],
] as const) {
  const memory = new AgentMemory({
    url: HITHERTO_URL,
    token: HITHERTO_TOKEN,
    user: "alex",
    session,
    timeout: 60,
  });
  const { text } = await generateText({ model: wrap(provider, memory)(MODEL), prompt });
  console.log(text);
}
