import { EventQueue } from "./events.js";
import { GamepadPoller } from "./gamepads.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPage } from "./page.js";
import { listenToPointers } from "./pointer.js";

/** Owns the device listeners and the event queue of one attached game. */
export class Session {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./types.js").Tables} tables
   * @param {import("./types.js").PythonBuffer} buffer
   * @param {import("./types.js").GameCallbacks} game
   * @param {HTMLElement} [margin] receives the pointer events outside `canvas`
   */
  constructor(canvas, tables, buffer, game, margin) {
    this.game = game;
    this.events = new EventQueue(tables, buffer, game.drainEvents);
    this.pads = new GamepadPoller(this.events);
    this.lockPointer = listenToPointers(this.events, canvas, margin);
    listenToKeyboard(this.events, canvas, tables.keys);
    listenToPage(this.events, canvas);
  }

  close() {
    this.lockPointer(false);
    this.events.close();
  }
}
