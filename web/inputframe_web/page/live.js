// Injected by the development server: applies edits, shows build errors, and reports page errors.
export {};

let buildId = document.getElementById("live")?.dataset.build;
/** @type {Promise<WebSocket>} */
let connection = openSocket();
let isShowingError = false;

// The server closes the WebSocket on an oversized message, which would stop live reload.
const MAX_MESSAGE_LENGTH = 100_000;
const RETRY_INTERVAL_MS = 500;

/** @param {string} text */
const sendToTerminal = (text) =>
  connection.then((socket) => socket.send(text.slice(-MAX_MESSAGE_LENGTH)));

/** @param {string} message */
function showBuildError(message) {
  isShowingError = true;
  dispatchEvent(new CustomEvent("inputframe:build-error", { detail: message }));
}

/**
 * Send `edits` to the running game if it watches every edited file. Return whether it does.
 * @param {[path: string, base64: string | null][]} edits
 */
function applyEdits(edits) {
  const { error, getWatchedFiles, onFileChanged } = window.inputframe;
  const watchedPaths = (!error && getWatchedFiles?.()) || [];
  if (
    !edits.length ||
    edits.some(([path, data]) => data === null || !watchedPaths.includes(path))
  ) {
    return false;
  }
  try {
    for (const [path, data] of edits) {
      onFileChanged?.(
        path,
        Uint8Array.from(atob(data ?? ""), (byte) => byte.charCodeAt(0)),
      );
    }
  } catch (reloadError) {
    showBuildError(String(reloadError));
    sendToTerminal(String(reloadError));
  }
  return true;
}

/** @param {MessageEvent<string>} event */
function onStatus({ data }) {
  /** @type {{ build: string, error: string | null, edits: Record<string, string | null> }} */
  const status = JSON.parse(data);
  const edits = Object.entries(status.edits);
  if (status.error) showBuildError(status.error);
  else if (isShowingError) location.reload();
  else if (applyEdits(edits)) buildId = status.build;
  else if (edits.length || status.build !== buildId) location.reload();
}

/**
 * Open the WebSocket, and reconnect when it closes. The server sends its build id on connection.
 * @returns {Promise<WebSocket>}
 */
function openSocket() {
  const socket = new WebSocket(`ws://${location.host}/live`);
  socket.addEventListener("message", onStatus);
  return new Promise((resolve) => {
    socket.addEventListener("open", () => resolve(socket));
    socket.addEventListener("close", () => {
      connection = waitForServer().then(openSocket);
      resolve(connection);
    });
  });
}

/** Polls with HTTP, since browsers delay each WebSocket that follows a failed one. */
async function waitForServer() {
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_INTERVAL_MS));
  } while (!(await fetch("/", { method: "HEAD" }).catch(() => null))?.ok);
}

addEventListener("inputframe:error", ({ detail }) => sendToTerminal(detail));

// Pyodide writes Python's stderr here, including the library's warnings about invalid edits.
const originalWarn = console.warn;
console.warn = (...parts) => {
  originalWarn(...parts);
  sendToTerminal(parts.join(" "));
};
