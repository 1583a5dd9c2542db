// Handles large downloads without garbage, which a browser collects only after 100 MB or so.
// Chromium never frees a buffer early once a web API has seen it, so those see only reused ones.

const SCRATCH_BYTES = 256 * 1024;
/** @type {Uint8Array<ArrayBuffer>[]} */
const scratchBuffers = [];
/** @type {Set<ReadableStream>} */
const activeStreams = new Set();
const takeScratchBuffer = () => scratchBuffers.pop() ?? new Uint8Array(SCRATCH_BYTES);

/**
 * Pass each piece of `stream` to `onBytes`, which must not keep it.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {(bytes: Uint8Array) => void} onBytes
 */
export async function readStream(stream, onBytes) {
  // Chromium collects the stream of a cached response even while a read is pending.
  activeStreams.add(stream);
  await readPieces(stream, onBytes).finally(() => activeStreams.delete(stream));
}

/** @type {typeof readStream} */
async function readPieces(stream, onBytes) {
  let reader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    const defaultReader = stream.getReader(); // Safari's responses are not byte streams.
    for (let bytes; (bytes = (await defaultReader.read()).value);) onBytes(bytes);
    return;
  }
  let scratch = takeScratchBuffer();
  for (;;) {
    const { value, done } = await reader.read(scratch);
    if (!value) return;
    scratch = new Uint8Array(value.buffer); // A read transfers the buffer.
    if (done) return void scratchBuffers.push(scratch);
    onBytes(value);
  }
}

/** Return a copy of `bytes`. @param {Uint8Array} bytes */
export function createBlob(bytes) {
  const scratch = takeScratchBuffer();
  const parts = [];
  for (let start = 0; start < bytes.length; start += SCRATCH_BYTES) {
    const part = bytes.subarray(start, start + SCRATCH_BYTES);
    scratch.set(part);
    parts.push(new Blob([scratch.subarray(0, part.length)]));
  }
  scratchBuffers.push(scratch);
  return new Blob(parts);
}

/** Release the memory of `bytes`, which becomes empty. @param {Uint8Array | undefined} bytes */
export function freeBytes(bytes) {
  if (bytes?.length) /** @type {any} */ (bytes.buffer).transfer?.(0); // Throws if already freed.
}
