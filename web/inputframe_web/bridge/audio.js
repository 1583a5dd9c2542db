import { translate } from "./translation.js";

/** Plays sounds through Web Audio, subject to the browser's autoplay policy. */
export class AudioPlayer {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, Promise<AudioBuffer | void>>} */
  #sounds = new Map();
  #hint = document.createElement("div");
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#hint.id = "inputframe-sound-hint";
    this.#hint.textContent = translate("Click or press a key for sound");
    this.#hint.style.cssText =
      "position:fixed;left:50%;bottom:4px;translate:-50%;padding:2px 10px;border-radius:10px;" +
      "font:12px system-ui,sans-serif;color:#fff;background:#000a;pointer-events:none";
    for (const eventType of ["keydown", "pointerdown", "pointerup"]) {
      window.addEventListener(eventType, () => this.#resumeContext(), { capture: true });
    }
  }

  /**
   * @param {number} id
   * @param {Uint8Array<ArrayBuffer>} wav
   */
  loadSound(id, wav) {
    const decoding = new OfflineAudioContext(1, 1, 48000).decodeAudioData(wav.buffer);
    this.#sounds.set(
      id,
      decoding.catch(() =>
        console.error(`Cannot decode sound ${id}: unsupported or invalid WAV data.`),
      ),
    );
  }

  /**
   * @param {number} id
   * @param {number} volume
   */
  async playSound(id, volume) {
    const context = (this.#context ??= this.#createContext());
    const buffer = await this.#sounds.get(id);
    if (context.state !== "running" && !navigator.userActivation?.isActive) {
      // Drop the sound. Otherwise all queued sounds would play together on the first click.
      this.#canvas.after(this.#hint);
      this.#resumeContext();
    } else if (buffer) {
      this.#resumeContext();
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
      source.start();
    }
  }

  #createContext() {
    const context = new AudioContext();
    context.onstatechange = () => {
      if (context.state === "running") this.#hint.remove();
    };
    return context;
  }

  #resumeContext() {
    if (this.#context?.state !== "running") this.#context?.resume().catch(() => undefined);
  }
}
