// @ts-check
// Sends forms and buttons as JSON, and shows what came of them. A refusal loses nothing typed.
"use strict";
const ROOT = document.currentScript?.dataset.root;
const NOTICE_SECONDS = 2;
/** In milliseconds: how long an answer may take, and the pause before a request is sent again. */
const WAITS = { answer: 10_000, retry: 2000 };
const NO_ANSWER = "The server does not answer. Try again: nothing is ever done twice.";
let noticeTimer = 0;
/** What takes the place of NO_ANSWER at the next answer. */
let whenBack = "";
const newOnce = () => crypto.getRandomValues(new Uint32Array(3)).join();

/** @typedef {Record<string, any>} Fields */

class RequestFailed extends Error {
  /** @param {string} reason @param {number} status 0 if the server itself gave no answer. */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }

  get mayPass() {
    return this.status === 0 || this.status === 503;
  }
}

/**
 * The server's JSON answer. Throws RequestFailed.
 * @param {string} url @param {Fields} fields
 * @param {{extraWait?: number, stop?: AbortController}} options
 * @returns {Promise<Fields>}
 */
async function post(url, fields, { extraWait = 0, stop = new AbortController() } = {}) {
  const timer = setTimeout(
    () => stop.abort(new DOMException("", "TimeoutError")),
    WAITS.answer + extraWait,
  );
  let response;
  let answer;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(url, {
      method: "POST",
      headers,
      body: JSON.stringify(fields),
      signal: stop.signal,
    });
    answer = await response.json();
  } catch {
    throw new RequestFailed(NO_ANSWER, 0);
  } finally {
    clearTimeout(timer);
    noteControls();
  }
  if (byId("notice").textContent === NO_ANSWER) tell(whenBack, false, { stays: true });
  whenBack = "";
  if (response.ok) return answer;
  throw new RequestFailed(answer.error, response.status);
}

/**
 * Puts the notice after the form that it is about. Any other lies over the club's name, or, if the
 * board has been scrolled up to there, just below the board.
 * @param {HTMLElement} notice @param {HTMLElement} [source] @returns {boolean} It is by a form.
 */
function placeNotice(notice, source) {
  const form = source?.isConnected ? source.closest("form") : null;
  // A live part may be replaced at any time, and would take the notice with it.
  const isByForm = Boolean(form && !form.parentElement?.closest("[data-live], #move-panel"));
  const panel = document.getElementById("move-panel");
  const top = panel?.getBoundingClientRect().top ?? 0;
  const parent = panel && scrollY > 0 && top > 0 && top < innerHeight - 40 ? panel : document.body;
  if (isByForm && form?.nextElementSibling !== notice) form?.after(notice);
  if (!isByForm && notice.parentElement !== parent) parent.prepend(notice);
  notice.classList.toggle("by-form", isByForm);
  return isByForm;
}

/**
 * Bad news stays until it is tapped. So does any by a form, or the page would shift under a finger.
 * @param {string} words @param {boolean} isBad
 * @param {{stays?: boolean, source?: HTMLElement}} options
 */
function tell(words, isBad = false, { stays = isBad, source } = {}) {
  const notice = byId("notice");
  const isByForm = Boolean(words) && placeNotice(notice, source);
  notice.textContent = words;
  notice.classList.toggle("bad", isBad);
  notice.onclick = () => tell("");
  clearTimeout(noticeTimer);
  if (isByForm) notice.scrollIntoView({ block: "nearest" });
  else if (words && !stays)
    noticeTimer = setTimeout(tell, 1000 * NOTICE_SECONDS + 60 * words.length, "");
}

/**
 * Within `data-retries`, the same request is sent until it is answered, so that no doubt remains.
 * @param {HTMLElement} source @param {string} url @param {Fields} fields
 */
async function answerTo(source, url, fields) {
  const retries = source.closest("[data-retries]");
  tell("Sending…", false, { stays: true, source });
  for (;;) {
    try {
      return await post(url, fields);
    } catch (error) {
      if (!(retries && error instanceof RequestFailed && error.mayPass)) throw error;
    }
    tell("Sending… No answer yet. Keep this page open.", false, { stays: true, source });
    await new Promise((resume) => setTimeout(resume, WAITS.retry));
  }
}

/**
 * Where the request of a form with `data-resends` is kept until it is answered. The attribute names
 * the member, so that the next to sign in does not send their words.
 * @param {HTMLElement} form
 */
const unansweredKey = (form) => `sending ${location.pathname} ${form.dataset.resends} ${form.id}`;

/** A reload cuts off the wait for an answer, so the same request goes again. @param {HTMLFormElement} form */
function sendAgain(form) {
  const fields = JSON.parse(sessionStorage.getItem(unansweredKey(form)) ?? "null");
  if (!fields) return;
  const { once, ...typed } = fields;
  form.once = once;
  form.words.value ||= typed.words;
  form.closest("details")?.setAttribute("open", "");
  send(form, form.action, typed);
}

/**
 * @param {HTMLElement & {once?: string | null}} source The form or button. It hears "done", "leaving" or "refused".
 * @param {string} url @param {Fields} fields
 */
async function send(source, url, fields) {
  if (source.getAttribute("aria-busy") === "true") return;
  source.setAttribute("aria-busy", "true");
  // It stays the same until an answer comes, so that the server knows a second try for what it is.
  source.once ??= newOnce();
  /** @param {string} name @param {unknown} detail */
  const emit = (name, detail) => {
    const target = source.isConnected ? source : document;
    target.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  };
  const form = source instanceof HTMLFormElement && "clears" in source.dataset ? source : null;
  const typed = () => form && JSON.stringify(fieldsOf(form));
  const sent = JSON.stringify(fields);
  if (source.dataset.resends)
    sessionStorage.setItem(unansweredKey(source), JSON.stringify({ once: source.once, ...fields }));
  try {
    const state = document.getElementById("banner")?.dataset.state;
    const answer = await answerTo(source, url, { state, once: source.once, ...fields });
    source.once = null;
    if (answer.go) {
      sessionStorage.notice = answer.notice ?? "";
      emit("leaving", answer);
      location.assign(ROOT + answer.go);
      return;
    }
    if (typed() === sent) form?.reset();
    tell(answer.notice ?? "", false, { source });
    source.removeAttribute("aria-busy");
    emit("done", answer);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    // Silence would look like success.
    if (message === NO_ANSWER) whenBack = "The server is back. Try that again.";
    tell(message, true, { source });
    source.removeAttribute("aria-busy");
    emit("refused", error);
  } finally {
    sessionStorage.removeItem(unansweredKey(source));
  }
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  /** @type {Fields} */
  const fields = {};
  for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.elements)) {
    if (!field.name || field.closest("[data-left-out]")) continue;
    if (field.type === "checkbox") fields[field.name] = field.checked;
    else if (field.type !== "radio" || field.checked) fields[field.name] = field.value;
  }
  return fields;
}

/** @param {HTMLElement} source The form or button. */
const isMeant = ({ dataset }) => !dataset.askFirst || confirm(dataset.askFirst);

/** What the server last sent for each part. @type {WeakMap<Element, string>} */
const served = new WeakMap();

/**
 * Puts in those parts of a newer copy of this page that have changed.
 * @param {string} html @returns {boolean} False if the copy has other parts than this page.
 */
function putParts(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  /** @param {Document} root */
  const partsOf = (root) => [...root.querySelectorAll("[data-live]")];
  /** @param {Element[]} parts */
  const names = (parts) => parts.map((part) => part.getAttribute("data-live")).join();
  const [old, fresh] = [partsOf(document), partsOf(page)];
  if (names(old) !== names(fresh)) return false;
  const notice = document.querySelector(".by-form:not(:empty)");
  const { top = -1 } = notice?.getBoundingClientRect() ?? {};
  let hasChanged = false;
  old.forEach((part, index) => {
    const { innerHTML, childNodes } = fresh[index];
    if (served.get(part) === innerHTML) return;
    served.set(part, innerHTML);
    if (!hasChanged) noteControls();
    hasChanged = true;
    const hadFocus = part.contains(document.activeElement);
    part.replaceChildren(...childNodes);
    if (hadFocus) document.getElementById("banner")?.focus({ preventScroll: true });
  });
  // A part that has grown must not push a form's answer out of view.
  if (hasChanged && top >= 0 && top < innerHeight) notice?.scrollIntoView({ block: "nearest" });
  document.title = page.title;
  return true;
}

for (const part of document.querySelectorAll("[data-live]")) served.set(part, part.innerHTML);
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  const url = form.getAttribute("action");
  if (url !== null && isMeant(form)) send(form, url, fieldsOf(form));
});
addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-do]");
  if (!(button instanceof HTMLElement && isMeant(button))) return;
  const { url = "", fields = "{}" } = button.dataset;
  send(button, url, { do: button.dataset.do, ...JSON.parse(fields) });
});
addEventListener("keydown", ({ key }) => key === "Escape" && tell(""));
// The Back button brings a page back as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && arrive());
addEventListener("DOMContentLoaded", arrive);

function arrive() {
  for (const busy of document.querySelectorAll("[aria-busy]:not([data-resends])"))
    busy.removeAttribute("aria-busy");
  tell(sessionStorage.notice ?? "");
  delete sessionStorage.notice;
  for (const form of document.forms) sendAgain(form);
}
