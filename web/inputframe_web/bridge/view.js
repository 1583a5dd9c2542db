/** Measures the canvas and its safe area, and sizes the backing store in device pixels. */
export class View {
  width = 0;
  height = 0;
  /** The safe-area insets in CSS pixels: left, top, right, bottom. */
  insets = [0, 0, 0, 0];
  /** Whether to measure again. Measuring forces layout, so it is not done every frame. */
  isStale = true;
  #pixelRatio = 0;
  #canvas;
  #insetElements = [createInsetElement("left", "top"), createInsetElement("right", "bottom")];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    canvas.after(...this.#insetElements);
    const observer = new ResizeObserver(() => (this.isStale = true));
    for (const element of [canvas, ...this.#insetElements]) observer.observe(element);
  }

  /** Measure if stale, and return whether it did. Resizing the backing store clears the canvas. */
  updateSize() {
    if (!this.isStale && this.#pixelRatio === devicePixelRatio) return false;
    this.isStale = false;
    this.insets = this.#insetElements.flatMap((element) => [
      element.offsetWidth,
      element.offsetHeight,
    ]);
    const canvas = this.#canvas;
    this.width = Math.max(canvas.clientWidth, 1);
    this.height = Math.max(canvas.clientHeight, 1);
    this.#pixelRatio = devicePixelRatio;
    if ("fixedSize" in canvas.dataset) return true; // SDL sizes the backing store.
    // At a ratio such as 1.25 the CSS size is fractional, and an error of one pixel causes blur.
    const style = getComputedStyle(canvas);
    for (const dimension of /** @type {const} */ (["width", "height"])) {
      const pixels = Math.round(parseFloat(style[dimension]) * this.#pixelRatio) || 1;
      if (canvas[dimension] !== pixels) canvas[dimension] = pixels;
    }
    return true;
  }
}

/**
 * Create a hidden element sized by two safe-area insets, which only CSS can read.
 * @param {string} horizontalEdge
 * @param {string} verticalEdge
 */
function createInsetElement(horizontalEdge, verticalEdge) {
  const element = document.createElement("div");
  element.style.cssText =
    "position:fixed;top:0;left:0;visibility:hidden;" +
    `width:env(safe-area-inset-${horizontalEdge},0);height:env(safe-area-inset-${verticalEdge},0)`;
  return element;
}
