// The routes for playing on the board. They are stateless: each request contains its whole game.

import { Hono } from "hono";
import { DEFAULT_ENGINE } from "../analysis/searcher.js";
import { findProblem } from "../analysis/problems/collection.js";
import type { Problem } from "../analysis/problems/problem.js";
import type { BrokenEngine } from "../engines/definitions/broken.js";
import { localDay } from "../input/days.js";
import { listOf, oneOf, table, text, wholeNumber } from "../input/values.js";
import { makeSetUp } from "../notation/fen.js";
import { makeLineText } from "../notation/move-text.js";
import { makeResult, resultOf, variantTags, type Tag } from "../notation/pdn-tags.js";
import { makePdn } from "../notation/pdn-writer.js";
import { COLOURS, opposite, type Colour } from "../rules/colour.js";
import { VARIANTS } from "../rules/variant.js";
import { boardView, gameOf, type GameSpec } from "./board-view.js";
import { LEVELS, ratingTexts } from "./play-levels.js";
import { PRIVATE_ERROR, publicFields } from "./public/fields.js";
import { bodyOf, isStranger, orNotFound } from "./requests.js";
import type { SearchService } from "./search-service.js";

export interface PlayChoices {
  readonly engines: readonly {
    readonly name: string;
    readonly about: string;
    /** The rating of each level in International draughts, as a text, if it has been measured. */
    readonly ratings: readonly (string | null)[];
  }[];
  readonly broken: readonly BrokenEngine[];
  readonly levels: number;
  readonly variants: typeof VARIANTS;
}

const MAX_PLIES = 2000;

const MOVES = listOf(text).refine(
  (moves) => moves.length <= MAX_PLIES,
  `a game is limited to ${MAX_PLIES} plies`,
);

/** The schema of a game in a request. */
const GAME = table({
  variant: oneOf("variant", VARIANTS).default("international"),
  fen: text.nullable().default(null),
  moves: MOVES.default([]),
});

const SEARCH = table({
  game: GAME,
  engine: text.default(DEFAULT_ENGINE),
  level: wholeNumber(1, LEVELS.length).default(LEVELS.length),
});
const SAVING = table({
  game: GAME,
  white: text,
  black: text,
  resigned: oneOf("colour", COLOURS).optional(),
});
const ATTEMPT = table({ moves: MOVES, move: text.optional() });

function pdnOf(spec: GameSpec, white: string, black: string, resigned: Colour | undefined): string {
  const game = gameOf(spec);
  const { start, moves } = game;
  const winner = resigned === undefined ? game.outcome()?.winner : opposite(resigned);
  const fen = makeSetUp(start);
  const tags: Tag[] = [
    ["Event", "damarena game"],
    ["Date", localDay(new Date()).replaceAll("-", ".")],
    ["White", white],
    ["Black", black],
    ["Result", makeResult(winner === undefined ? "*" : resultOf(winner), spec.variant)],
    ...variantTags(spec.variant),
    ...(fen === null ? [] : [["FEN", fen] as const]),
    ["PlyCount", String(moves.length)],
  ];
  return makePdn({
    tags,
    firstToMove: start.turn,
    moves: makeLineText(start, moves).join(" "),
    notes: [],
  });
}

export function playRoutes(searches: SearchService, problems: readonly Problem[]): Hono {
  const choices: PlayChoices = {
    engines: [...searches.engines].map(([name, { file }]) => ({
      name,
      about: file.about ?? "",
      ratings: ratingTexts(name),
    })),
    broken: searches.broken,
    levels: LEVELS.length,
    variants: VARIANTS,
  };
  const publicChoices = publicFields<PlayChoices>({
    engines: (engines) => engines.map(({ name, about, ratings }) => ({ name, about, ratings })),
    broken: (broken) => broken.map(({ name }) => ({ name, reason: PRIVATE_ERROR })),
    levels: true,
    variants: true,
  })(choices);
  const app = new Hono();
  app
    .get("/menu", (context) => context.json(isStranger(context) ? publicChoices : choices))
    .post("/board", async (context) => context.json(boardView(gameOf(await bodyOf(context, GAME)))))
    .post("/search", async (context) => {
      const { game, engine, level } = await bodyOf(context, SEARCH);
      return context.json(await searches.search(engine, level, game));
    })
    .post("/pdn", async (context) => {
      const { game, white, black, resigned } = await bodyOf(context, SAVING);
      return context.json({ pdn: pdnOf(game, white, black, resigned) });
    })
    .get("/tables", (context) => context.json(searches.tableBuild))
    .get("/problems", (context) => context.json({ problems }))
    .post("/problems/:id", async (context) => {
      const problem = orNotFound(() => findProblem(problems, context.req.param("id")));
      const { moves, move } = await bodyOf(context, ATTEMPT);
      return context.json(await searches.judgeOrHint(problem, moves, move));
    });
  return app;
}
