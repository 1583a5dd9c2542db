import { SharedBuffer } from "./shared-buffer.js";

/** An event is four 32-bit integers and four doubles. */
const DOUBLES_PER_EVENT = 6;

/** Writes events to a buffer shared with Python, and cancels the default actions that it lists. */
export class EventQueue {
  #buffer;
  #drainEvents;
  #eventCount = 0;
  #listenerController = new AbortController();
  /** @type {Set<string>} */
  cancelledDefaults = new Set();

  /**
   * @param {import("./types.js").Tables} tables
   * @param {import("./types.js").PythonBuffer} buffer
   * @param {(count: number) => void} drainEvents
   */
  constructor(tables, buffer, drainEvents) {
    this.kinds = tables.events;
    this.flags = tables.flags;
    this.#buffer = new SharedBuffer(buffer);
    this.#drainEvents = drainEvents;
  }

  /** @param {number} kind */
  push(kind, id = 0, detail = 0, flags = 0, x = 0, y = 0, dx = 0, dy = 0) {
    if (this.#listenerController.signal.aborted) return;
    if (this.#eventCount * DOUBLES_PER_EVENT === this.#buffer.doubles.length)
      this.#drainEvents(this.takeCount());
    const { ints, doubles } = this.#buffer;
    const offset = this.#eventCount++ * DOUBLES_PER_EVENT;
    ints[2 * offset] = kind;
    ints[2 * offset + 1] = id;
    ints[2 * offset + 2] = detail;
    ints[2 * offset + 3] = flags;
    doubles[offset + 2] = x;
    doubles[offset + 3] = y;
    doubles[offset + 4] = dx;
    doubles[offset + 5] = dy;
  }

  /** Return the number of buffered events, and reset it to 0. */
  takeCount() {
    const eventCount = this.#eventCount;
    this.#eventCount = 0;
    return eventCount;
  }

  /** @param {KeyboardEvent | MouseEvent} event */
  getModifierFlags(event) {
    return (
      this.#getChordFlags(event) | (event.getModifierState("AltGraph") ? this.flags.ALT_GRAPH : 0)
    );
  }

  /**
   * Call `preventDefault` if `name` with the held modifiers is listed. Return whether it is.
   * @param {KeyboardEvent | MouseEvent} event
   * @param {string} name
   */
  cancelDefaultIfRequested(event, name) {
    const isRequested = this.cancelledDefaults.has(`${name}+${this.#getChordFlags(event)}`);
    if (isRequested && event.cancelable) event.preventDefault();
    return isRequested;
  }

  /**
   * Add an event listener that `close` removes.
   * @template {string} Type
   * @param {EventTarget} target
   * @param {Type} type
   * @param {(event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => void} listener
   */
  addListener(target, type, listener) {
    const options = { signal: this.#listenerController.signal, passive: false };
    target.addEventListener(type, /** @type {EventListener} */ (listener), options);
  }

  close() {
    this.#listenerController.abort();
    this.#buffer.release();
  }

  /** @param {KeyboardEvent | MouseEvent} event */
  #getChordFlags(event) {
    const { CTRL, SHIFT, ALT, META } = this.flags;
    return (
      (event.ctrlKey ? CTRL : 0) |
      (event.shiftKey ? SHIFT : 0) |
      (event.altKey ? ALT : 0) |
      (event.metaKey ? META : 0)
    );
  }
}
