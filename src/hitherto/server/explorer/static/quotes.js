// The words that an answer quotes, marked in the sentences that it was read from.
// cli/quotes.py does the same for the terminal.

import { h } from "./dom.js";

const QUOTE = /“((?:“[^“”]*”|[^”])+)”/g;
// The 40 of "40.5" or "1:40" is no whole word.
const WORD_START = String.raw`(?<![\p{L}\p{N}_]|\d[.,:])`;
const WORD_END = String.raw`(?![\p{L}\p{N}_]|[.,:]\d)`;

/** A verdict or the result of a sum is no quote, though a sentence may happen to hold the same word. */
export function quotes(values, working) {
  const computed = ["yes", "no", ...working.map((line) => line.split(" = ").at(-1))];
  const quoted = working.flatMap((line) => [...line.matchAll(QUOTE)].map((match) => match[1]));
  return [...values.filter((value) => !computed.includes(value)), ...quoted];
}

/** An element for each sentence, with the phrases marked as whole words. One may run on into the next. */
export function marked(sentences, phrases) {
  const patterns = phrases
    .map((phrase) => phrase.trim())
    .filter(Boolean)
    .sort((one, other) => other.length - one.length)
    .map(pattern);
  const found = patterns.length ? [...sentences.join("\n").matchAll(RegExp(patterns.join("|"), "giu"))] : [];
  let offset = 0;
  return sentences.map((sentence) => {
    const parts = [];
    let done = 0;
    for (const { index, 0: words } of found) {
      const start = Math.max(index - offset, 0);
      const end = Math.min(index + words.length - offset, sentence.length);
      if (start >= end) continue;
      parts.push(sentence.slice(done, start), h("mark", sentence.slice(start, end)));
      done = end;
    }
    offset += sentence.length + 1;
    return h("bdi", parts, sentence.slice(done));
  });
}

function pattern(phrase) {
  const words = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, String.raw`\s+`);
  const before = /^[\p{L}\p{N}]/u.test(phrase) ? WORD_START : "";
  const after = /[\p{L}\p{N}]$/u.test(phrase) ? WORD_END : "";
  return before + words + after;
}
