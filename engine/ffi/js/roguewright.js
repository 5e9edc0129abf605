// Roguewright's engine as WebAssembly, for browsers and Node.js. Its types are in roguewright.d.ts.

export class RoguewrightError extends Error {
  constructor({ code, message }) {
    super(message);
    this.name = "RoguewrightError";
    this.code = code;
  }
}

export class Host {
  #exports;
  #host;

  static async create(wasm) {
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    return new Host((await WebAssembly.instantiate(module)).exports);
  }

  constructor(exports) {
    this.#exports = exports;
    this.#host = exports.roguewright_new();
  }

  send(request) {
    const fail = (code, message) => ({ id: request?.id ?? null, error: { code, message } });
    if (!this.#exports) return fail("internal", "The engine has failed. Create another host, and load a save.");
    const { memory, roguewright_buffer, roguewright_call } = this.#exports;
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    try {
      // Addresses come as signed numbers, and a call may move the memory.
      const at = roguewright_buffer(this.#host, bytes.length) >>> 0;
      if (at === 0) return fail("bad_json", "The request is too large.");
      new Uint8Array(memory.buffer).set(bytes, at);
      const start = roguewright_call(this.#host, at) >>> 0;
      const response = new Uint8Array(memory.buffer, start);
      return JSON.parse(new TextDecoder().decode(response.subarray(0, response.indexOf(0))));
    } catch (trap) {
      // WebAssembly cannot unwind, so nothing in this instance can be trusted any more.
      this.#exports = null;
      return fail("internal", `The engine has failed: ${trap}`);
    }
  }

  call(method, fields = {}) {
    const response = this.send({ ...fields, method });
    if (response.error) throw new RoguewrightError(response.error);
    return response.result;
  }
}
