import { request } from "node:http";
import { expect, test } from "vitest";
import { clubSpace, TRANSPOSED } from "../archive/club.js";
import { serveSite } from "../support/site.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

function send(site, path, { body, headers }: Record<string, object> = {}) {
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  const options = {
    agent: false,
    method: text === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", ...headers },
  };
  return new Promise((resolve, reject) => {
    request(`${site}api/${path}`, options, resolve).on("error", reject).end(text);
  }).then(async (response) => {
    const answer = (await response.toArray()).join("");
    return {
      status: response.statusCode,
      ...(answer.startsWith("{") ? JSON.parse(answer) : { text: answer }),
    };
  });
}

test("a bad request gets a 4xx with the reason", async () => {
  const space = workspace();
  const site = await serveSite(space);
  const refusals = [
    ["runs", { headers: { host: "draughts.invalid" } }, 403, "does not answer to the name"],
    ["runs", { headers: { "sec-fetch-site": "cross-site" } }, 403, "other sites"],
    ["runs", { body: {}, headers: { origin: "http://draughts.invalid" } }, 403, "other sites"],
    ["runs", { body: { fen: "x".repeat(2 ** 20) } }, 413, "limited to 1 MB"],
    ["search", { body: { game: {} } }, 404, "nothing at this address"],
    ["runs/1", {}, 404, "no database"],
    ["runs/1/games?result=3-0", {}, 400, "unknown result"],
    ["nothing", {}, 404, "nothing at this address"],
  ];
  const answers = [];
  for (const [path, options] of refusals) answers.push(await send(site, path, options));
  expect(answers).toEqual(
    refusals.map(([, , status, reason]) => ({ status, error: expect.stringContaining(reason) })),
  );
  expect(await space.refusal(`serve --port ${new URL(site).port}`)).toContain("the port is in use");
});

test("pages of a filtered list hold each game once, and the download holds the same", async () => {
  const space = workspace();
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: game.number % 3 === 0 ? 0 : null }),
  );
  await stagedRun(space.db, { kind: "gauntlet", engines: 3, pairs: 45 }, executor);
  const site = await serveSite(space);
  const places = [];
  for (let page = { next: "" }; page.next !== null;) {
    page = await send(site, `runs/1/games?result=1-1${page.next && `&after=${page.next}`}`);
    expect(page).toMatchObject({ count: 120, offset: places.length });
    places.push(...page.games.map(({ pairing, number }) => ({ pairing, number })));
  }
  expect(places).toEqual(
    space.query("SELECT pairing, number FROM games WHERE result = '1-1' ORDER BY 1, 2"),
  );
  expect((await send(site, "runs/1/games.pdn?result=1-1")).text.match(/\[Result/g)).toHaveLength(
    120,
  );
});

test("a list takes every filter, and follows the database", async () => {
  const space = await clubSpace();
  const site = await serveSite(space);
  const list = async (query) => {
    const { games, count } = await send(site, `runs/1/games?${new URLSearchParams(query)}`);
    return [count, games.map(({ number }) => number)];
  };
  expect(await list({ engine: "Anna", outcome: "lost", colour: "black" })).toEqual([1, [1]]);
  expect(await list({ search: "rene", pairing: "0", minPlies: "4" })).toEqual([2, [0, 1]]);
  expect(await list({ fen: TRANSPOSED })).toEqual([3, [0, 1, 2]]);
  const download = await send(site, `runs/1/games.pdn?fen=${TRANSPOSED}&opening=31-26`);
  expect(download.text.match(/\[White .*/g)).toEqual(['[White "René"]']);
  expect(await send(site, "runs/1/games.pdn?fen=W:W51")).toMatchObject({ status: 400 });

  await list({ fen: TRANSPOSED });
  space.query("DELETE FROM games WHERE number = 1");
  expect(await list({ fen: TRANSPOSED })).toEqual([2, [0, 2]]);
});
