// @ts-check
// Shows the moves of a review's lines on the board. The one that is shown is the pressed button.
"use strict";
{
  const shown = () => byId("now").querySelector("[aria-pressed=true]");

  async function showMove(button) {
    shown()?.setAttribute("aria-pressed", "false");
    button.setAttribute("aria-pressed", "true");
    const frames = await Board.unpack(byId("review-frames").textContent);
    if (shown() !== button) return;
    const drawing = Board.drawingIn(frames, Number(button.dataset.frame));
    replay.board.show(drawing, `The review's position after ${button.textContent}`);
    for (const id of ["back", "forward"]) dim(byId(id), false);
  }

  /** The position's own drawing may still be on its way, and brings fresh buttons. */
  async function showOnceDrawn(button) {
    const buttons = () => [...byId("now").querySelectorAll("[data-frame]")];
    const [at, index] = [replay.at, buttons().indexOf(button)];
    await replay.drawn;
    if (at === replay.at && buttons()[index]) showMove(buttons()[index]);
  }

  replay.stepInLine = (way) => {
    const button = shown();
    if (!button) return false;
    const line = [...button.parentElement.querySelectorAll("button")];
    const index = line.indexOf(button) + way;
    if (index < 0) replay.go(replay.at);
    else if (line[index]) showMove(line[index]);
    return true;
  };

  byId("now").addEventListener("click", ({ target }) => {
    if (target.matches("[data-frame]")) showOnceDrawn(target);
    else if (target.matches(".leave-line")) replay.go(replay.at);
    else return;
    replay.showStage();
  });

  addEventListener("click", ({ target }) => {
    const frame = /** @type {HTMLElement} */ (target).dataset?.better;
    // After game.js has followed the link, which brings that move's advice.
    if (frame)
      setTimeout(() => showOnceDrawn(byId("now").querySelector(`[data-frame="${frame}"]`)));
  });
}
