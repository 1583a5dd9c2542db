/**
 * Return the standard Base64 of `blob`.
 * @param {Blob} blob
 */
export async function encodeBase64(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
  });
  return String(reader.result).split(",")[1] ?? "";
}
