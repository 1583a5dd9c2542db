// Translates the page's text. Each bundle has a copy of this module, so the messages are on
// `window.inputframe`, where page/languages.js puts them. A translation is never inserted as HTML.

const MARKER_ATTRIBUTE = "data-translate";
const TEXT_ATTRIBUTES = ["aria-label", "placeholder", "title"];
/** @type {WeakMap<Node, string>} The English text of each translated node. */
const sourceTexts = new WeakMap();

/**
 * Return `message` in the player's language, with its `{name}` fields set from `values`.
 * @param {string} message
 * @param {Record<string, unknown>} [values]
 */
export function translate(message, values) {
  const translation = window.inputframe?.translations?.get(message) || message;
  return values ? formatMessage(translation, values) : translation;
}

/**
 * Return `message` with its fields set as Python's `str.format_map` would set them.
 * @param {string} message
 * @param {Record<string, unknown>} values
 */
export function formatMessage(message, values) {
  return message.replace(/\{\{|\}\}|\{(\w+)\}/g, (match, name) =>
    name ? String(values[name]) : match[0],
  );
}

/**
 * Return `message`, which the catalogs then include, for a later call of `translate`.
 * @param {string} message
 */
export const markTranslatable = (message) => message;

/**
 * Translate the leading text and the text attributes of each marked element in `root`.
 * @param {ParentNode} root
 */
export function translateElements(root) {
  for (const element of root.querySelectorAll(`[${MARKER_ATTRIBUTE}]`)) {
    const attributes = TEXT_ATTRIBUTES.map((name) => element.getAttributeNode(name));
    for (const node of [element.firstChild, ...attributes]) {
      if (!node?.nodeValue) continue;
      const message = sourceTexts.get(node) ?? node.nodeValue.trim().replace(/\s+/g, " ");
      sourceTexts.set(node, message);
      node.nodeValue = translate(message);
    }
  }
}
