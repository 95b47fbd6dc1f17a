// Keeps a game's page up to date. It asks often after something has happened, and then less.
"use strict";
{
  const [SOONEST, LATEST, SLOWING] = [500, 10_000, 1.25];
  const url = `${byId("move-panel").dataset.board}/version`;
  let wait = 2000;
  let timer = null;
  let looking = Promise.resolve();

  async function look() {
    const response = await fetch(url);
    if (!response.ok) return;
    // In a club that is not public, whoever has been signed out is sent to the sign-in page.
    const version = response.redirected ? null : await response.json();
    if (version === movePanel.facts.version) return movePanel.lacksTaps && movePanel.reset();
    const { isLatest, facts: { state, mayMove } } = movePanel;
    const { last } = replay;
    if (!(await refreshParts())) return;
    wait = SOONEST;
    await replay.readFrames();
    const hasMoved = state !== movePanel.facts.state || mayMove !== movePanel.facts.mayMove;
    // Whoever is trying a line, reading back or choosing a move is not disturbed without need.
    if (movePanel.trial || (isLatest && !hasMoved && movePanel.taps.steps.length > 1)) {
      if (isLatest && !movePanel.trial) replay.at = replay.last;
      if (movePanel.trial && hasMoved) tell("The game itself has gone on meanwhile.");
    } else if (hasMoved || last !== replay.last) {
      replay.show(isLatest ? replay.last : replay.at);
    }
  }

  // One at a time, or an older page could be put in over a newer one.
  function lookNow() {
    looking = looking.then(() => document.hidden || look()).catch(() => {});
    clearTimeout(timer);
    timer = setTimeout(lookNow, (wait = Math.min(wait * SLOWING, LATEST)));
    return looking;
  }

  function hurry() {
    wait = SOONEST;
    return lookNow();
  }

  document.addEventListener("done", async ({ target }) => {
    // The buttons far below the board change what is said right under it.
    const isFar = target.closest?.("[data-live=words]");
    await hurry();
    if (isFar) {
      replay.go(replay.last);
      byId("viewer").scrollIntoView();
    }
    if (isFar || target.id === "confirm") ((!isFar && byId("next-board")) || byId("banner")).focus({ preventScroll: true });
  });
  document.addEventListener("refused", ({ detail }) => [401, 409].includes(detail.status) && hurry());
  document.addEventListener("visibilitychange", hurry);
  addEventListener("pageshow", (event) => event.persisted && hurry());
  timer = setTimeout(lookNow, wait);

  // On a phone, the board and its buttons fit the screen together only without the heading.
  addEventListener("load", async () => {
    await replay.started;
    await movePanel.ready;
    const isCutOff = byId("move-panel").getBoundingClientRect().top + 150 > innerHeight;
    const isLow = byId("viewer").getBoundingClientRect().bottom > innerHeight;
    if ("inPlay" in movePanel.facts && !scrollY && (isCutOff || isLow)) byId("viewer").scrollIntoView();
  });
}
