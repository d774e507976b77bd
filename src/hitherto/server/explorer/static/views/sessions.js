// Conversations, and their messages.

import { button, h } from "../dom.js";
import { clipped, counted, day, dotted } from "../phrasing.js";
import { list, named, paged, prose, quote } from "../pieces.js";
import { go } from "../router.js";
import { show } from "../stage.js";
import { forgetButton } from "../upkeep.js";

const PAGE = 50;

const title = (session) => session.title ?? session.session_id;
const about = (session) =>
  h(
    "p.quiet",
    dotted(
      day(session.started_at),
      counted(session.message_count, "message"),
      session.archived && "archived",
    ),
  );

export async function sessions(_place, { read }) {
  const load = async (page) =>
    (await read("v1/short_term/list_sessions", { ...page, archived: null })).result;
  const row = (each) => [
    button(["link"], named(title(each)), () => go({ view: "session", name: each.session_id })),
    about(each),
    h("p", named(each.summary)),
  ];
  const empty = h(
    "p.quiet",
    "There are no sessions yet. A memory joins one by its ",
    h("code", "session"),
    " argument.",
  );
  return h("div.stack", h("h2", "Sessions"), await paged(load, row, empty));
}

export async function session({ name, before = null }, { read }) {
  const [{ result: found }, { messages, has_earlier: earlier }] = await Promise.all([
    read("v1/short_term/get_session", { session_id: name }),
    read("v1/short_term/get_conversation", { session_id: name, limit: PAGE, before }),
  ]);
  if (!found) throw new Error("That session is not in the memory. It may have been forgotten.");
  const scene = await read("ui/scene", { messages: messages.map((each) => each.id) });
  show(scene, { title: `Learned in ${clipped(title(found), 40)}` });

  const message = (each) =>
    h(
      "div.row",
      h("div.grow", quote(each.content, each.speaker ?? each.role, day(each.at))),
      forgetButton({ id: each.id }, "this message"),
    );
  return h(
    "div.stack",
    h(
      "div.row",
      h("h2.grow", named(title(found))),
      forgetButton({ session: name }, title(found), { view: "sessions" }),
    ),
    about(found),
    h("p", prose(found.summary)),
    h("h3", "Messages"),
    earlier && button([], "Earlier messages", () => go({ view: "session", name, before: messages[0].id })),
    list(messages, message),
  );
}
