// Find out who is looking, and start the page.

import "./theme.js";
import { call, hasToken, takeTokenFromLink } from "./api.js";
import { byId, fill } from "./dom.js";
import { dotted } from "./phrasing.js";
import { go, start } from "./router.js";
import { answer } from "./views/answer.js";
import { entities } from "./views/entities.js";
import { entity } from "./views/entity.js";
import { overview, withBackdrop } from "./views/overview.js";
import { query } from "./views/query.js";
import { rules } from "./views/rules.js";
import { session, sessions } from "./views/sessions.js";
import { signIn } from "./views/sign-in.js";
import { trace, traces } from "./views/traces.js";

const VIEWS = {
  overview: { render: overview, label: "Overview" },
  answer: { render: answer, under: "overview" },
  entities: { render: withBackdrop(entities), label: "Entities" },
  entity: { render: entity, under: "entities" },
  sessions: { render: withBackdrop(sessions), label: "Sessions" },
  session: { render: session, under: "sessions" },
  rules: { render: withBackdrop(rules), label: "Rules" },
  traces: { render: withBackdrop(traces), label: "Traces" },
  trace: { render: trace, under: "traces" },
  query: { render: withBackdrop(query), label: "Query" },
};

function open({ user, read_only }) {
  if (user === null) throw new Error("That is an application's token, so name the user as well.");
  byId("caller").textContent = dotted(user, read_only && "read-only");
  document.body.classList.toggle("read-only", read_only);
  byId("ask").addEventListener("submit", (event) => {
    event.preventDefault();
    go({ view: "answer", question: byId("question").value }, { focus: false });
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    byId("question").select();
  });
  start(VIEWS);
}

function askForToken(error) {
  byId("ask").inert = true;
  fill(byId("panel"), signIn(error));
}

takeTokenFromLink();
// Following a link that differs only in its token loads nothing by itself.
addEventListener("hashchange", () => location.hash && location.reload());
if (hasToken()) call("ui/caller").then(open).catch(askForToken);
else askForToken();
