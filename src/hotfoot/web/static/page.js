// What every page has: the theme, notices, and calls to the server.

const root = document.documentElement;

export const within = (element, selector) => [...element.querySelectorAll(selector)];

export function line(text, className = "") {
  return Object.assign(document.createElement("span"), { textContent: text, className });
}

function stored(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return value; // storage is switched off
  }
}

// Until every script has run, a button would do nothing or submit its form the wrong way. `base.css` holds taps back.
document.addEventListener("DOMContentLoaded", () => (root.dataset.ready = ""));

if (stored("theme")) root.dataset.theme = stored("theme");

document.addEventListener("click", (event) => {
  if (event.target.closest("#notice")) notify("");
  if (!event.target.closest("[data-theme-switch]")) return;
  const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark");
  root.dataset.theme = stored("theme", now === "dark" ? "light" : "dark");
});

/** Writes each `time` element's date in the viewer's time zone. */
export function localDates(parent) {
  for (const time of within(parent, "time")) {
    const when = new Date(time.dateTime.replace(/\.\d+/, ""));
    const parts = [when.getFullYear(), when.getMonth() + 1, when.getDate()];
    time.textContent = parts.map((part) => String(part).padStart(2, "0")).join("-");
  }
}

localDates(document);

// The server writes the date in a recap, so it is told the zone.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[download][href*='/recap']");
  if (!link) return;
  const query = new URLSearchParams(link.search);
  query.set("tz", Intl.DateTimeFormat().resolvedOptions().timeZone);
  link.search = query;
});

// crypto.randomUUID needs HTTPS, which a table on a home network lacks.
export function requestId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
}

const requestIds = new Map();

/** Sends as `post` does, with a request id that stays the same until a reply comes. `what` tells two bodies apart. */
export async function postOnce(url, body, method, what = body) {
  const key = JSON.stringify([url, what]);
  if (!requestIds.has(key)) requestIds.set(key, requestId());
  const reply = await post(`${url}${url.includes("?") ? "&" : "?"}request_id=${requestIds.get(key)}`, body, method);
  if (reply.error !== UNREACHABLE) requestIds.delete(key);
  return reply;
}

let fading;

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(fading);
  if (text) fading = setTimeout(() => notify(""), 3000 + 60 * text.length);
}

export const UNREACHABLE = { code: "unreachable", message: "The server is not answering. Try again in a moment." };

/** The reply's JSON, or `{error}`. It never throws. */
export async function post(url, body, method = "POST") {
  const raw = body instanceof Blob;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), raw ? 60000 : 8000);
  try {
    const reply = await fetch(url, {
      method,
      headers: raw ? {} : { "content-type": "application/json" },
      body: raw ? body : JSON.stringify(body),
      signal: patience.signal,
    });
    const said = await reply.json();
    // As when no reply comes, the call may or may not have been saved.
    return said.error?.code === "database_unreachable" ? { error: UNREACHABLE } : said;
  } catch {
    return { error: UNREACHABLE };
  } finally {
    clearTimeout(timer);
  }
}
