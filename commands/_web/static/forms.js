// Sends forms and buttons as JSON, and shows what came of them. A refusal loses nothing typed.
"use strict";
const ROOT = document.currentScript.dataset.root;
const NOTICE_SECONDS = 2;
let noticeTimer = null;
const newOnce = () => crypto.getRandomValues(new Uint32Array(3)).join();

async function post(url, fields) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(url, { method: "POST", headers, body: JSON.stringify(fields) });
  } catch {
    throw new Error("The server cannot be reached. Try again: nothing is ever done twice.");
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const reason = answer?.error ?? "The server does not answer just now. Try again in a moment.";
  throw Object.assign(new Error(reason), { status: response.status });
}

function tell(words, isBad = false) {
  const notice = byId("notice");
  notice.textContent = words;
  notice.classList.toggle("bad", isBad);
  notice.onclick = () => tell("");
  clearTimeout(noticeTimer);
  if (words && !isBad) noticeTimer = setTimeout(tell, 1000 * NOTICE_SECONDS + 60 * words.length, "");
}

// `source` is the form or the button. It hears "done" or "refused".
async function send(source, url, fields) {
  if (source.getAttribute("aria-busy") === "true") return;
  source.setAttribute("aria-busy", true);
  // It stays the same until an answer comes, so that the server knows a second try for what it is.
  source.once ??= newOnce();
  const emit = (name, detail) => {
    const target = source.isConnected ? source : document;
    target.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  };
  tell("");
  try {
    const answer = await post(url, { state: byId("banner")?.dataset.state, once: source.once, ...fields });
    source.once = null;
    if (answer.go) {
      sessionStorage.notice = answer.notice ?? "";
      location.assign(ROOT + answer.go);
      return;
    }
    if ("clears" in source.dataset) source.reset();
    tell(answer.notice ?? "");
    emit("done", answer);
  } catch (error) {
    tell(error.message, true);
    emit("refused", error);
  }
  source.removeAttribute("aria-busy");
}

function fieldsOf(form) {
  const fields = {};
  for (const field of form.elements) {
    if (!field.name || field.closest("[data-left-out]")) continue;
    if (field.type === "checkbox") fields[field.name] = field.checked;
    else if (field.type !== "radio" || field.checked) fields[field.name] = field.value;
  }
  return fields;
}

// Fetches this page again, and puts in those parts that have changed. Says whether it could.
const served = new Map();
async function refreshParts() {
  const response = await fetch(location.pathname + location.search);
  if (!response.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const partsOf = (root) => [...root.querySelectorAll("[data-live]")];
  const [old, fresh] = [partsOf(document), partsOf(page)];
  // The visitor has signed in or out elsewhere, or has gained or lost a seat.
  if (old.map((part) => part.dataset.live).join() !== fresh.map((part) => part.dataset.live).join()) {
    if (![...document.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue)) {
      location.reload();
    }
    return false;
  }
  old.forEach((part, index) => {
    const { innerHTML, childNodes } = fresh[index];
    if (served.get(part) === innerHTML) return;
    served.set(part, innerHTML);
    const hadFocus = part.contains(document.activeElement);
    part.replaceChildren(...childNodes);
    if (hadFocus) byId("banner")?.focus({ preventScroll: true });
  });
  document.title = page.title;
  return true;
}

for (const part of document.querySelectorAll("[data-live]")) served.set(part, part.innerHTML);
addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.hasAttribute("action")) send(form, form.getAttribute("action"), fieldsOf(form));
});
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  send(button, button.dataset.url, { do: button.dataset.do });
});
addEventListener("keydown", ({ key }) => key === "Escape" && tell(""));
// The Back button brings a page back as it was left.
addEventListener("pageshow", () => {
  for (const busy of document.querySelectorAll("[aria-busy]")) busy.removeAttribute("aria-busy");
  tell(sessionStorage.notice ?? "");
  delete sessionStorage.notice;
});
