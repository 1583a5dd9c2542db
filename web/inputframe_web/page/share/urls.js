/**
 * Return `text` resolved against the page's URL, or null if it is invalid.
 * `URL.parse` would require Safari 18, and `URL.canParse` Safari 17.
 * @param {string} text
 */
export function resolveUrl(text) {
  try {
    return new URL(text, location.href);
  } catch {
    return null;
  }
}
