/**
 * Pyodide's proxy of a Python `bytearray`.
 * @typedef {{getBuffer(type: "f64"): {data: Float64Array, release(): void}}} PythonBuffer
 */

/**
 * The numeric codes of the event buffer, which Python defines.
 * @typedef {object} Tables
 * @property {Record<string, number>} events
 * @property {Record<string, number>} flags
 * @property {string[]} keys `KeyboardEvent.code`s, by key index
 */

/**
 * The Python callbacks of an attached game.
 * @typedef {object} GameCallbacks
 * @property {(eventCount: number, seconds: number) => number} runFrame returns the length of the
 *   frame's drawing commands, or -1 if the game is not yet awaiting the next frame
 * @property {(eventCount: number) => void} drainEvents empties a full event buffer
 * @property {(name: string) => string} callHook returns the result of an inspection hook as JSON
 * @property {() => Uint8Array<ArrayBuffer>} getReplay returns the session's replay file
 * @property {(path: string, bytes: Uint8Array) => void} onFileChanged
 */

export {};
