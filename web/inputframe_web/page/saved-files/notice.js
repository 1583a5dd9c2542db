// The banner that tells the player about a problem with saved files. The game keeps running.
import { formatMessage, translate } from "../../bridge/translation.js";

export class StorageNotice {
  /** @type {HTMLElement | undefined} */
  #banner;
  /** The English text of each notice since its last `clear`. */
  #shownTexts = new Set();
  #visibleText = "";
  #canvas;

  /** @param {HTMLCanvasElement} canvas receives the focus when the banner is dismissed */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * @param {string} message in English; ignored if it has been shown since the last `clear`
   * @param {Record<string, unknown>} values for the fields of `message`
   */
  show(message, values = {}) {
    const text = formatMessage(message, values);
    if (this.#shownTexts.has(text)) return;
    this.#shownTexts.add(text);
    this.#visibleText = text;
    console.warn(text);
    const button = document.createElement("button");
    button.textContent = translate("Dismiss");
    Object.assign(button.style, { marginLeft: "0.75rem", padding: "0.25rem 0.75rem" });
    button.addEventListener("click", () => {
      this.#banner?.remove();
      this.#canvas.focus({ preventScroll: true });
    });
    this.#banner?.remove();
    const banner = (this.#banner = document.createElement("div"));
    Object.assign(banner, { id: "storage-notice", className: "banner", role: "alert" });
    Object.assign(banner.style, { inset: "0.75rem 0 auto", overflowWrap: "anywhere" });
    button.style.pointerEvents = "auto";
    banner.append(translate(message, values), button);
    document.body.append(banner);
  }

  /**
   * Remove a notice if it is visible, and let `show` display it again.
   * @param {string} message
   * @param {Record<string, unknown>} values
   */
  clear(message, values = {}) {
    const text = formatMessage(message, values);
    this.#shownTexts.delete(text);
    if (this.#visibleText === text) this.#banner?.remove();
  }
}
