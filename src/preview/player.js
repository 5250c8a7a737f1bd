/* Pause, step and zoom for each animation. Without this the same pictures play as APNG. */
"use strict";
{
  const LARGEST_ZOOM = 8;

  /**
   * Shows a cell of the picture's strip in its place.
   * @param {HTMLImageElement} picture
   * @param {number} frame
   * @param {number} count
   */
  const showCell = (picture, frame, count) => {
    const columns = Number(picture.dataset.columns);
    const rows = Math.ceil(count / columns);
    const left = (100 * (frame % columns)) / Math.max(columns - 1, 1);
    const top = (100 * Math.floor(frame / columns)) / Math.max(rows - 1, 1);
    picture.classList.add("stepped");
    picture.style.backgroundImage = `url(${picture.dataset.strip})`;
    picture.style.backgroundSize = `${100 * columns}% ${100 * rows}%`;
    picture.style.backgroundPosition = `${left}% ${top}%`;
  };

  class Player {
    /** @param {HTMLElement} show */
    constructor(show) {
      this.show = show;
      this.delays = (show.dataset.delays ?? "").split(" ").map(Number);
      this.frame = 0;
      this.zoom = 1;
      this.isPaused = false;
      this.isSeen = false;
      this.timer = 0;
      this.controls = document.createElement("div");
      this.controls.className = "controls";
      this.pause = this.addButton("pause", "Pause", "Pause or play", () => {
        this.isPaused = !this.isPaused;
      });
      const previous = this.addButton("previous", "\u2039", "Previous frame", () => this.step(-1));
      const next = this.addButton("next", "\u203a", "Next frame", () => this.step(1));
      this.pause.disabled = previous.disabled = next.disabled = this.delays.length === 1;
      this.counter = this.controls.appendChild(document.createElement("output"));
      this.smaller = this.addButton("smaller", "\u2212", "Zoom out", () => (this.zoom /= 2));
      this.larger = this.addButton("larger", "+", "Zoom in", () => (this.zoom *= 2));
      show.before(this.controls);
    }

    /**
     * @param {string} name
     * @param {string} text
     * @param {string} meaning
     * @param {() => void} action
     */
    addButton(name, text, meaning, action) {
      const button = this.controls.appendChild(document.createElement("button"));
      Object.assign(button, { name, textContent: text, title: meaning });
      button.setAttribute("aria-label", meaning);
      button.addEventListener("click", () => {
        action();
        this.update();
      });
      return button;
    }

    /** @param {number} frames */
    step(frames) {
      this.isPaused = true;
      this.frame = (this.frame + frames + this.delays.length) % this.delays.length;
    }

    update() {
      const count = this.delays.length;
      this.show.querySelectorAll("img").forEach((each) => showCell(each, this.frame, count));
      this.show.querySelector(".current")?.classList.remove("current");
      if (this.isPaused) {
        this.show.querySelectorAll(".strip figure")[this.frame].classList.add("current");
      }
      this.show.style.setProperty("--zoom", String(this.zoom));
      this.show.classList.toggle("zoomed", this.zoom > 1);
      this.pause.textContent = this.isPaused ? "Play" : "Pause";
      this.counter.value = `frame ${this.frame} (0 to ${count - 1})`;
      this.smaller.disabled = this.zoom === 1;
      this.larger.disabled = this.zoom === LARGEST_ZOOM;
      clearTimeout(this.timer);
      if (this.isSeen && !this.isPaused && count > 1) {
        this.timer = setTimeout(() => {
          this.frame = (this.frame + 1) % count;
          this.update();
        }, this.delays[this.frame]);
      }
    }
  }

  /* A level has hundreds of animations, so only those near the window run. */
  for (const show of document.querySelectorAll("div.show")) {
    const player = new Player(/** @type {HTMLElement} */ (show));
    new IntersectionObserver((sightings) => {
      const wasSeen = player.isSeen;
      player.isSeen = sightings[sightings.length - 1].isIntersecting;
      if (wasSeen || player.isSeen) {
        player.update();
      }
    }, { rootMargin: "200px" }).observe(show);
  }
}
