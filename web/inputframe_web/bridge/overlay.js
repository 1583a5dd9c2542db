/**
 * The two page-sized layers of a pygame game: a transparent canvas above the game's canvas, and an
 * element below it that receives the pointer events outside the picture.
 */
export class Overlay {
  /** The page's size in CSS pixels. */
  width = 0;
  height = 0;
  /** The left, top, width and height of the game's canvas in the page. */
  gameBounds = [0, 0, 1, 1];
  canvas = document.createElement("canvas");
  margin = document.createElement("div");
  #gameCanvas;
  #observer;
  #view;
  /** The commands that the canvas shows. An equal frame is not painted again. */
  #shownCommands = new Float64Array();

  /**
   * @param {HTMLCanvasElement} gameCanvas
   * @param {import("./view.js").View} view is marked as stale when the page's layout changes
   */
  constructor(gameCanvas, view) {
    this.#gameCanvas = gameCanvas;
    this.#view = view;
    const fullPage = "position:fixed;inset:0;width:100%;height:100%";
    this.margin.style.cssText = fullPage;
    this.canvas.style.cssText = `${fullPage};pointer-events:none`;
    this.canvas.id = "inputframe-overlay";
    this.canvas.hidden = true;
    this.canvas.addEventListener("contextrestored", () => this.#invalidate());
    gameCanvas.before(this.margin);
    gameCanvas.after(this.canvas);
    this.#observer = new ResizeObserver(() => (view.isStale = true));
    this.#observer.observe(this.margin);
    this.updateSize();
  }

  updateSize() {
    const { width, height } = this.margin.getBoundingClientRect();
    if (width !== this.width || height !== this.height) this.#invalidate();
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    const bounds = this.#gameCanvas.getBoundingClientRect();
    this.gameBounds = [bounds.x, bounds.y, Math.max(bounds.width, 1), Math.max(bounds.height, 1)];
  }

  /** Ask page/pygame/display.js to leave space for touch controls. */
  reserveTouchArea() {
    this.#gameCanvas.dispatchEvent(new Event("inputframe:touchcontrols"));
    this.#view.isStale = true;
  }

  /**
   * Clear the canvas for a frame of `commands`, and return whether they must be painted.
   * @param {Float64Array} commands
   */
  beginFrame(commands) {
    const { canvas } = this;
    if (!commands.length) {
      if (!canvas.hidden) {
        canvas.hidden = true;
        canvas.width = canvas.height = 1; // Frees the backing store.
      }
      return false;
    }
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    const shown = this.#shownCommands;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    } else if (
      commands.length === shown.length &&
      commands.every((value, index) => value === shown[index])
    ) {
      return false;
    }
    canvas.hidden = false;
    canvas.getContext("2d")?.clearRect(0, 0, width, height);
    this.#shownCommands = commands.slice();
    return true;
  }

  close() {
    this.#observer.disconnect();
    this.canvas.remove();
    this.margin.remove();
  }

  #invalidate() {
    this.#shownCommands = new Float64Array();
  }
}
