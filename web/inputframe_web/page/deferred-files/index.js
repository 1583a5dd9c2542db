// Adds the files of site/deferred_files.py to Emscripten's file system, without their contents.
// A file is decompressed when it is opened. If it is opened only once, closing it frees it again.
/** @import { DeferredIndex, Piece, Shell } from "../types.js" */
/** @import { ChunkStore } from "./chunk-store.js" */
import { freeBytes } from "../buffers.js";

const REGULAR_FILE_MODE = 0o100666;
const ACCESS_MODE_MASK = 3;
const EIO = 29;
const ENOMEM = 48;

export class DeferredFiles {
  /** @type {Map<number, Piece[]>} By inode, for each file whose contents are not in memory. */
  #unloadedFiles = new Map();
  #index;
  #chunks;
  /** @type {any} */
  #module;
  #onError;

  /**
   * @param {DeferredIndex} index
   * @param {ChunkStore} chunks
   * @param {Shell["showLoadError"]} onError called if a file that the game needs cannot be downloaded
   */
  constructor(index, chunks, onError) {
    this.#index = index;
    this.#chunks = chunks;
    this.#onError = onError;
  }

  /** @param {any} emscriptenModule */
  addFiles(emscriptenModule) {
    this.#module = emscriptenModule;
    const { FS } = emscriptenModule;
    let [parentPath, parent] = ["", FS.root];
    for (const [fileIndex, [path, pieces]] of Object.entries(this.#index.files).entries()) {
      const directory = path.slice(0, path.lastIndexOf("/"));
      if (directory !== parentPath) {
        FS.mkdirTree((parentPath = directory));
        parent = FS.lookupPath(directory).node;
      }
      const name = path.slice(directory.length + 1);
      const node = parent.node_ops.mknod(parent, name, REGULAR_FILE_MODE, 0);
      // A module's source is optional, since only tracebacks read it.
      this.#deferContents(node, pieces, name.endsWith(".py"));
      node.publishedChecksum = { size: node.usedBytes, crc: this.#index.checksums[fileIndex] };
    }
  }

  /** Return whether opening the asset `inode` would block. @param {number} inode */
  needsDownload(inode) {
    return this.#listAssetChunks(inode).some((chunk) => !this.#chunks.isLoaded(chunk));
  }

  /**
   * @param {number} inode
   * @param {() => void} onLoaded is not called after a permanent failure, which the page shows
   */
  downloadFile(inode, onLoaded) {
    this.#chunks.loadChunks(this.#listAssetChunks(inode)).then(() => onLoaded(), this.#onError);
  }

  /** @param {number} inode */
  #listAssetChunks(inode) {
    const pieces = this.#unloadedFiles.get(inode) ?? [];
    return pieces.flatMap(([chunkIndex]) => this.#chunks.assetChunks[chunkIndex] ?? []);
  }

  /** @param {any} node @param {Piece[]} pieces @param {boolean} isOptional */
  #deferContents(node, pieces, isOptional) {
    /** @type {Uint8Array | undefined} */
    let contents;
    let [streamCount, isResident, wasOpened] = [0, false, false];
    this.#unloadedFiles.set(node.id, pieces);
    node.usedBytes = pieces.reduce((sum, [, , , size]) => sum + size, 0);
    Object.defineProperty(node, "contents", {
      get: () => {
        contents ??= this.#readPieces(pieces, node.usedBytes, isOptional);
        this.#unloadedFiles.delete(node.id);
        return contents;
      },
      set(value) {
        [contents, isResident] = [value, true];
      },
    });
    // The other operations are inherited, so the observer of saved files still sees them.
    node.stream_ops = {
      __proto__: node.stream_ops,
      // Not in `read`, whose buffer would be detached if decompression grew the heap.
      open(/** @type {any} */ stream) {
        void node.contents;
        isResident ||= wasOpened || Boolean(stream.flags & ACCESS_MODE_MASK);
        wasOpened = true;
        streamCount++;
      },
      dup: () => streamCount++,
      close: () => {
        if (--streamCount || isResident) return;
        freeBytes(contents);
        contents = undefined;
        this.#unloadedFiles.set(node.id, pieces);
      },
    };
  }

  /** @param {Piece[]} pieces @param {number} totalSize @param {boolean} isOptional */
  #readPieces(pieces, totalSize, isOptional) {
    const contents = new Uint8Array(totalSize);
    let offset = 0;
    for (const [chunkIndex, start, end, size] of pieces) {
      const chunk = this.#index.chunks[chunkIndex];
      let bytes;
      try {
        bytes = this.#chunks.readChunk(chunk);
      } catch (error) {
        if (!isOptional) this.#onError(error);
        throw new this.#module.FS.ErrnoError(EIO);
      }
      this.#inflate(bytes.subarray(start, end), contents.subarray(offset, (offset += size)));
      if (pieces.length > 1) this.#chunks.unloadChunk(chunk);
    }
    this.#chunks.trimChunks();
    return contents;
  }

  /**
   * A `DecompressionStream` cannot block, so this calls the zlib that Python is linked with.
   * @param {Uint8Array} input
   * @param {Uint8Array} output has the exact size
   */
  #inflate(input, output) {
    const module = this.#module;
    const sizeAddress = module._malloc(4 + input.length + output.length);
    const [inputAddress, outputAddress] = [sizeAddress + 4, sizeAddress + 4 + input.length];
    if (!sizeAddress) throw new module.FS.ErrnoError(ENOMEM);
    module.HEAPU32[sizeAddress / 4] = output.length;
    module.HEAPU8.set(input, inputAddress);
    const status = module._uncompress(outputAddress, sizeAddress, inputAddress, input.length);
    output.set(module.HEAPU8.subarray(outputAddress, outputAddress + output.length));
    module._free(sizeAddress);
    if (status) throw new module.FS.ErrnoError(ENOMEM); // The input has been verified.
  }
}
