// Unpacks the build's zlib-compressed tar files in JavaScript, in parallel with Pyodide's start-up.

const BLOCK_BYTES = 512;
const EXTENDED_HEADER_TYPE = "x".charCodeAt(0);
const decoder = new TextDecoder();

/**
 * Return the contents of the zlib stream that `parts` form.
 * @param {Uint8Array<ArrayBuffer>[]} parts
 */
export async function decompressParts(parts) {
  const compressed = new ReadableStream({
    start(controller) {
      for (const part of parts) controller.enqueue(part);
      controller.close();
    },
  });
  const decompressed = compressed.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(decompressed).arrayBuffer());
}

/**
 * Return the files of the archive that `parts` form, by absolute path.
 * @param {Uint8Array<ArrayBuffer>[]} parts
 */
export async function readArchive(parts) {
  const tar = await decompressParts(parts);
  /** @param {number} start @param {number} length */
  const readField = (start, length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0")[0];

  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  let longName;
  for (let headerOffset = 0; tar[headerOffset];) {
    const size = parseInt(readField(headerOffset + 124, 12), 8);
    const start = headerOffset + BLOCK_BYTES;
    if (tar[headerOffset + 156] === EXTENDED_HEADER_TYPE) {
      // A pax header holds the next file's name if it is long or not ASCII.
      longName = /^\d+ path=(.*)$/m.exec(readField(start, size))?.[1];
    } else {
      const name = longName ?? readField(headerOffset, 100);
      files.set(name.replace(/^\/?/, "/"), tar.subarray(start, start + size));
      longName = undefined;
    }
    headerOffset = start + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
  }
  return files;
}

/**
 * Write `files` to Pyodide's file system, without copying their bytes.
 * @param {any} fileSystem
 * @param {Map<string, Uint8Array>} files
 */
export function writeFiles(fileSystem, files) {
  const directories = new Set(
    [...files.keys()].map((path) => path.slice(0, path.lastIndexOf("/"))),
  );
  for (const directory of directories) fileSystem.mkdirTree(directory);
  for (const [path, bytes] of files) fileSystem.writeFile(path, bytes, { canOwn: true });
}
