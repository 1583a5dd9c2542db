/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function downloadFile(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file chooser needs user activation, which a gamepad press does not grant in most browsers. */
export function canChooseFile() {
  return navigator.userActivation?.isActive ?? true;
}

/**
 * Open a file chooser. Return the file's first `maxBytes` bytes, or undefined on cancellation.
 * @param {string} accept
 * @param {number} maxBytes
 */
export async function chooseFile(accept, maxBytes) {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = accept;
  input.hidden = true;
  document.body.append(input); // iOS may not fire `change` on a detached input.
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  input.remove();
  return input.files?.[0]?.slice(0, maxBytes).arrayBuffer();
}
