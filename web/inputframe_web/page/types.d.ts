/** The JSON configuration that the build embeds in the page. */
export interface Manifest {
  gameId: string;
  /** A digest of what the game publishes, as 12 hexadecimal digits. */
  buildId: string;
  /** The current storage id, then the ids that earlier builds may have used. */
  storageIds: string[];
  /** The game's directory in Pyodide's file system, with no trailing slash. */
  gameRoot: string;
  /** The game's configured public URL, or "". */
  url: string;
  share: ShareConfig;
  /** Where reports are posted, and whom a player sends the file to. Either may be "". */
  report: { url: string; contact: string };
  languages: LanguageConfig;
  lockFile: object;
  /** The directories of the unpacked modules in Pyodide's file system, as in PYTHONPATH. */
  pythonPath: string;
  /** The paths of the native modules that are too large to be compiled synchronously. */
  preloadedLibraries: string[];
  /** Null unless the site has pygame-ce. */
  pygame: { opensWindow: boolean; hasAwait: boolean } | null;
  scripts: Record<"shell" | "loader" | "share" | "pyodide" | "emscripten", ScriptFile> & {
    pygame?: ScriptFile;
  };
  /** Only its compressed form is published. */
  wasm: Required<SiteFile>;
  /** What a snapshot of Python's memory depends on. An archive is a list of its parts. */
  runtime: { archives: SiteFile[][]; modules: string[]; digest: string };
  gameArchives: SiteFile[][];
  /** A compressed `DeferredIndex`. */
  deferredIndex: SiteFile;
  hasDeferredAssets: boolean;
  /** The JSON that launcher/inputframe_launcher.py reads. */
  launchSettings: string;
  serviceWorkerUrl: string;
  /** The URLs that an installation to a home screen needs. */
  app: { manifestUrl: string; iconUrl: string };
  icons: SiteFile[];
  /** A digest of the whole page, and so of every file that the page names. */
  siteDigest: string;
  /** The whole standard library, which is downloaded only on demand. */
  stockLibrary: SiteFile;
}

/** The library's constants for links and replays. */
export interface ShareConfig {
  /** The URL of the dialog's module, which is loaded on demand. */
  module: string;
  /** A replay file's signature. */
  magic: string;
  /** A replay file's extension. */
  suffix: string;
  maxFileBytes: number;
  /** The maximum length of a replay link that the dialog offers. */
  maxShortLinkLength: number;
  /** A report's `format` and `version`, and the end of its file name. */
  reportFormat: string;
  reportVersion: number;
  reportSuffix: string;
  maxReportBytes: number;
}

/** See schemas/report.schema.json in the library. */
export interface Report {
  format: string;
  version: number;
  id: string;
  run: string;
  game: string;
  build: string;
  created: string;
  url: string;
  name: string;
  comment: string;
  traceback: string | null;
  browser: { user_agent: string; language: string; viewport: number[]; pixel_ratio: number };
  pads: string[];
  seconds: number;
  frame_times: ReturnType<Bridge["getFrameTimes"]>;
  events: ReturnType<Bridge["getEvents"]>;
  replay: string | null;
  screenshot: string | null;
}

/** A report, and what its dialog shows with it. */
export interface ReportDraft {
  report: Report;
  /** The typed and saved text in the report's replay. */
  personalText: string;
  /** Why a part of the report is missing, or "". */
  warning: string;
}

export interface LanguageConfig {
  /** The English text that the page needs before any download. */
  shellMessages: string[];
  /** By language. `shellTranslations` is in the order of `shellMessages`, with "" for none. */
  catalogs: Record<string, { file: SiteFile; shellTranslations: string[] }>;
}

export interface SiteFile {
  url: string;
  size: number;
  /** Adler-32. */
  checksum: number;
  /** The same contents as a zlib stream. */
  compressed?: SiteFile;
}

/** A chunk's index, the piece's range in that chunk, and the piece's size once decompressed. */
export type Piece = [chunkIndex: number, start: number, end: number, size: number];

/** See site/deferred_files.py. */
export interface DeferredIndex {
  /** Those of the game's assets, then the others. */
  chunks: SiteFile[];
  assetChunkCount: number;
  /** By absolute path in Pyodide's file system. */
  files: Record<string, Piece[]>;
  /** The CRC-32 of each of `files`, in order. */
  checksums: number[];
}

export interface ScriptFile extends SiteFile {
  integrity: string;
}

export type Bridge = ReturnType<typeof import("../bridge/index.js").createBridge>;

/** The interface that shell.js passes to loader.js. */
export interface Shell {
  manifest: Manifest;
  /** Resolves once Pyodide's scripts have run. */
  pyodideModule: Promise<{
    loadPyodide(options: object): Promise<any>;
    createPyodideModule(settings: object): Promise<unknown>;
  }>;
  pygameModule: Promise<typeof import("./pygame/index.js")> | undefined;
  wasmModule: Promise<WebAssembly.Module>;
  /** The parts of each archive. The loader empties these lists, so that they can be collected. */
  runtimeArchives: Promise<Uint8Array<ArrayBuffer>[]>[];
  gameArchives: Promise<Uint8Array<ArrayBuffer>[]>[];
  deferredIndex: Promise<Uint8Array<ArrayBuffer>>;
  /** Resolves once the network is free for the game's assets. */
  startupDownloads: Promise<void>;
  cache: import("./offline/site-cache.js").SiteCache;
  /** Whether `inputframe play` serves the page. */
  isDevelopment: boolean;
  resolveOfflineReady(isStored: boolean): void;
  assetNotice: import("./asset-notice.js").AssetNotice;
  createDownloader(
    onProgress?: (file: SiteFile, byteCount: number) => void,
    onStallChange?: (isStalled: boolean) => void,
  ): import("./downloads.js").Downloader;
  /** The `inputframe_languages` module, once the catalog of the page's language has loaded. */
  languageApi: Promise<object>;
  /** Blocks. Throws a `LoadError`. */
  downloadStockLibrary(): Uint8Array;
  canvas: HTMLCanvasElement;
  /** The bridge's options for links. */
  linkOptions: Promise<{ url: string; fragment: string; onShare(): void }>;
  /** Expose the API of `bridge` on `window.inputframe`. */
  attachBridge(bridge: Bridge): void;
  /** Stop the game, and report a loading failure instead of a crash. */
  showLoadError(error: unknown): void;
  showWasmError(error: unknown): void;
  showGame(): void;
  showCrash(traceback: string): void;
  showEnd(): void;
  showUnsupported(): void;
}

declare global {
  interface Window {
    inputframe: Partial<Bridge> & {
      /** Resolves once the first frame is drawn, and rejects if start-up fails. */
      ready: Promise<void>;
      /** Resolves after the first frame, to whether this whole build now plays offline. */
      offlineReady: Promise<boolean>;
      /** The fatal error's message in English, or null if there is none. */
      error: string | null;
      /** The traceback, if that error is a crash of the game. */
      traceback?: string;
      /** The page's text in the player's language, by its English message. */
      translations?: Map<string, string>;
    };
  }

  interface WindowEventMap {
    /** The page has displayed a fatal error. */
    "inputframe:error": CustomEvent<string>;
    /** The development server could not build the latest edit. */
    "inputframe:build-error": CustomEvent<string>;
  }
}
