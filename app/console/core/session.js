// Who is using the console: a key, if they have signed in, and the seats that they have taken.

import { get, Problem } from "./api.js";
import { t } from "./language.js";

const KEY = "caipan.key";
const SEATS = "caipan.seats";
const MOST_SEATS_KEPT = 50;

/** `me` is the answer of `GET /v1/me`. */
export const session = { key: sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY), me: null };

export async function identify({ afresh = false } = {}) {
  if (session.me && !afresh) return;
  try {
    session.me = await get("/v1/me", { key: session.key });
  } catch (error) {
    if (error.status !== 401 || !session.key) throw error;
    signOut();
    await identify();
  }
}

/** Unless it is to be remembered, the key is forgotten when the tab closes. */
export async function signIn(key, { remember }) {
  const me = /^[ -~]+$/.test(key) ? await get("/v1/me", { key }) : null;
  if (!["server", "auditor"].includes(me?.role)) {
    const detail = t("This is not a server key or an auditor key.", "这不是服务端密钥或审计密钥。");
    throw new Problem({ status: 401, code: "not_a_key", detail });
  }
  signOut();
  (remember ? localStorage : sessionStorage).setItem(KEY, key);
  Object.assign(session, { key, me });
}

export function signOut() {
  localStorage.removeItem(KEY);
  sessionStorage.removeItem(KEY);
  Object.assign(session, { key: null, me: null });
}

/** Newest first. Each is `{id, seat, token, game, time, invitations?, receipt?, over?}`. */
export const mySeats = () => JSON.parse(localStorage.getItem(SEATS) ?? "[]");

export function mySeat(id, seat) {
  return mySeats().find((each) => each.id === id && (seat === undefined || each.seat === seat));
}

/** Adds a seat, or changes the given fields of one that is kept already. */
export function keepSeat(fields) {
  const seats = mySeats();
  const kept = seats.find((each) => each.id === fields.id && each.seat === fields.seat);
  if (kept) Object.assign(kept, fields);
  else seats.unshift({ time: Date.now(), ...fields });
  localStorage.setItem(SEATS, JSON.stringify(seats.slice(0, MOST_SEATS_KEPT)));
}

/** What opens a game: the key, or else the token of a seat at it. */
export const credentialFor = (id) => session.key ?? mySeat(id)?.token;
