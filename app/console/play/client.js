// All that a client needs in order to hold a seat. It draws nothing, and knows no rules.

import { get, pause, randomHex, store } from "../core/api.js";

const RECONNECT_MS = 2000;

export class Seat {
  /** `signal` ends every request, when the player leaves. */
  constructor(gameId, token, signal) {
    this.path = `/v1/games/${gameId}`;
    this.options = { key: token, signal };
  }

  view() {
    return get(this.path, this.options);
  }

  /** Every event so far, each with a sentence and the table after it, as this seat saw them. */
  async frames(query) {
    return (await this.#get("replay", query)).frames;
  }

  /**
   * Sends one of `view.legal_actions`. With `turn`, a late action is refused, and not taken for an
   * answer to the next decision. `store` adds an Idempotency-Key, and so can safely try again.
   */
  act(view, action) {
    return store(`${this.path}/actions`, { turn: view.turn, action }, this.options);
  }

  async hint() {
    return (await get(`${this.path}/hint`, this.options)).action;
  }

  /** Adds this player's own randomness to the shuffle, so that the server cannot pick the deal. */
  sendSeed(view) {
    return this.act(view, { type: "seed", seed: randomHex() });
  }

  /**
   * Follows the game from `view` to its end.
   *
   * Bots move faster than anyone can watch, so each event is first given to `onFrame`, with the
   * table as it then stood. That may take its time. `onView` then gets the present.
   * `waitSeconds()` says how long the service may hold a request while nothing happens.
   */
  async follow(view, { onFrame, onView, onOffline, waitSeconds }) {
    let after = view.seq;
    let wait = waitSeconds();
    onView(view);
    while (["seeding", "playing"].includes(view.status)) {
      try {
        const news = await this.#get("events", { after, wait });
        for (const { seq } of news.events) {
          const [frame] = await this.frames({ seq });
          await onFrame(frame, seq === news.view.seq);
          after = seq;
        }
        view = news.view;
        onView(view);
        wait = waitSeconds();
      } catch (error) {
        if (!error.isPassing) throw error;
        onOffline();
        await pause(RECONNECT_MS);
        wait = 0;
      }
    }
  }

  #get(tail, query) {
    return get(`${this.path}/${tail}`, { ...this.options, query });
  }
}
