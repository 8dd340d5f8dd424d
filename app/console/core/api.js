// Calls the service. Keys and tokens travel only in the Authorization header.

import { language, t } from "./language.js";

const RETRY_AFTER_MS = [300, 1000, 3000];

/** An RFC 9457 problem from the service. With no answer at all, its `status` is 0. */
export class Problem extends Error {
  constructor({ status, code, detail, errors }) {
    super(detail);
    Object.assign(this, { status, code, errors: errors ?? [] });
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/** The options are `key` (a key or a seat's token), `query` and `signal`. */
export async function get(path, options) {
  return readJson(await send("GET", path, options), options);
}

/** The body is JSON, or a Blob to send as it is. */
export async function post(path, body, options) {
  return readJson(await send("POST", path, { ...options, body }), options);
}

/** A POST that changes something. Every try has the same Idempotency-Key, so it happens once. */
export async function store(path, body, options) {
  const headers = { "Idempotency-Key": randomHex() };
  for (let tries = 0; ; tries++) {
    try {
      return await post(path, body, { ...options, headers });
    } catch (error) {
      if (!error.isPassing || error.status === 429 || tries === RETRY_AFTER_MS.length) throw error;
      await pause(RETRY_AFTER_MS[tries]);
    }
  }
}

export async function send(method, path, { key, query, body, headers, signal } = {}) {
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(urlOf(path, query), {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      "Accept-Language": language(),
      ...(isJson && { "Content-Type": "application/json" }),
      ...(key && { Authorization: `Bearer ${key}` }),
      ...headers,
    },
  }).catch(lostUnless(signal));
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  throw problem?.detail ? new Problem(problem) : unanswered(response.status);
}

/** Relative to the page, so that the service may be mounted under a prefix. */
export function urlOf(path, query = {}) {
  const url = new URL(`.${path}`, location.href);
  url.search = queryString(query);
  return url.href;
}

export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return new URLSearchParams(given).toString();
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

function readJson(response, options) {
  return response.json().catch(lostUnless(options?.signal));
}

/** A request that the page itself ended is no fault of the connection. */
function lostUnless(signal) {
  return (error) => {
    throw signal?.aborted ? error : unanswered(0);
  };
}

function unanswered(status) {
  const detail = t(
    "The service did not answer. Check your connection, and try again.",
    "服务没有响应。请检查网络后重试。",
  );
  return new Problem({ status, code: "no_answer", detail });
}
