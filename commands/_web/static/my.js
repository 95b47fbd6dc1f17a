// Shows the fields that belong to the chosen game and opponent, and keeps the lists fresh.
"use strict";
{
  const REFRESH_SECONDS = 30;
  const form = byId("new");
  const fit = () => {
    const { game, against } = form.elements;
    for (const part of form.querySelectorAll("[data-game], [data-against]")) {
      const { game: forGame = game.value, against: forWhom = against.value } = part.dataset;
      part.hidden = forGame !== game.value || !forWhom.includes(against.value);
      part.toggleAttribute("data-left-out", part.hidden);
    }
  };
  form.onchange = fit;
  addEventListener("pageshow", fit);
  fit();

  const refresh = () => document.hidden || refreshParts().catch(() => {});
  setInterval(refresh, 1000 * REFRESH_SECONDS);
  document.onvisibilitychange = refresh;
  addEventListener("pageshow", (event) => event.persisted && refresh());
  delete sessionStorage.asked;
}
