/** Return 32 random hex digits. `crypto.randomUUID` would require HTTPS. */
export function createId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Return the current UTC time, such as "2027-01-08T05:30:00Z". */
export const getTimestamp = () => `${new Date().toISOString().slice(0, 19)}Z`;

/**
 * Return `GAME-YYYYMMDD-HHMMSS-ID8`.
 * @param {string} gameId
 */
export function formatFileStem(gameId, timestamp = getTimestamp(), id = createId()) {
  return `${gameId}-${timestamp.replace(/[-:Z]/g, "").replace("T", "-")}-${id.slice(0, 8)}`;
}
