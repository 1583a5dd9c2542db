// Carries text to and from the system clipboard, for launcher/inputframe_pygame/clipboard.py.
import { dispatchKeyEvent } from "./keyboard.js";
import { TEXT_FIELD_ID } from "./text-input.js";

const V_KEY_CODE = 86;
/** A paste shortcut may have no paste event, as when the clipboard is empty. */
const PASTE_TIMEOUT_MS = 100;

/** @param {KeyboardEvent} event */
function isPasteShortcut({ key, keyCode, ctrlKey, metaKey, shiftKey, altKey }) {
  // Unlike `key`, `keyCode` is that of V in non-Latin layouts too.
  return !altKey && (keyCode === V_KEY_CODE ? ctrlKey || metaKey : key === "Insert" && shiftKey);
}

/**
 * Copy `text` where the Clipboard API is unavailable: over HTTP, or in a cross-origin iframe.
 * @param {string} text
 */
function copyWithCommand(text) {
  const setData = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", setData);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", setData);
  return isCopied;
}

/** @param {HTMLCanvasElement} canvas */
export function createClipboardApi(canvas) {
  /** @type {string | undefined} text that waits for a user gesture */
  let pendingText;
  /** @type {KeyboardEvent | undefined} a paste shortcut that waits for its paste event */
  let deferredKeyDown;
  let timeoutId = 0;

  async function writePendingText() {
    const text = pendingText;
    // Without a user gesture, a browser rejects the write or prompts for permission.
    if (text === undefined || navigator.userActivation?.isActive === false) return;
    pendingText = undefined;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      if (!copyWithCommand(text)) pendingText ??= text;
    }
  }
  for (const type of ["keyup", "pointerup"]) addEventListener(type, writePendingText);
  // The player may copy newer text in another window.
  addEventListener("blur", () => (pendingText = undefined));

  function flushKeyDown() {
    const event = deferredKeyDown;
    deferredKeyDown = undefined;
    clearTimeout(timeoutId);
    if (event) dispatchKeyEvent(canvas, "keydown", event);
  }

  /**
   * Withhold a paste shortcut from SDL, which would cancel it, until the pasted text is known.
   * @param {KeyboardEvent} event
   */
  function deferPasteShortcut(event) {
    if (!event.isTrusted) return;
    flushKeyDown();
    const isForGame = [canvas, document.getElementById(TEXT_FIELD_ID)].some(
      (element) => element === event.target,
    );
    if (!isForGame || !isPasteShortcut(event)) return;
    event.stopPropagation();
    deferredKeyDown = event;
    timeoutId = window.setTimeout(flushKeyDown, PASTE_TIMEOUT_MS);
  }
  addEventListener("keydown", deferPasteShortcut, { capture: true });
  addEventListener("keypress", (event) => deferredKeyDown && event.stopPropagation(), true);
  for (const type of ["keyup", "blur"]) addEventListener(type, flushKeyDown, { capture: true });

  return {
    /** @param {string} text */
    writeText(text) {
      pendingText = text;
      writePendingText();
    },

    /** @param {(text: string) => void} onPaste */
    attachListener(onPaste) {
      document.addEventListener("paste", (event) => {
        // After a shortcut, the game inserts the text itself.
        if (deferredKeyDown) event.preventDefault();
        onPaste(pendingText ?? event.clipboardData?.getData("text/plain") ?? "");
        flushKeyDown();
      });
    },
  };
}
