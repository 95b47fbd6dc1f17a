// Keeps a member's own pages up to date: it fetches the page again, and puts in each part that is
// marked `data-live` and has changed. What is being typed elsewhere on the page stays.
// @ts-check
"use strict";
{
  const [SOONEST_MS, LATEST_MS] = [2000, 10_000];
  const OFFLINE = "Not connected, so this may be out of date. Trying again…";
  let [wait, timer, latest, failures] = [SOONEST_MS, 0, 0, 0];

  const refresh = async () => {
    const number = ++latest;
    const response = await fetch(location.pathname + location.search, {
      signal: AbortSignal.timeout(WAITS.answer),
    });
    const html = await response.text();
    if (!response.ok) throw new Error(response.statusText);
    if (number !== latest) return;
    failures = 0;
    if (byId("notice").textContent === OFFLINE) tell("");
    const focused = document.activeElement;
    const part = /** @type {HTMLElement | null | undefined} */ (focused?.closest("[data-live]"));
    if (!putParts(html)) {
      // A request that is on its way may have ended this session, and leads on by itself.
      if (!document.querySelector("[aria-busy=true]")) location.reload();
    } else if (part && focused && !focused.isConnected) {
      const next = document.getElementById(focused.id) ?? part;
      if (next === part) part.tabIndex = -1;
      next.focus({ preventScroll: true });
    }
  };

  const look = () => {
    clearTimeout(timer);
    wait = Math.min(wait * 1.25, LATEST_MS);
    timer = setTimeout(look, wait);
    if (document.hidden) return;
    refresh().catch(() => {
      if (++failures > 1 && !byId("notice").textContent) tell(OFFLINE, true);
    });
  };
  const hurry = () => {
    wait = SOONEST_MS;
    look();
  };
  if (document.querySelector("[data-live]")) {
    timer = setTimeout(look, wait);
    for (const name of ["done", "refused", "visibilitychange"])
      document.addEventListener(name, hurry);
    for (const name of ["focus", "online"]) addEventListener(name, hurry);
    addEventListener("pageshow", (event) => event.persisted && hurry());
  }

  // Every request of these pages may safely be sent again.
  document.body.dataset.retries = "";

  const zone = /** @type {HTMLInputElement | null} */ (
    document.querySelector("#device-zone input")
  );
  if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

  document.getElementById("share")?.addEventListener("click", async ({ target }) => {
    const url = location.origin + location.pathname;
    try {
      if (navigator.share) return await navigator.share({ title: document.title, url });
      await navigator.clipboard.writeText(url);
      /** @type {HTMLElement} */ (target).textContent = "The link is copied";
    } catch (error) {
      // A page without TLS has no clipboard.
      if (/** @type {Error} */ (error).name !== "AbortError") prompt("Copy this link:", url);
    }
  });
}
