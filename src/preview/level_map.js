/* Coordinates under the pointer, an #object line for a click, and keeping the place on zooming. */
"use strict";
{
  /**
   * A point is x, y and z in world units.
   * @typedef {number[]} Point
   * @typedef {{name: string, low: Point, high: Point}} ZoneBox
   * @typedef {{at: Point, kind: string}} PlacedObject
   */
  const [X, Y, Z] = [0, 1, 2];
  /* The games store an object's place in steps of four units. */
  const STEP = 4;

  /**
   * @template {Element} T
   * @param {string} selector
   * @param {new () => T} type
   * @returns {T[]}
   */
  const all = (selector, type) =>
    [...document.querySelectorAll(`#level ${selector}`)].flatMap((element) =>
      element instanceof type ? [element] : []);

  /** @param {string | undefined} text */
  const numbers = (text) => (text ?? "").split(" ").map(Number);

  /** @type {ZoneBox[]} */
  const zones = all("[data-box]", SVGElement).map(({ dataset }) => ({
    name: dataset.name ?? "",
    low: numbers(dataset.box).slice(0, 3),
    high: numbers(dataset.box).slice(3),
  }));
  /** @type {PlacedObject[]} */
  const objects = all("[data-at]", SVGElement).map(({ dataset }) => ({
    at: numbers(dataset.at),
    kind: dataset.kind ?? "",
  }));
  const [readout] = all(".place output", HTMLOutputElement);
  const [kinds] = all(".place select", HTMLSelectElement);
  const [line] = all(".place input", HTMLInputElement);
  const [copy] = all(".place button", HTMLButtonElement);
  /** @type {Point | undefined} */
  let chosen;

  /** One drawing. Each of its sides runs along an axis, from one coordinate to another. */
  class View {
    /** @param {SVGSVGElement} drawing */
    constructor(drawing) {
      const [across, down] = [numbers(drawing.dataset.across), numbers(drawing.dataset.down)];
      this.drawing = drawing;
      this.frame = /** @type {HTMLElement} */ (drawing.closest(".window"));
      this.sides = [across, down].map(([axis, from, to]) => ({ axis, from, to }));
      this.axes = [across[0], down[0]].sort();
    }

    /**
     * From a place in the browser's window. The third coordinate is left at 0.
     * @param {number} x
     * @param {number} y
     * @returns {Point}
     */
    pointAt(x, y) {
      const box = this.drawing.getBoundingClientRect();
      const parts = [(x - box.x) / box.width, (y - box.y) / box.height];
      const point = [0, 0, 0];
      this.sides.forEach(({ axis, from, to }, i) => {
        point[axis] = Math.round((from + parts[i] * (to - from)) / STEP) * STEP;
      });
      return point;
    }

    /**
     * How far across and down the drawing it lies, from 0 to 1.
     * @param {Point} point
     */
    partsOf(point) {
      return this.sides.map(({ axis, from, to }) => (point[axis] - from) / (to - from));
    }

    /** @param {Point} point */
    pin(point) {
      const pin = this.drawing.querySelector(".pin");
      pin?.removeAttribute("display");
      this.partsOf(point).forEach((part, i) => pin?.setAttribute("xy"[i], `${100 * part}%`));
    }

    /** The part of the world that its window shows. */
    shown() {
      const { x, y } = this.frame.getBoundingClientRect();
      const [a, b] = [this.pointAt(x, y), this.pointAt(x + this.frame.clientWidth, y + this.frame.clientHeight)];
      return { low: a.map((v, i) => Math.min(v, b[i])), high: a.map((v, i) => Math.max(v, b[i])) };
    }

    /** @param {Point} point */
    scrollTo(point) {
      const [outer, inner] = [this.frame.getBoundingClientRect(), this.drawing.getBoundingClientRect()];
      const [across, down] = this.partsOf(point);
      this.frame.scrollBy(
        inner.x + across * inner.width - outer.x - this.frame.clientWidth / 2,
        inner.y + down * inner.height - outer.y - this.frame.clientHeight / 2);
    }
  }
  const views = all(".drawing", SVGSVGElement).map((drawing) => new View(drawing));
  const zooms = all(".zoom", HTMLInputElement);

  /**
   * @param {Point} point
   * @param {Point} low
   * @param {Point} high
   * @param {number[]} axes
   */
  const distance = (point, low, high, axes) =>
    Math.hypot(...axes.map((axis) => Math.max(low[axis] - point[axis], 0, point[axis] - high[axis])));

  /**
   * @template T
   * @param {T[]} things
   * @param {(thing: T) => number} measure
   * @returns {T | undefined}
   */
  const least = (things, measure) =>
    things.length ? things.reduce((a, b) => (measure(b) < measure(a) ? b : a)) : undefined;

  /**
   * The nearest object gives the coordinate that the view lacks, or else the nearest zone's middle.
   * @param {View} view
   * @param {MouseEvent} event
   */
  const placeOf = (view, event) => {
    const point = view.pointAt(event.clientX, event.clientY);
    const lacking = X + Y + Z - view.axes[0] - view.axes[1];
    const object = least(objects, ({ at }) => distance(point, at, at, view.axes));
    const zone = least(zones, ({ low, high }) => distance(point, low, high, view.axes));
    const middle = zone ? (zone.low[lacking] + zone.high[lacking]) / 2 : 0;
    point[lacking] = object?.at[lacking] ?? Math.round(middle / STEP) * STEP;
    return point;
  };

  /** @param {Point} point */
  const nearestZone = (point) => {
    /** @param {ZoneBox} zone */
    const measure = (zone) => distance(point, zone.low, zone.high, [X, Y, Z]);
    const zone = least(zones, measure);
    return { name: zone?.name, holdsIt: zone !== undefined && measure(zone) === 0 };
  };

  const writeLine = () => {
    const point = chosen;
    if (point) {
      const ordinary = objects.filter(({ kind }) => kind);
      const like = least(ordinary, ({ at }) => distance(point, at, at, [X, Y, Z]));
      const kind = kinds.value || like?.kind || kinds.options[1]?.value || "[PROG] 0";
      const zone = nearestZone(point);
      line.value = `#object thing ${kind} at ${point.join(" ")}${zone.holdsIt ? "" : ` in [${zone.name}]`}`;
      copy.disabled = false;
      copy.textContent = "Copy";
    }
  };

  /** @param {Point} point */
  const showPoint = (point) => {
    const zone = nearestZone(point);
    const where = zone.holdsIt ? `in ${zone.name}` : "in no zone";
    readout.value = `x ${point[X]}, y ${point[Y]}, z ${point[Z]}, ${where}`;
  };

  /**
   * The style sheet zooms. This brings the clicked place to the middle of the window if it was in
   * sight, and else what was in the middle, or the zone nearest to that.
   * @param {View} view
   */
  const holdPlace = (view) => {
    let shown = view.shown();
    view.frame.addEventListener("scroll", () => (shown = view.shown()));
    for (const choice of zooms) {
      choice.addEventListener("change", () => {
        const middle = shown.low.map((low, axis) => (low + shown.high[axis]) / 2);
        const zone = least(zones, ({ low, high }) => distance(middle, low, high, view.axes)) ?? shown;
        view.scrollTo(chosen && distance(chosen, shown.low, shown.high, view.axes) === 0
          ? chosen
          : middle.map((v, axis) => Math.min(Math.max(v, zone.low[axis]), zone.high[axis])));
        shown = view.shown();
      });
    }
  };

  /* Under --watch every save reloads the page. */
  const keepAcrossReloads = () => {
    const key = `map of ${location.pathname}`;
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    /** @type {{zoom: number, scrolls: ScrollToOptions[]} | null} */
    const old = visit?.type === "reload" ? JSON.parse(sessionStorage.getItem(key) ?? "null") : null;
    if (old && zooms[old.zoom]) {
      zooms[old.zoom].click();
      views.forEach(({ frame }, i) => frame.scrollTo(old.scrolls[i]));
    }
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify({
      zoom: zooms.findIndex(({ checked }) => checked),
      scrolls: views.map(({ frame }) => ({ left: frame.scrollLeft, top: frame.scrollTop })),
    })));
  };

  for (const view of views) {
    view.drawing.addEventListener("pointermove", (event) => showPoint(placeOf(view, event)));
    view.drawing.addEventListener("click", (event) => {
      const point = (chosen = placeOf(view, event));
      showPoint(point);
      views.forEach((each) => each.pin(point));
      writeLine();
    });
    holdPlace(view);
  }
  kinds.addEventListener("change", writeLine);
  copy.addEventListener("click", async () => {
    line.select();
    await navigator.clipboard.writeText(line.value);
    copy.textContent = "Copied";
  });
  all(".place", HTMLElement)[0].hidden = false;
  keepAcrossReloads();
}
