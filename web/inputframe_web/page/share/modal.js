/** @import { Bridge } from "../types.js" */
import { translateElements } from "../../bridge/translation.js";
import { closeOnPadButton } from "./pad-close.js";

/** @param {string} name */
export const getPart = (name) =>
  /** @type {HTMLInputElement} */ (document.querySelector(`#sharing [data-part="${name}"]`));

export const isModalOpen = () => Boolean(document.getElementById("sharing"));

/**
 * Return the last line of `error`. For a Python traceback, that is the exception.
 * @param {unknown} error
 */
export const formatCause = (error) => String(error).trim().split("\n").at(-1);

/** @param {unknown} error */
export function showError(error) {
  getPart("problem").hidden = false;
  getPart("problem").textContent = error instanceof Error ? error.message : String(error);
  getPart("problem").scrollIntoView({ block: "nearest" });
}

/**
 * Replace the content of the modal dialog with `markup`, and return that content's element.
 * If the dialog is not open, open it and pause the game until it closes.
 * @param {string} markup
 * @param {Bridge | undefined} bridge
 */
export function showModal(markup, bridge) {
  const dialog = /** @type {HTMLDialogElement} */ (
    document.getElementById("sharing") ?? createDialog(bridge)
  );
  dialog.innerHTML = markup;
  translateElements(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  closeOnPadButton(dialog, getPart("pad-hint"));
  return /** @type {HTMLElement} */ (dialog.firstElementChild);
}

/** @param {Bridge | undefined} bridge */
function createDialog(bridge) {
  const dialog = document.createElement("dialog");
  dialog.id = "sharing";
  dialog.setAttribute("aria-labelledby", "sharing-title");
  document.body.append(dialog);
  bridge?.notifyDialogOpened();
  const wasRunning = bridge?.pause();
  document.exitPointerLock?.();

  // Ignore the key or pointer that opened the dialog, which may still be down.
  let hasNewPointerPress = false;
  dialog.onpointerdown = () => (hasNewPointerPress = true);
  /** @param {MouseEvent} event */
  const suppressStaleClick = (event) => {
    if (event.detail && !hasNewPointerPress) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  dialog.addEventListener("click", suppressStaleClick, { capture: true });
  const listeners = new AbortController();
  isolateTyping(dialog, listeners.signal);

  let didPressBackdrop = false;
  dialog.onmousedown = ({ target }) => (didPressBackdrop = target === dialog);
  dialog.onclick = ({ target }) => {
    if (target === getPart("close") || (target === dialog && didPressBackdrop)) dialog.close();
  };
  dialog.onclose = () => {
    listeners.abort();
    dialog.remove();
    if (wasRunning) bridge?.resume();
    if (!window.inputframe.error) document.getElementById("canvas")?.focus();
  };
  return dialog;
}

/**
 * Keep keys and pasted text from the game, except the release of a key that was already down.
 * @param {HTMLDialogElement} dialog
 * @param {AbortSignal} signal removes the listeners on `window`
 */
function isolateTyping(dialog, signal) {
  const pressedCodes = new Set();
  const options = { capture: true, signal };
  addEventListener("keydown", (event) => event.repeat || pressedCodes.add(event.code), options);
  addEventListener(
    "keyup",
    (event) => pressedCodes.has(event.code) && event.stopPropagation(),
    options,
  );
  dialog.onkeydown = dialog.onkeypress = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    event.stopPropagation(); // SDL would cancel it at the window.
  };
  dialog.onpaste = (event) => event.stopPropagation();
}
