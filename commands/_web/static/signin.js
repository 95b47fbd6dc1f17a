// The two steps of signing in by code. A phone may drop the page while its owner reads the mail.
"use strict";
{
  const show = (asked) => {
    sessionStorage.asked = JSON.stringify(asked);
    [byId("ask").hidden, byId("code").hidden] = [Boolean(asked), !asked];
    byId("code").elements.name.value = asked?.name ?? "";
    byId("code").once = asked?.once;
    byId("asked").textContent = asked?.name ?? "";
  };
  byId("ask").addEventListener("done", () => {
    show({ name: byId("ask").elements.name.value, at: Date.now(), once: newOnce() });
    byId("code").elements.code.focus();
  });
  byId("again").onclick = () => {
    show(null);
    byId("ask").elements.name.focus();
  };
  // The server never sees a link's fragment, which names a move.
  for (const field of document.querySelectorAll("[name=next]")) field.value += location.hash;
  const asked = JSON.parse(sessionStorage.asked ?? "null");
  show(asked && Date.now() - asked.at < 3600_000 ? asked : null);
}
