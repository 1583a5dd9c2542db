// The keys of Cache Storage entries, which the page and the service worker share.

/**
 * The key omits the site's directory, since itch.io gives every upload a new one.
 * @param {string} url relative to the page
 */
export const getFileKey = (url) => `/inputframe-cache/files/${url}`;

/** @param {string} directoryUrl of the site */
export const getPageKey = (directoryUrl) =>
  `/inputframe-cache/pages${new URL(directoryUrl).pathname}`;

export const SNAPSHOT_KEY = "/inputframe-cache/snapshot";
