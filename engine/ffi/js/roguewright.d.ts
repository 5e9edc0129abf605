import type { ErrorCode, Request, Response } from "./protocol.js";

export type * from "./protocol.js";

export type Method = Request["method"];
export type Fields<M extends Method> = Omit<Extract<Request, { method: M }>, "method">;
export type Result<M extends Method> = Extract<Response, { method: M }>["result"];

export class RoguewrightError extends Error {
  readonly code: ErrorCode;
}

/** One game, and at most one run of it. */
export class Host {
  /** `wasm` is the content of `roguewright_ffi.wasm`. */
  static create(wasm: BufferSource | WebAssembly.Module): Promise<Host>;
  private constructor();
  /** The response to a request. A fault is a response too. */
  send(request: Request): Response;
  /** The result of a method. It throws a `RoguewrightError` on a fault. */
  call<M extends Method>(method: M, ...fields: {} extends Fields<M> ? [Fields<M>?] : [Fields<M>]): Result<M>;
}
