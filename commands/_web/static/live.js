// Keeps a game's page up to date. It asks often after something has happened, and then less.
"use strict";
{
  const [SOONEST, LATEST, SLOWING] = [500, 10_000, 1.25];
  const url = `${byId("desk").dataset.board}/version`;
  let wait = 2000;
  let timer = null;
  let looking = Promise.resolve();

  async function look() {
    const response = await fetch(url);
    if (!response.ok || (await response.json()) === desk.facts.version) return;
    const { isLatest, facts: { state, mayMove } } = desk;
    const { last } = replay;
    if (!(await refreshParts())) return;
    wait = SOONEST;
    await replay.readReel();
    const hasMoved = state !== desk.facts.state || mayMove !== desk.facts.mayMove;
    // Whoever is trying a line, reading back or choosing a move is not disturbed without need.
    if (desk.trial || (isLatest && !hasMoved && desk.taps.steps.length > 1)) {
      if (isLatest && !desk.trial) replay.at = replay.last;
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
    await hurry();
    if (target.id === "confirm") (byId("next-board") ?? byId("banner")).focus({ preventScroll: true });
  });
  document.addEventListener("refused", ({ detail }) => [401, 409].includes(detail.status) && hurry());
  document.addEventListener("visibilitychange", hurry);
  addEventListener("pageshow", (event) => event.persisted && hurry());
  timer = setTimeout(lookNow, wait);

  // On a phone, the board and its buttons fit the screen together only without the heading.
  addEventListener("load", async () => {
    await replay.started;
    await desk.ready;
    const isCutOff = byId("choices").getBoundingClientRect().top + 100 > innerHeight;
    const isLow = byId("viewer").getBoundingClientRect().bottom > innerHeight;
    if (desk.taps.step && !scrollY && (isCutOff || isLow)) byId("viewer").scrollIntoView();
  });
}
