import { createPainter } from "./painter.js";
import { SharedBuffer } from "./shared-buffer.js";

/** Paints Python's buffer of drawing commands on the game's canvas, or on an overlay. */
export class Screen {
  #view;
  #overlay;
  #commands;
  /** @type {Promise<void>[]} */
  #pendingImages = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./view.js").View} view
   * @param {string[]} commandNames
   * @param {import("./types.js").PythonBuffer} buffer
   * @param {import("./overlay.js").Overlay} [overlay] replaces `canvas` and `view` as the target
   */
  constructor(canvas, view, commandNames, buffer, overlay) {
    this.#view = overlay ?? view;
    this.#overlay = overlay;
    this.#commands = new SharedBuffer(buffer);
    this.painter = createPainter(overlay?.canvas ?? canvas, commandNames);
  }

  /** @param {import("./types.js").PythonBuffer} buffer */
  setBuffer(buffer) {
    this.#commands.release();
    this.#commands = new SharedBuffer(buffer);
  }

  /**
   * @param {number} id
   * @param {Uint8Array<ArrayBuffer>} png
   * @param {string} name
   * @param {boolean} isCrisp
   */
  loadImage(id, png, name, isCrisp) {
    const rejectAsCorrupt = () => Promise.reject(new Error(`${name} is a damaged PNG file.`));
    this.#pendingImages.push(this.painter.loadImage(id, png, isCrisp).catch(rejectAsCorrupt));
  }

  /**
   * Paint synchronously, or return a promise and paint once pending images are decoded.
   * @param {number} length
   * @returns {Promise<void> | void}
   */
  paintWhenReady(length) {
    if (this.#pendingImages.length) {
      return Promise.all(this.#pendingImages.splice(0)).then(() => this.paintWhenReady(length));
    }
    this.paintNow(length);
  }

  /** @param {number} length */
  paintNow(length) {
    const { doubles } = this.#commands;
    const needsPaint = this.#overlay?.beginFrame(doubles.subarray(0, length)) ?? length > 0;
    if (needsPaint) this.painter.paint(doubles, length, this.#view);
  }

  close() {
    this.#commands.release();
  }
}
