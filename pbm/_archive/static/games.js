// The filter of games.html. GAMES comes from all-games.js, and the choices are kept in the URL.
"use strict";
{
  const PAGE_SIZE = 50;
  const form = byId("filter");
  const titles = new Map([...form.elements.game.options].map((o) => [o.value, o.text]));
  const games = GAMES.map(([game, board, versus, state, outcome, length, date, players]) => {
    const keys = [...players, String(board)].map((key) => key.toLowerCase());
    return { game, board, versus, state, outcome, length, date, keys };
  });
  const wholeKeys = new Set(games.flatMap((game) => game.keys));
  const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
  let page;

  // A whole name finds that player alone, so that "al" is not lost among the games of "alice".
  function matcher(word) {
    if (titles.has(word)) return (game) => game.game === word || game.keys.includes(word);
    if (wholeKeys.has(word)) return (game) => game.keys.includes(word);
    return (game) => game.keys.some((key) => key.includes(word));
  }

  function entry(game) {
    const link = document.createElement("a");
    link.className = "entry";
    link.href = `${game.game}/${game.board}.html`;
    for (const [className, textContent] of [
      ["board", `${titles.get(game.game) ?? game.game} ${game.board}`],
      ["players", game.versus],
      [`outcome ${game.state}`, game.outcome],
      ["turns", game.length],
      ["date", game.date],
    ]) {
      link.append(Object.assign(document.createElement("span"), { className, textContent }));
    }
    return link;
  }

  function show(wanted) {
    const chosen = Object.fromEntries(new FormData(form));
    const words = chosen.player.toLowerCase().split(/[\s,&#:]+/);
    const isFiller = (word) => ["", "v", "vs", "board"].includes(word) && !wholeKeys.has(word);
    const tests = words.filter((word) => !isFiller(word)).map(matcher);
    for (const field of ["game", "state"]) {
      if (chosen[field]) tests.push((game) => game[field] === chosen[field]);
    }
    const found = games.filter((game) => tests.every((test) => test(game)));
    const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
    page = Math.max(1, Math.min(wanted, pages));
    const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
    byId("entries").replaceChildren(...shown.map(entry));
    byId("found").textContent = found.length ? counted(found.length, "game") : "No game matches.";
    byId("page").textContent = `Page ${page} of ${pages}`;
    byId("pager").hidden = pages === 1;
    dim(byId("newer"), page === 1);
    dim(byId("older"), page === pages);
    const kept = Object.entries({ ...chosen, page: page > 1 && page }).filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(kept)}`);
  }

  const asked = new URLSearchParams(location.search);
  for (const field of form.elements) field.value = asked.get(field.name) ?? "";
  form.hidden = false;
  form.oninput = () => show(1);
  form.onsubmit = (event) => event.preventDefault();
  for (const [id, step] of [["newer", -1], ["older", 1]]) {
    byId(id).onclick = () => {
      show(page + step);
      scrollTo(0, 0);
    };
  }
  show(parseInt(asked.get("page"), 10) || 1);
}
