/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What mote-site puts before offline.js. */
declare const manifest: { version: string; files: string[] };
