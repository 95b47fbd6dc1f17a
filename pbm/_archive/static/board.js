// @ts-check
// Shows one drawing, which can be zoomed, panned, swiped and tapped.
// Panning is the browser's own scrolling of the stage, so keys and momentum work as anywhere.
"use strict";
class Board {
  static MOST_ZOOM = 8;
  static SWIPE = 50;
  static WOBBLE = 10;

  zoom = 1;
  ascii = false;
  /** @type {{picture: string | null, diagram: string} | null} */
  drawing = null;
  // The picture's viewBox: left, top, width and height.
  box = [0, 0, 0, 0];
  stage = byId("stage");
  sheet = byId("sheet");
  /** @type {(way: number) => unknown} */
  onSwipe = () => {};
  /** @type {(x: number, y: number) => unknown} */
  onTap = () => {};
  onZoom = () => {};
  // The size that is fitted to the stage: that of the tallest picture so far, so that the board
  // does not shrink and grow as a legend comes and goes.
  #room = [0, 0];
  #words = "";
  #dark = matchMedia("(prefers-color-scheme: dark)");

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(byId("viewer"));
    this.#dark.onchange = () => this.drawing && this.show(this.drawing, this.#words);
    this.#followPinches();
    this.#followPointer();
  }

  // For a drawing that has nothing to do with those before.
  reset() {
    [this.zoom, this.box, this.#room] = [1, [0, 0, 0, 0], [0, 0]];
  }

  // A preview never changes the scale of a picture of the same width.
  show(drawing, words) {
    [this.drawing, this.#words] = [drawing, words];
    const pictured = drawing.picture && !this.ascii;
    [this.sheet.hidden, byId("diagram").hidden] = [!pictured, Boolean(pictured)];
    byId("diagram").textContent = drawing.diagram;
    if (drawing.picture) {
      // As an image, a drawing can run no script.
      const svg = this.#dark.matches ? onDarkPaper(drawing.picture) : drawing.picture;
      byId("picture").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      byId("viewer").classList.toggle("dark", svg !== drawing.picture);
      byId("picture").alt = words;
      const isFirst = !this.box[2];
      this.box = Board.boxOf(drawing.picture);
      const [, , width, height] = this.box;
      if (width !== this.#room[0] || (height > this.#room[1] && !drawing.isPreview))
        this.#room = [width, height];
      byId("marks").setAttribute("viewBox", this.box.join(" "));
      // Only once: a stage that changed its height with each picture would make the page jump.
      if (isFirst) byId("viewer").style.setProperty("--shape", this.box[3] / this.box[2]);
    }
    this.#fit();
  }

  // The other half of site_frames.py.
  static async unpack(packed) {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
  }

  static drawingIn({ parts, diagrams, pictures }, index) {
    const joined = (steps, joint) => {
      let place = 0;
      const next = (step) => {
        place += step;
        return parts[place];
      };
      return steps.map(next).join(joint);
    };
    return {
      diagram: joined(diagrams[index], "\n"),
      picture: pictures && joined(pictures[index], ""),
    };
  }

  static boxOf(svg) {
    const tag = svg.match(/<svg[^>]*>/)[0];
    const value = (name) => tag.match(new RegExp(`\\s${name}=["']([^"']*)`))?.[1];
    const size = [0, 0, parseFloat(value("width")) || 300, parseFloat(value("height")) || 150];
    return (
      value("viewBox")
        ?.trim()
        .split(/[\s,]+/)
        .map(Number) ?? size
    );
  }

  // Pixels on the screen for one unit of the picture.
  get scale() {
    const { clientWidth, clientHeight } = byId("viewer");
    return this.zoom * Math.min(clientWidth / this.#room[0], clientHeight / this.#room[1]);
  }

  get canPan() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.stage;
    return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
  }

  // The point of the picture under (x, y) of the window stays there.
  zoomTo(zoom, x, y) {
    const stage = this.stage.getBoundingClientRect();
    x ??= stage.left + stage.width / 2;
    y ??= stage.top + stage.height / 2;
    const shown = this.sheet.hidden ? byId("diagram") : this.sheet;
    const before = shown.getBoundingClientRect();
    this.zoom = Math.max(1, Math.min(zoom, Board.MOST_ZOOM));
    this.#fit();
    const after = shown.getBoundingClientRect();
    this.stage.scrollBy(
      after.left + ((x - before.left) / before.width) * after.width - x,
      after.top + ((y - before.top) / before.height) * after.height - y,
    );
    this.onZoom();
  }

  centreOn(x, y) {
    const [left, top] = [(x - this.box[0]) * this.scale, (y - this.box[1]) * this.scale];
    this.stage.scrollTo(left - this.stage.clientWidth / 2, top - this.stage.clientHeight / 2);
  }

  #fit() {
    if (this.box[2]) {
      this.sheet.style.width = `${Math.floor(this.box[2] * this.scale)}px`;
      this.sheet.style.height = `${Math.floor(this.box[3] * this.scale)}px`;
      // Where a lower picture is centred, its top stays where that of the tallest was.
      const spare = byId("viewer").clientHeight - this.#room[1] * this.scale;
      this.sheet.style.marginTop = `${Math.max(0, Math.floor(spare / 2))}px`;
    }
    this.stage.style.setProperty("--zoom", this.zoom);
    this.stage.classList.toggle("panning", this.canPan);
  }

  #followPinches() {
    /** @type {false | {span: number, zoom: number}} */
    let start = false;
    const span = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const begin = ({ touches }) => {
      start = touches.length === 2 && { span: span(touches), zoom: this.zoom };
    };
    const pinch = (event) => {
      if (!start || event.touches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const [a, b] = event.touches;
      const zoom = (start.zoom * span(event.touches)) / start.span;
      this.zoomTo(zoom, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    };
    // A pinch on a touchpad comes as a wheel with Ctrl.
    const wheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const notches = Math.max(-30, Math.min(event.deltaY, 30));
      this.zoomTo(this.zoom * Math.exp(-notches / 100), event.clientX, event.clientY);
    };
    this.stage.addEventListener("touchstart", begin, { passive: true });
    this.stage.addEventListener("touchmove", pinch, { passive: false });
    this.stage.addEventListener("wheel", wheel, { passive: false });
  }

  #followPointer() {
    /** @type {PointerEvent | null} */
    let down = null;
    let isTap = false;
    this.stage.onpointerdown = (event) => {
      // A second finger makes it a pinch.
      down = event.isPrimary && !event.button ? event : null;
      isTap = Boolean(down);
    };
    this.stage.onpointermove = (event) => {
      if (!down || !event.buttons) return;
      isTap &&=
        Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < Board.WOBBLE;
      if (event.pointerType === "mouse" && !isTap && !this.sheet.hidden) {
        this.stage.scrollBy(-event.movementX, -event.movementY);
      }
    };
    this.stage.onpointerup = (event) => {
      const moved = down ? down.clientX - event.clientX : 0;
      const isZoomed = this.canPan || (visualViewport?.scale ?? 1) > 1.01;
      if (Math.abs(moved) > Board.SWIPE && !isZoomed && !this.sheet.hidden) {
        this.onSwipe(Math.sign(moved));
      }
      down = null;
    };
    this.sheet.onclick = (event) => {
      const { left, top } = this.sheet.getBoundingClientRect();
      const [x, y] = [(event.clientX - left) / this.scale, (event.clientY - top) / this.scale];
      if (isTap) this.onTap(this.box[0] + x, this.box[1] + y);
    };
  }
}
