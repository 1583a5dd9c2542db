import { translate } from "./translation.js";

const IME_KEY_CODE = 229;

/**
 * Open an `<input>` in a modal dialog, so that IMEs and on-screen keyboards work.
 * `result` resolves to its text, or to undefined if the player cancels or `close` is called.
 * @param {HTMLCanvasElement} canvas
 * @param {{label: string, initial: string, limit: number, colors: Record<string, string>}} request
 */
export function openTextField(canvas, { label, initial, limit, colors }) {
  const input = createElement("input", { value: initial, maxLength: limit, autocomplete: "off" });
  input.enterKeyHint = "done";
  input.dir = "auto";
  const cancelButton = createElement("button", {}, translate("Cancel"));
  const acceptButton = createElement("button", {}, translate("OK"));
  const dialog = createElement(
    "dialog",
    { className: "inputframe-field", ariaLabel: label },
    createElement("label", {}, label, input),
    createElement("div", {}, cancelButton, acceptButton),
  );
  for (const name in colors) dialog.style.setProperty(`--field-${name}`, colors[name]);

  /** @type {(text?: string) => void} */
  let resolve;
  const result = new Promise((resolvePromise) => (resolve = resolvePromise));

  /** @param {string} [text] */
  function close(text) {
    if (!dialog.isConnected) return;
    dialog.remove();
    canvas.focus({ preventScroll: true });
    resolve(text);
  }

  // Ignore the key or pointer that opened the field, which may still be down.
  let hasNewKeyPress = false;
  let hasNewPointerPress = false;
  dialog.onpointerdown = () => (hasNewPointerPress = true);
  dialog.onmousedown = (event) => {
    if (event.target !== input) event.preventDefault(); // The input keeps the focus.
  };
  dialog.onclick = ({ target, detail }) => {
    if (detail && !hasNewPointerPress) return;
    if (target === acceptButton) close(input.value);
    else if (target === cancelButton) close();
  };
  dialog.onkeydown = (event) => {
    hasNewKeyPress ||= !event.repeat;
    const isAcceptKey = event.key === "Enter" && event.target === input;
    const isCloseKey = isAcceptKey || event.key === "Escape";
    const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (isCloseKey || !hasNewKeyPress) event.preventDefault();
    if (isCloseKey && hasNewKeyPress && !isComposing) close(isAcceptKey ? input.value : undefined);
  };
  dialog.onclose = () => close(); // For example, Android's back button.

  canvas.after(dialog);
  dialog.showModal();
  input.select();
  return { result, close };
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children strings are inserted as text, not as HTML
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
