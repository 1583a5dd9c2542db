// A hidden text field for IMEs and on-screen keyboards, for launcher/inputframe_pygame/text_input.py.
import { translate } from "../../bridge/translation.js";
import { dispatchKeyEvent } from "./keyboard.js";

export const TEXT_FIELD_ID = "inputframe-text-input";
const IME_KEY_CODE = 229;
/** An on-screen keyboard may report Backspace only as a deletion, so the field is never empty. */
const SENTINEL = "\u200b";
/** @type {Record<string, number>} */
const EDITING_KEY_CODES = { Backspace: 8, Enter: 13 };

/** @param {HTMLCanvasElement} canvas */
export function createTextInputApi(canvas) {
  const field = document.createElement("textarea");
  Object.assign(field, {
    id: TEXT_FIELD_ID,
    ariaLabel: translate("Text input"),
    spellcheck: false,
  });
  for (const name of ["autocomplete", "autocapitalize", "autocorrect"])
    field.setAttribute(name, "off");
  // iOS zooms in on a field whose font is smaller than 16px.
  field.style.cssText =
    "position:fixed;top:0;left:0;width:1px;height:1em;padding:0;border:0;" +
    "font-size:16px;white-space:pre;opacity:0;pointer-events:none";

  let isActive = false;
  let isComposing = false;
  /** Whether the last keydown had no `code`, as on Android's on-screen keyboards. */
  let isVirtualKey = false;
  let wasFocusedByTouch = false;

  const focusField = () => field.focus({ preventScroll: true });

  function resetField() {
    if (field.value !== SENTINEL) field.value = SENTINEL;
    field.setSelectionRange(SENTINEL.length, SENTINEL.length);
  }

  /** @param {string} key a key of `EDITING_KEY_CODES` */
  function tapKey(key) {
    for (const type of ["keydown", "keyup"])
      dispatchKeyEvent(canvas, type, { key, code: key, keyCode: EDITING_KEY_CODES[key] });
  }

  // SDL listens only on the canvas. keyboard.py forwards the keyup events.
  field.addEventListener("keydown", (event) => {
    isVirtualKey = !event.code || event.code === "Unidentified";
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (!isComposing) resetField();
    if (!isVirtualKey) {
      if (!dispatchKeyEvent(canvas, "keydown", event)) event.preventDefault();
    } else if (event.key in EDITING_KEY_CODES) {
      event.preventDefault();
      tapKey(event.key);
    }
  });
  // SDL derives TEXTINPUT and `unicode` from keypress, so the field must not also insert the text.
  field.addEventListener("keypress", (event) => {
    if (isVirtualKey) return;
    event.preventDefault();
    dispatchKeyEvent(canvas, "keypress", event);
  });

  canvas.addEventListener("focus", () => isActive && focusField());
  // A browser may show its keyboard only if the field gains the focus during a user gesture.
  canvas.addEventListener("touchend", () => {
    if (!isActive) return;
    if (!wasFocusedByTouch) field.blur();
    wasFocusedByTouch = true;
    focusField();
  });

  return {
    tapKey,

    /**
     * @param {(text: string, isVirtualKey: boolean) => void} onCommit
     * @param {(text: string) => void} onComposition
     */
    attachListeners(onCommit, onComposition) {
      function commitText() {
        if (!isActive || isComposing) return;
        const { value } = field;
        resetField();
        if (value) onCommit(value.replace(SENTINEL, ""), isVirtualKey);
        else tapKey("Backspace");
      }
      field.addEventListener("input", commitText);
      field.addEventListener("compositionstart", () => (isComposing = true));
      field.addEventListener("compositionupdate", ({ data }) => isActive && onComposition(data));
      field.addEventListener("compositionend", () => {
        isComposing = false;
        if (isActive) onComposition("");
        commitText();
      });
    },

    /** Return false if the field was already shown. */
    showField() {
      if (isActive) return false;
      isActive = true;
      isComposing = wasFocusedByTouch = false;
      canvas.after(field);
      resetField();
      focusField();
      return true;
    },

    hideField() {
      isActive = false;
      if (document.activeElement === field) canvas.focus({ preventScroll: true });
      field.remove();
    },

    /**
     * Move the field, and so an IME's candidate list, to a fraction of the canvas's size.
     * @param {number} x
     * @param {number} y
     */
    moveField(x, y) {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      Object.assign(field.style, { left: `${left + x * width}px`, top: `${top + y * height}px` });
    },
  };
}
