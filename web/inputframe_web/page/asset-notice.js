// Shows the progress of the asset downloads while the game waits for one of them.
import { translate } from "../bridge/translation.js";

export class AssetNotice {
  #isWaiting = false;
  #isStalled = false;
  #receivedBytes = 0;
  #totalBytes = 0;
  #elements;

  /** @param {Record<"banner" | "stalled" | "status" | "progress", HTMLElement>} elements */
  constructor(elements) {
    this.#elements = elements;
  }

  get isWaiting() {
    return this.#isWaiting;
  }

  /** @param {boolean} isWaiting */
  setWaiting(isWaiting) {
    this.#isWaiting = isWaiting;
    if (!isWaiting) this.#isStalled = false;
    this.#render();
  }

  /** @param {boolean} isStalled */
  setStalled(isStalled) {
    this.#isStalled = isStalled;
    if (this.#isWaiting) this.#render();
  }

  /** @param {number} receivedBytes @param {number} totalBytes */
  setProgress(receivedBytes, totalBytes) {
    [this.#receivedBytes, this.#totalBytes] = [receivedBytes, totalBytes];
    if (this.#isWaiting) this.#render();
  }

  #render() {
    const { banner, stalled, status, progress } = this.#elements;
    stalled.hidden = !(this.#isWaiting && this.#isStalled);
    banner.toggleAttribute("data-waiting", this.#isWaiting && !this.#isStalled);
    if (!this.#isWaiting || !this.#totalBytes) return;
    const [received, total] = [this.#receivedBytes, this.#totalBytes].map((byteCount) =>
      (byteCount / 1e6).toFixed(1),
    );
    banner.textContent = status.textContent = translate(
      "Loading the game's files: {received} of {total} MB",
      { received, total },
    );
    progress.setAttribute("value", String((100 * this.#receivedBytes) / this.#totalBytes));
  }
}
