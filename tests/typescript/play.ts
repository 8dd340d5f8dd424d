// Plays through a client generated from openapi.yaml, with no cast and no `any`.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

declare const process: { env: Record<string, string | undefined> };

function clientFor(credential: string | null | undefined) {
  const headers = { Authorization: `Bearer ${credential}` };
  return createClient<paths>({ baseUrl: process.env.CAIPAN_URL, headers });
}

function answer<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

// It compiles only if `game` tells the states apart.
function piecesOf(state: Schemas["State"]): number {
  switch (state.game) {
    case "doudizhu":
    case "mahjong":
      return state.hand?.length ?? 0;
    case "wuzifei":
      return state.board.white.length;
  }
}

const server = clientFor(process.env.CAIPAN_API_KEY);

async function play(body: Schemas["NewGameRequest"]) {
  let view = answer(await server.POST("/v1/games", { body }));
  const seats = view.seats.map((seat) => clientFor(seat.token));
  const params = { path: { id: view.id } };
  let pieces: number | undefined;
  while (view.status === "playing") {
    for (const seat of seats.filter((_, number) => view.to_act.includes(number))) {
      const own = answer(await seat.GET("/v1/games/{id}", { params }));
      pieces ??= piecesOf(own.state);
      const action = own.legal_actions.find((each) => each.type !== "pass") ?? { type: "pass" };
      const move = { action, turn: own.turn };
      answer(await seat.POST("/v1/games/{id}/actions", { params, body: move }));
    }
    view = answer(await server.GET("/v1/games/{id}", { params }));
  }
  const { events } = answer(await server.GET("/v1/games/{id}/events", { params }));
  const scores = events.flatMap((event) => (event.type === "end" ? event.result.scores : []));
  const record = answer(await server.GET("/v1/games/{id}/record", { params }));
  const { audits } = answer(await server.POST("/v1/audits", { body: record }));
  return { id: view.id, pieces, scores, verdict: audits[0]?.verdict };
}

export function refusedByTheCompiler() {
  // @ts-expect-error: a bid needs its value.
  const bid: Schemas["ActionInput"] = { type: "bid" };
  // @ts-expect-error: there is no such game.
  const game: Schemas["NewGameRequest"] = { game: "chess" };
  return [bid, game];
}

const question = { play: "33344455", previous: ["3"] };
const verdict = answer(await server.POST("/v1/doudizhu/validate", { body: question }));
const games = [
  await play({ game: "doudizhu", seed: "typescript" }),
  await play({ game: "mahjong", rules: "sichuan", seed: "typescript" }),
  await play({ game: "wuzifei", options: { max_plies: 20 } }),
];
console.log(JSON.stringify({ reason: verdict.reason?.code, games }));
