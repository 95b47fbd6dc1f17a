// @ts-check
// A tap on a control that has only just come under the finger does nothing: it was meant for what
// was there before. Whatever is about to change the page calls `noteControls` first.
// This is the one script that runs before the page is shown, so it also holds back an early form.
"use strict";
/** For this many milliseconds a control is new. Tests, which tap faster than people, set it to 0. */
var strayTapMs = globalThis.strayTapMs ?? 400;
const CONTROLS = "a, button, summary, label, input, #viewer";
/** These only build a move, so one tap on them may follow another at any speed. */
const BUILDS_MOVE = "#viewer, #choices, #listed";
/** In pixels: the two taps of a double tap are closer than this. */
const FINGER = 40;

/** @typedef {{box: DOMRect, words: string | null}} Look */
/** How the page was, just before each recent change. @type {{at: number, looks: Map<Element, Look>}[]} */
let earlierPages = [];
/** Until the other scripts have come, only links and fields work. */
let isLoading = true;
/** The last tap that was taken. */
let lastTap = { x: 0, y: 0, at: 0, isBuilding: false };

/** @param {Element} control @returns {Look} */
const lookOf = (control) => ({ box: control.getBoundingClientRect(), words: control.textContent });

/** @param {Iterable<Element>} controls */
function noteControls(controls = document.querySelectorAll(CONTROLS)) {
  const at = performance.now();
  earlierPages = earlierPages.filter((page) => page.at > at - strayTapMs);
  earlierPages.push({ at, looks: new Map([...controls].map((each) => [each, lookOf(each)])) });
}

/** @param {Element} control @param {MouseEvent} tap */
function isNew(control, { clientX: x, clientY: y, timeStamp }) {
  const now = lookOf(control);
  return earlierPages.some(({ at, looks }) => {
    if (!strayTapMs || at < timeStamp - strayTapMs) return false;
    const then = looks.get(control);
    if (then?.words !== now.words) return true;
    const { left, right, top, bottom } = then.box;
    // A browser also gives a control the taps that fall just beside it.
    const hasMoved = left !== now.box.left || top !== now.box.top;
    return hasMoved && !(left <= x && x <= right && top <= y && y <= bottom);
  });
}

/** Whether the finger went straight from choosing a move to Play. @param {Element} control @param {MouseEvent} tap */
const goesOnToPlay = (control, { clientX: x, clientY: y, timeStamp }) =>
  control.id === "play-move" &&
  Math.hypot(x - lastTap.x, y - lastTap.y) > FINGER &&
  // After a longer wait, it may have given up and been on its way to something else.
  timeStamp - lastTap.at < 2.5 * strayTapMs;

/** The tap may have been meant. Any other notice is worth more, and stays. @param {Element} control @param {string} words */
function showIgnored(control, words) {
  control.animate({ opacity: [1, 0.3, 1] }, 300);
  const notice = document.getElementById("notice");
  if (!notice) return;
  if (typeof tell !== "function") notice.textContent = words;
  else if (notice.textContent === "") tell(words);
}

addEventListener(
  "click",
  (tap) => {
    const target = /** @type {Element} */ (tap.target);
    const control = target.closest("label") ?? target.closest(CONTROLS);
    if (!tap.detail || !control) return; // a key's click has no count
    const isBuilding = Boolean(control.closest(BUILDS_MOVE));
    const goesOn = lastTap.isBuilding && (isBuilding || goesOnToPlay(control, tap));
    if (!goesOn && isNew(control, tap)) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
      showIgnored(control, "The page had just changed, so that tap did nothing.");
      return;
    }
    if (isLoading && control.matches("button[type=button], [data-do]"))
      showIgnored(control, "The page is still loading. Try that again in a moment.");
    lastTap = { x: tap.clientX, y: tap.clientY, at: tap.timeStamp, isBuilding };
    noteControls();
  },
  { capture: true },
);

// On a page that has just been opened, every control is new.
noteControls([]);
addEventListener("DOMContentLoaded", () => noteControls([]));
addEventListener("pageshow", (event) => event.persisted && noteControls([]));

/** @param {HTMLFormElement} form */
const typedIn = (form) => JSON.stringify([...new FormData(form)]);

/**
 * On a slow link, a form is shown before the scripts that send it. It is sent when they have come,
 * unless what is in it has changed by then.
 * @param {SubmitEvent} event
 */
function sendWhenLoaded(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const typed = typedIn(form);
  onLoaded = () => {
    if (typed === typedIn(form)) form.requestSubmit();
    else tell("The form changed while the page was loading, so it was not sent.", true);
  };
}
let onLoaded = () => {};
addEventListener("submit", sendWhenLoaded, { capture: true });
addEventListener("DOMContentLoaded", () => {
  isLoading = false;
  removeEventListener("submit", sendWhenLoaded, { capture: true });
  setTimeout(onLoaded); // after the other scripts' own start
});
