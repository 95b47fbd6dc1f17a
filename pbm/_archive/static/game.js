// Steps through a game. The words are in the page's list of moves, and the drawings in its reel.
"use strict";
(async () => {
  const PLAY_DELAY = 900;
  const SWIPE = 50;
  const byId = (id) => document.getElementById(id);
  const [list, slider, picture, diagram] = ["moves", "slider", "picture", "diagram"].map(byId);
  const moves = [...list.children];
  const last = moves.length - 1;
  const reel = await unpack(byId("reel").textContent);
  let at = last;
  let ascii = !reel.pictures;
  let playing = null;
  let naming = null;

  // The other half of site_reel.py.
  function unpack(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
  }

  function parts(steps) {
    let place = 0;
    return steps.map((step) => reel.parts[(place += step)]);
  }

  function draw() {
    const move = moves[at];
    [picture.hidden, diagram.hidden] = [ascii, !ascii];
    diagram.textContent = parts(reel.diagrams[at]).join("\n");
    if (!ascii) {
      // As an image, a drawing can run no script.
      picture.src = `data:image/svg+xml,${encodeURIComponent(parts(reel.pictures[at]).join(""))}`;
      picture.alt = `The position after ${move.firstChild.textContent.trim()}`;
    }
    byId("look").setAttribute("aria-pressed", ascii);
    byId("now").replaceChildren(...move.cloneNode(true).children);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    move.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would move the page away from the board as well.
    const above = move.offsetTop - list.scrollTop;
    if (above < 0 || above + move.offsetHeight > list.clientHeight) {
      list.scrollTop = move.offsetTop - list.clientHeight / 3;
    }
    slider.value = at;
    byId("first").disabled = byId("back").disabled = at === 0;
    byId("last").disabled = byId("forward").disabled = at === last;
  }

  function show(index) {
    at = Math.max(0, Math.min(index, last));
    draw();
    // Browsers ration changes of address, and a held key would use the ration up.
    clearTimeout(naming);
    naming = setTimeout(() => history.replaceState(null, "", `#${moves[at].dataset.event}`), 100);
  }

  function go(index) {
    play(false);
    show(index);
  }

  function play(on) {
    clearInterval(playing);
    playing = on ? setInterval(() => (at + 1 < last ? show : go)(at + 1), PLAY_DELAY) : null;
    byId("play").setAttribute("aria-pressed", on);
    if (on) show(at === last ? 0 : at + 1);
  }

  // On a phone, this brings the board and its news into view together.
  function showStage() {
    byId("stage").scrollIntoView({ behavior: "smooth" });
  }

  function followAddress() {
    clearTimeout(naming);
    const event = parseInt(location.hash.slice(1), 10);
    const index = moves.findIndex((move) => Number(move.dataset.event) >= event);
    at = index < 0 ? last : index;
    play(false);
    draw();
  }

  const actions = {
    first: () => go(0),
    back: () => go(at - 1),
    play: () => play(!playing),
    forward: () => go(at + 1),
    last: () => go(last),
    look: () => {
      ascii = !ascii || !reel.pictures;
      draw();
    },
  };
  const keys = {
    Home: "first", ArrowLeft: "back", p: "play", ArrowRight: "forward", End: "last", d: "look",
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId("controls").onclick = showStage;
  addEventListener("keydown", (event) => {
    const action = actions[keys[event.key] ?? keys[event.key.toLowerCase()]];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    action();
  });
  addEventListener("hashchange", followAddress);
  slider.oninput = () => go(slider.valueAsNumber);
  list.onclick = (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(moves.indexOf(link.parentElement));
    showStage();
  };
  // Only once: a stage that changed its height with each picture would make the page jump.
  picture.onload = () => {
    picture.onload = null;
    byId("stage").style.setProperty("--shape", picture.naturalHeight / picture.naturalWidth);
  };
  picture.draggable = false;
  picture.onpointerdown = (down) => {
    picture.onpointerup = (up) => {
      const moved = down.clientX - up.clientX;
      if (Math.abs(moved) > SWIPE) go(at + Math.sign(moved));
    };
  };

  byId("look").hidden = !reel.pictures;
  byId("controls").hidden = byId("now").hidden = false;
  document.body.classList.add("stepping");
  followAddress();
})();
