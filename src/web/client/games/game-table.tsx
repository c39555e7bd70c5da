import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GameLine, GamePage } from "../../game-views.js";
import { amendQuery, linkTo } from "../browser.js";
import type { Filter } from "./filter.js";

/** Returns the CSS class that shows whether the result is good or bad for the chosen player. */
function toneOf({ white, black, result }: GameLine, player: string | undefined): string {
  const [winner, loser] = result === "2-0" ? [white, black] : [black, white];
  if (winner === loser || (result !== "2-0" && result !== "0-2")) return "";
  if (player === winner) return "good";
  return player === loser ? "bad" : "";
}

interface GameTableProps {
  readonly page: Pick<GamePage, "games" | "onePairing">;
  readonly filter: Filter;
  /** The game that the user has just viewed. `2.15` means game 15 of pairing 2. */
  readonly at: string | null;
}

export function GameTable({ page: { games, onePairing }, filter, at }: GameTableProps): VNode {
  const table = useRef<HTMLTableElement>(null);
  useEffect(() => {
    const row = table.current?.querySelector("[aria-current]");
    const { top = 0, bottom = 0 } = row?.getBoundingClientRect() ?? {};
    if (scrollY === 0 && (top < 0 || bottom > innerHeight))
      row?.scrollIntoView({ block: "center" });
  }, []);

  const hasRounds = games.some(({ round }) => round !== null);
  const rowOf = (game: GameLine): VNode => {
    const { run, pairing, number, white, black, result, plies, ending, forfeiter } = game;
    const place = `${pairing}.${number}`;
    const how =
      forfeiter === null ? ending : <span class="bad">{`${game[forfeiter]}: ${ending}`}</span>;
    return (
      <tr key={place} aria-current={place === at ? "true" : undefined}>
        {hasRounds && <td class="right wide">{game.round}</td>}
        {!onePairing && <td class="right muted wide">{pairing}</td>}
        <td class="right muted">{number}</td>
        <td class="players">
          <a
            href={linkTo(["games", run, pairing, number], filter)}
            onClick={() => amendQuery({ run, at: place })}
          >
            <span class={result === "2-0" ? "winner" : ""}>{white}</span> –{" "}
            <span class={result === "0-2" ? "winner" : ""}>{black}</span>
          </a>
          <small class="narrow">
            {game.round === null ? !onePairing && `Pairing ${pairing}, ` : `Round ${game.round}, `}
            {how}
          </small>
        </td>
        <td class={`points ${toneOf(game, filter.engine)}`}>{result}</td>
        <td class="right">{Math.ceil(plies / 2)}</td>
        <td class="wide">{how}</td>
      </tr>
    );
  };
  return (
    <table class="games" ref={table}>
      <thead>
        <tr>
          {hasRounds && <th class="right wide">Round</th>}
          {!onePairing && <th class="right wide">Pairing</th>}
          <th class="right">Game</th>
          <th>White – Black</th>
          <th>Result</th>
          <th class="right">Moves</th>
          <th class="wide">Ended by</th>
        </tr>
      </thead>
      <tbody>{games.map(rowOf)}</tbody>
    </table>
  );
}
