import { createElement } from "./elements.js";

/**
 * @typedef {{label: string, span: number, shortcut: string, isFocused: boolean,
 *   isActive: boolean}} KeyDescription
 */

/** Create the element that displays the keys of Python's `PadKeyboard`. */
export function createPadKeyboard() {
  const element = createElement("section", { className: "inputframe-keys" });
  return {
    element,

    /**
     * Replace the displayed keys. Return whether there are any.
     * @param {KeyDescription[]} keys
     */
    showKeys(keys) {
      element.replaceChildren(...keys.map(createKeyElement));
      return keys.length > 0;
    },

    /**
     * Return the index of the key that contains `target`, or -1.
     * @param {EventTarget | null} target
     */
    findKeyIndex: (target) =>
      [...element.children].findIndex((key) => target instanceof Node && key.contains(target)),
  };
}

/** @param {KeyDescription} key */
function createKeyElement({ label, span, shortcut, isFocused, isActive }) {
  // A `<button>` could take the keyboard focus from the input.
  const element = createElement("span", { role: "button", ariaLabel: label }, label);
  if (shortcut) element.prepend(createElement("kbd", {}, shortcut));
  if (isFocused) element.ariaCurrent = "true";
  if (isActive) element.ariaPressed = "true";
  element.style.gridColumn = `span ${span}`;
  return element;
}
