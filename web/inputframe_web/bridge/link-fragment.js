// Reads and changes the fragment that the game was opened with.

/** The same characters as `_is_trailing_punctuation` in _replay/links.py. */
const PUNCTUATION = /^[\p{P}\p{Z}\p{Cf}<>`~|^]$/u;
/** A fragment's last character, which the browser may have percent-encoded. */
const LAST_CHARACTER = /(%[0-7][\da-f]|%[c-f][\da-f](%[89ab][\da-f])+|.)$/isu;
const BASE64_LAST_FIELD = /(^|[#&])(replay|settings)=[^&]*$/;
const MAX_ENCODED_CHARACTER_LENGTH = 12;

/** Return the fragment without its `#`. A long one is in `history.state`, not in the URL. */
export const getFragment = () =>
  /** @type {string} */ (history.state?.fragment ?? location.hash.slice(1));

/**
 * Return `text` without the punctuation that a chat program leaves after a link.
 * @param {string} text
 */
export function stripTrailingPunctuation(text) {
  const keptCharacters = BASE64_LAST_FIELD.test(text) ? ["-", "_"] : [];
  for (;;) {
    const [character] = LAST_CHARACTER.exec(text.slice(-MAX_ENCODED_CHARACTER_LENGTH)) ?? [""];
    const decoded =
      character.length > 2 ? new URLSearchParams(`key=${character}`).get("key") : character;
    if (keptCharacters.includes(character) || !PUNCTUATION.test(decoded ?? "")) return text;
    text = text.slice(0, -character.length);
  }
}

/**
 * Replace the field `name` in the current history entry, without a reload.
 * @param {string} name
 * @param {string | null} value null removes the field
 */
export function setLinkField(name, value) {
  const fields = getFragment()
    .split("&")
    .filter((field) => field && field.split("=", 1)[0] !== name);
  // The last field stays last, since only there is trailing punctuation ignored.
  const fragment = (value === null ? fields : [`${name}=${value}`, ...fields]).join("&");
  if (history.state?.fragment) history.replaceState({ ...history.state, fragment }, "");
  else history.replaceState(history.state, "", formatPageUrl(fragment));
}

/** Return the page's URL with `fragment`, or by default with none. */
export const formatPageUrl = (fragment = "") =>
  location.href.split("#")[0] + (fragment && `#${fragment}`);
