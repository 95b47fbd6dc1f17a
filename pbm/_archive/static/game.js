// @ts-check
// Steps through a game. The words are in the page's list of moves, and the drawings in its frames.
"use strict";
class Replay {
  static PLAY_DELAY = 900;
  static KEYS = {
    Home: "first",
    ArrowLeft: "back",
    p: "play",
    ArrowRight: "forward",
    End: "last",
    d: "look",
    "-": "smaller",
    "+": "larger",
    "=": "larger",
  };

  board = new Board();
  list = byId("moves");
  at = 0;
  // A live page has only the last drawing in its frames, and gets the others by this.
  /** @type {(event: number) => Promise<Board["drawing"] | undefined>} */
  fetchDrawing = async () => null;
  // Called whenever a position has been shown.
  onStep = () => {};
  // Takes Back and Forward while one of the review's lines is shown, and says whether it did.
  /** @type {(way: number) => boolean} */
  stepInLine = () => false;
  // That of the position shown, or null while it is on its way.
  /** @type {Board["drawing"]} */
  drawing = null;
  // Settles once it has come, and the position has been shown afresh.
  drawn = Promise.resolve();
  started = Promise.resolve();
  /** @type {{parts: string[], diagrams: number[][], pictures: number[][] | null}} */
  #frames = { parts: [], diagrams: [], pictures: null };
  #fetched = new Map();
  #drawnAt = 0;
  #playing = 0;
  #naming = 0;

  get last() {
    return this.list.children.length - 1;
  }

  get event() {
    return Number(this.list.children[this.at].dataset.event);
  }

  async start() {
    await this.readFrames();
    this.#wireUp();
    byId("look").hidden = !this.#frames.pictures;
    byId("controls").hidden = byId("now").hidden = false;
    document.body.classList.add("stepping");
    // A reload, unlike a link, keeps up with the game.
    if (history.state?.isLatest) this.show(this.last);
    else this.#followAddress();
  }

  async readFrames() {
    this.#frames = await Board.unpack(byId("frames").textContent);
    this.#fetched.clear();
  }

  go(index) {
    this.#play(false);
    this.show(index);
  }

  show(index, { named = true } = {}) {
    this.at = Math.max(0, Math.min(index, this.last));
    const move = this.list.children[this.at];
    byId("now").replaceChildren(...move.cloneNode(true).children);
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    move.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would move the page away from the board as well.
    const above = move.offsetTop - this.list.scrollTop;
    if (above < 0 || above + move.offsetHeight > this.list.clientHeight) {
      this.list.scrollTop = move.offsetTop - this.list.clientHeight / 3;
    }
    Object.assign(byId("slider"), { max: this.last, value: this.at });
    this.hold(false);
    // Browsers limit how often the address may change, and a held key would reach that limit.
    clearTimeout(this.#naming);
    const name = () =>
      history.replaceState({ isLatest: this.at === this.last }, "", `#${this.event}`);
    if (named) this.#naming = setTimeout(name, 100);
    this.drawn = this.#draw();
    this.onStep();
  }

  // While a move or a line is being built, a stray swipe or key must not throw it away.
  hold(isHeld) {
    for (const id of ["first", "back"]) dim(byId(id), isHeld || this.at === 0);
    for (const id of ["last", "forward"]) dim(byId(id), isHeld || this.at === this.last);
    dim(byId("play"), isHeld);
    byId("slider").disabled = isHeld;
    if (isHeld) this.#play(false);
  }

  async #draw() {
    const { at } = this;
    this.drawing = this.#drawingAt(at);
    byId("viewer").classList.toggle("loading", !this.drawing);
    if (!this.drawing) return this.#fetch(at);
    this.#drawnAt = at;
    this.board.show(
      this.drawing,
      `The position after ${this.list.children[at].firstChild.textContent.trim()}`,
    );
  }

  #drawingAt(at) {
    return this.#fromFrames(at) ?? this.#fetched.get(at) ?? null;
  }

  // Without its drawing a position is not shown at all, or the words would be under another's.
  async #fetch(at) {
    const drawing = await this.fetchDrawing(this.event);
    if (drawing) this.#fetched.set(at, drawing);
    if (at !== this.at) return;
    if (drawing) this.show(at);
    else this.go(this.#drawingAt(this.#drawnAt) ? this.#drawnAt : this.last);
  }

  #fromFrames(at) {
    const index = this.#frames.diagrams.length - 1 - (this.last - at);
    return index < 0 ? null : Board.drawingIn(this.#frames, index);
  }

  // On a phone, this brings the board and its news into view together.
  showStage() {
    const { top, bottom } = byId("viewer").getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) byId("viewer").scrollIntoView();
  }

  #play(on) {
    clearInterval(this.#playing);
    const next = () => (this.at + 1 < this.last ? this.show(this.at + 1) : this.go(this.at + 1));
    this.#playing = on ? setInterval(next, Replay.PLAY_DELAY) : 0;
    byId("play").setAttribute("aria-pressed", on);
    if (on) this.show(this.at === this.last ? 0 : this.at + 1);
  }

  #indexOf(hash) {
    const event = parseInt(hash.slice(1), 10);
    const index = [...this.list.children].findIndex((move) => Number(move.dataset.event) >= event);
    return index < 0 ? this.last : index;
  }

  // The address of a game in play always names the position, or a copy of it would open another.
  #followAddress() {
    this.#play(false);
    const named = "playing" in this.list.dataset || /^#\d/.test(location.hash);
    this.show(this.#indexOf(location.hash), { named });
  }

  #wireUp() {
    const { board } = this;
    const actions = {
      first: () => this.go(0),
      back: () => this.stepInLine(-1) || this.go(this.at - 1),
      play: () => this.#play(!this.#playing),
      forward: () => this.stepInLine(1) || this.go(this.at + 1),
      last: () => this.go(this.last),
      smaller: () => board.zoomTo(board.zoom / 1.6),
      larger: () => board.zoomTo(board.zoom * 1.6),
      look: () => {
        board.ascii = !board.ascii && Boolean(this.#frames.pictures);
        byId("look").setAttribute("aria-pressed", board.ascii);
        board.show(board.drawing, byId("picture").alt);
        this.onStep();
      },
    };
    const press = (id) => byId(id).getAttribute("aria-disabled") !== "true" && actions[id]();
    for (const id of Object.keys(actions)) {
      byId(id).onclick = () => {
        press(id);
        this.showStage();
      };
    }
    addEventListener("keydown", (event) => {
      const id = Replay.KEYS[event.key] ?? Replay.KEYS[event.key.toLowerCase()];
      if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
      if (/** @type {Element} */ (event.target).closest("input, textarea, select")) return;
      if (event.key.length > 1 && event.target === board.stage && board.canPan) return;
      event.preventDefault();
      press(id);
    });
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("click", (event) => {
      const hash = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href") ?? "";
      if (!/^#\d/.test(hash) || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(this.#indexOf(hash));
      this.showStage();
    });
    byId("slider").oninput = () => this.go(byId("slider").valueAsNumber);
    board.onSwipe = (way) => press(way > 0 ? "forward" : "back");
    board.onZoom = () => {
      dim(byId("smaller"), board.zoom === 1);
      dim(byId("larger"), board.zoom === Board.MOST_ZOOM);
    };
    board.onZoom();
  }
}

const replay = new Replay();
// After the scripts of a live page, which fill in the hooks above.
addEventListener("DOMContentLoaded", () => (replay.started = replay.start()));
