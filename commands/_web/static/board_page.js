// @ts-check
// A game's live page: it shows each state that the server sends, and asks for one after an action.
import { keepDrafts, setOldCommentAside, showNote } from "./drafts.js";
import { Feed } from "./live.js";
import { MovePanel } from "./play.js";
import { facts, fieldOf, formOf, isLatest } from "./state.js";

const movePanel = new MovePanel();
const feed = new Feed(`${byId("move-panel").dataset.board}/news`, show);
// For the browser's console, and for tests.
Object.assign(globalThis, { movePanel, feed });

/** How many of the viewer's own actions the page has yet to show. */
let unshown = 0;
const gist = () => document.querySelector(".gist")?.textContent;

/** @param {string} html */
async function show(html) {
  const oldGist = gist();
  const [{ user }, wasLatest, { last }, frames] = [
    { ...facts() },
    isLatest(),
    replay,
    byId("frames").textContent,
  ];
  // The visitor has signed in or out elsewhere, or has gained or lost a seat. Drafts outlast this.
  if (!putParts(html) || user !== facts().user) return location.reload();
  // What was said of the viewer's last action gives way to newer news.
  if (gist() !== oldGist && !unshown && !document.querySelector("[aria-busy=true], #notice.bad"))
    tell("");
  if (wasLatest && !movePanel.trial) replay.at = replay.last;
  if (last !== replay.last) showAllNews(false);
  movePanel.dropStaleTaps();
  setOldCommentAside();
  showNote();
  if (frames !== byId("frames").textContent) {
    await replay.readFrames();
    if (!movePanel.trial && !movePanel.isLocked) movePanel.taps.redraw();
  }
  if (movePanel.trial && last !== replay.last) tell("The game itself has gone on meanwhile.");
  replay.show(replay.at);
}

/** @param {boolean} isOn */
function showControls(isOn) {
  document.body.classList.toggle("replaying", isOn);
  byId("show-controls").setAttribute("aria-expanded", String(isOn));
}

const isReading = () => document.body.classList.contains("reading");

function showAllNews(isOn = isReading()) {
  document.body.classList.toggle("reading", isOn);
  const news = document.querySelector(document.body.matches(".choosing") ? "#prompt" : ".gist");
  const isCut = news && news.scrollHeight > news.clientHeight + 1;
  byId("more-news").hidden = !isOn && !isCut;
  byId("more-news").textContent = isOn ? "Less" : "More";
}

replay.onStep = () => {
  if (!isLatest() && !movePanel.trial) showControls(true);
  movePanel.render();
  showAllNews();
};
new MutationObserver(() => showAllNews(false)).observe(byId("prompt"), { childList: true });
addEventListener("resize", () => showAllNews());
byId("show-controls").onclick = () => showControls(!document.body.classList.contains("replaying"));
byId("to-latest").onclick = () => {
  replay.go(replay.last);
  showControls(false);
  byId("banner").focus({ preventScroll: true });
};
byId("move-panel").addEventListener("click", ({ target }) => {
  if (target === byId("more-news")) showAllNews(!isReading());
  const move = /** @type {HTMLElement} */ (target).dataset.show;
  if (!move) return;
  if (!isLatest()) replay.go(replay.last);
  movePanel.type(move);
});

// The words go with this move, and never with the next.
formOf("confirm").addEventListener("submit", () => {
  fieldOf("confirm", "words").readOnly = true;
  scrollTo(0, 0); // the board, and what the move does, come into view
});
formOf("confirm").addEventListener("refused", () => {
  fieldOf("confirm", "words").readOnly = false;
});
formOf("confirm").addEventListener("done", async () => {
  Object.assign(fieldOf("confirm", "words"), { readOnly: false, value: "" });
  formOf("typing").reset();
  movePanel.isPlayed = Boolean(movePanel.taps.step?.move);
  movePanel.render();
  await feed.refresh();
  if (movePanel.isPlayed) movePanel.clear();
  replay.show(replay.at);
  const next = "due" in facts() ? null : document.getElementById("next-board");
  (next ?? byId("banner")).focus({ preventScroll: true });
});
// The buttons far below the board change what is said right under it.
document.addEventListener("done", (event) => {
  const { changesBanner, notice } = /** @type {CustomEvent} */ (event).detail;
  if (!changesBanner) return;
  replay.go(replay.last);
  scrollTo(0, 0);
  tell(notice ?? "");
  byId("banner").focus({ preventScroll: true });
});
document.addEventListener("done", async () => {
  unshown++;
  await feed.refresh();
  unshown--;
});
document.addEventListener("refused", (event) => {
  if ([401, 409].includes(/** @type {CustomEvent} */ (event).detail.status)) feed.refresh();
});

keepDrafts(() => feed.refresh());
addEventListener("DOMContentLoaded", async () => {
  await replay.started;
  feed.run();
});
