// The two steps of signing in, joining or adding an address by code. A phone may close the tab
// while its owner reads the mail, so the browser keeps what was asked for.
// @ts-check
"use strict";
{
  /** @typedef {{typed: Record<string, string>, at: number, once: string, next?: string}} Asked */
  const DAY_MS = 86_400_000;
  const key = `asked at ${location.pathname}`;
  const ask = /** @type {HTMLFormElement} */ (byId("ask"));
  const code = /** @type {HTMLFormElement} */ (byId("code"));
  /** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
  const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

  /** @param {Asked | null} asked */
  const show = (asked) => {
    [ask.hidden, code.hidden] = [Boolean(asked), !asked];
    if (!asked) return localStorage.removeItem(key);
    localStorage.setItem(key, JSON.stringify(asked));
    for (const [name, value] of Object.entries(asked.typed)) {
      field(ask, name).value = value;
      field(code, name).value = value;
    }
    // With the same one, the server knows a code again whose answer was lost.
    code.once = asked.once;
    if (asked.next && !new URLSearchParams(location.search).has("next"))
      field(code, "next").value = asked.next;
    byId("asked").textContent = asked.typed.address ?? asked.typed.name;
  };
  const askForCode = () => {
    const typed = [...ask.querySelectorAll("input")].map(({ name, value }) => [name, value]);
    const next = field(code, "next")?.value;
    show({ typed: Object.fromEntries(typed), at: Date.now(), once: newOnce(), next });
    field(code, "code").focus();
  };

  if (ask) {
    ask.addEventListener("done", askForCode);
    // A code may safely be sent again. Asking again would mail another.
    code.dataset.retries = "";
    // Whoever has got in needs no code any more, in any tab.
    addEventListener("leaving", () => localStorage.removeItem(key));
    addEventListener("storage", (event) => {
      if (event.key === key && !event.newValue) location.reload();
    });
    byId("have-code").onclick = () => ask.reportValidity() && askForCode();
    byId("again").onclick = () => {
      show(null);
      ask.querySelector("input")?.focus();
    };
    // The server never sees a link's fragment, which names a move.
    for (const form of document.forms)
      if (field(form, "next")) field(form, "next").value += location.hash;
    /** @type {Asked | null} */
    const asked = JSON.parse(localStorage.getItem(key) ?? "null");
    show(asked && Date.now() - asked.at < DAY_MS ? asked : null);
  } else {
    localStorage.removeItem(key);
  }
}
