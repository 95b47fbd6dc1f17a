// Keeps a tournament's page true: after each action, whatever came of it, and as others act.
// @ts-check
"use strict";
{
  const REFRESH_SECONDS = 30;
  const refresh = async () => {
    if (document.hidden) return;
    const hadFocus = byId("entering")?.contains(document.activeElement);
    await refreshParts().catch(() => {});
    // The button that was pressed is gone.
    if (hadFocus && document.activeElement === document.body) byId("entering").focus();
  };
  for (const name of ["done", "refused", "visibilitychange"])
    document.addEventListener(name, refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  setInterval(refresh, 1000 * REFRESH_SECONDS);
}
