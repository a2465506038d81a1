// What the site's build puts in front of the two worker scripts.

/** wasm-bindgen's glue: call it to start the core. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  respond(request: string): string;
};

/** The files of one build: those cached on the first visit, and those cached when first used. */
declare const BUILD: { version: string; atOnce: string[]; onDemand: string[] };
