// Calls to the server, with the token that this tab holds.

const TOKEN = "hitherto-token";
const USER = "hitherto-user";

/** Move a token from the link to the tab's own storage, so that it is not bookmarked or copied by chance. */
export function takeTokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) keepToken(token);
  history.replaceState(history.state, "", location.pathname);
}

export function keepToken(token, user = "") {
  sessionStorage.setItem(TOKEN, token);
  sessionStorage.setItem(USER, user);
}

export const hasToken = () => Boolean(sessionStorage.getItem(TOKEN));

export async function call(path, body = {}, signal = undefined) {
  const user = sessionStorage.getItem(USER);
  const headers = {
    Authorization: `Bearer ${encodeURIComponent(sessionStorage.getItem(TOKEN))}`,
    "Content-Type": "application/json",
    ...(user && { "Hitherto-User": encodeURIComponent(user) }),
  };
  const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(
    () => {
      signal?.throwIfAborted();
      throw new Error("The server doesn't answer. If it was stopped, start it again.");
    },
  );
  // A proxy's failure is not JSON.
  const result = await reply.json().catch(() => ({ detail: `The server replied ${reply.status}.` }));
  signal?.throwIfAborted();
  if (!reply.ok) throw new Error(result.detail);
  return result;
}
