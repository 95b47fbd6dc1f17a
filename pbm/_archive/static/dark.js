// @ts-check
// A picture's dark form. Only the paper and the words on it change, so pieces keep their colours.
"use strict";
// PAPER, INK and FAINT of drawing.py. The paper is not black, so that black lines still show.
const DARK = {
  paper: ["#fbf8f1", "#41464f"],
  inks: { "#22252a": "#f1eee6", "#6b6f76": "#cdd0d6" },
};

/** @param {string} svg @returns {string} The same text, unless `drawing.Svg` drew it. */
function onDarkPaper(svg) {
  const [paper, darkPaper] = DARK.paper;
  if (
    !svg.includes(`fill="${paper}"`) ||
    /<(path|ellipse|image|use|style)|transform="(?!translate)/.test(svg)
  ) {
    return svg;
  }
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
  if (picture.querySelector("title + rect")?.getAttribute("fill") !== paper) return svg;
  /** The boxes of the filled shapes so far. @type {number[][]} */
  const covered = [];
  for (const shape of picture.querySelectorAll("rect, circle, polygon, text")) {
    const [fill, box] = [shape.getAttribute("fill") ?? "", boxOfShape(shape)];
    if (shape.tagName === "text") {
      const [x, y] = box;
      const ink = /** @type {Record<string, string>} */ (DARK.inks)[fill];
      const isOnPaper = !covered.some(
        ([left, top, right, low]) => left < x && x < right && top < y && y < low,
      );
      if (ink && isOnPaper) shape.setAttribute("fill", ink);
    } else if (shape.tagName === "rect" && fill === paper) {
      shape.setAttribute("fill", darkPaper);
    } else if (fill !== "none") {
      covered.push(box);
    }
  }
  return new XMLSerializer().serializeToString(picture);
}

/** Left, top, right and bottom. A text is a point at half its height. @param {Element} shape */
function boxOfShape(shape) {
  /** @param {string | null | undefined} text */
  const numbers = (text) => (text?.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x, y, width, height, cx, cy, r, size] = "x y width height cx cy r font-size"
    .split(" ")
    .map((name) => Number(shape.getAttribute(name)));
  let points = [x, y - 0.36 * size, x + width, y - 0.36 * size + height];
  if (shape.tagName === "circle") points = [cx - r, cy - r, cx + r, cy + r];
  if (shape.tagName === "polygon") points = numbers(shape.getAttribute("points"));
  const [dx = 0, dy = 0] = numbers(shape.parentElement?.getAttribute("transform"));
  const xs = points.filter((_, index) => index % 2 === 0).map((each) => each + dx);
  const ys = points.filter((_, index) => index % 2 === 1).map((each) => each + dy);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
