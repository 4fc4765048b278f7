// Modules that tools/scripts/bundle-web.mjs supplies.

/** The JavaScript that Emscripten generates. */
declare module "built:glue" {
  export type Glue = { HEAPU8: Uint8Array } & Record<`_${string}`, (...args: number[]) => number>;

  export default function createGlue(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object;
    onEmit(name: string, bytes: Uint8Array): boolean;
    onProgress(stage: string, done: number, total: number): boolean;
    sha256At(address: number, size: number): Uint8Array | undefined;
  }): Promise<Glue>;
}

declare module "built:example" {
  const file: { name: string; text: string };
  export default file;
}

declare module "built:element-style" {
  const css: string;
  export default css;
}

/** inquest.wasm, gzipped, in base64. */
declare module "built:packed-binary" {
  const packed: string;
  export default packed;
}

declare module "built:worker-source" {
  const source: string;
  export default source;
}
