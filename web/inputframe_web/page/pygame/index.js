// The JavaScript side of launcher/inputframe_pygame. Only sites with pygame-ce load it.
/** @import { Manifest } from "../types.js" */
import { createClipboardApi } from "./clipboard.js";
import { createControlsApi } from "./controls.js";
import { createDisplayApi } from "./display.js";
import { createFrameApi } from "./frames.js";
import { createKeyboardApi } from "./keyboard.js";
import { createTextInputApi } from "./text-input.js";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {NonNullable<Manifest["pygame"]>} settings
 * @param {() => void} onUnsupported called if the game blocks but cannot be suspended
 */
export function createPygamePage(canvas, settings, onUnsupported) {
  const { wrapFrameCallback, pythonApi: frames } = createFrameApi(settings.hasAwait, onUnsupported);
  const pythonApi = {
    frames,
    controls: createControlsApi(canvas),
    display: createDisplayApi(canvas, settings.opensWindow),
    keyboard: createKeyboardApi(canvas),
    textInput: createTextInputApi(canvas),
    clipboard: createClipboardApi(canvas),
  };
  return { wrapFrameCallback, pythonApi };
}
