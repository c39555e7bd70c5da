// The header above the board: the players, the result, and links to other games.

import type { VNode } from "preact";
import { COLOUR_NAMES } from "../../../rules/colour.js";
import { whole } from "../../../results/wording/numbers.js";
import type { GameKey } from "../../../store/games.js";
import type { ListPlace } from "../../game-views.js";
import type { GameView } from "../../replay/game-view.js";
import { currentRoute, linkTo, useKeys } from "../browser.js";
import type { Filter } from "../games/filter.js";
import { EVENT } from "../site.js";
import { Unbroken } from "../unbroken.js";
import { moveNumber } from "./cursor.js";
import { endingOf } from "./wording.js";

function Forfeit({ game }: { game: GameView }): VNode | null {
  if (game.forfeit === null) return null;
  const { loser, reason, cause, stderrTail } = game.forfeit;
  return (
    <div class="forfeit">
      <strong>
        {game[loser]} ({COLOUR_NAMES[loser]}) lost by {reason} at move{" "}
        {moveNumber(game, game.plies + 1)}
      </strong>
      <Unbroken text={cause === "" ? "." : `: ${cause}.`} />
      {stderrTail !== "" && (
        <details>
          <summary>Its standard error</summary>
          <pre>{stderrTail}</pre>
        </details>
      )}
    </div>
  );
}

interface HeadingProps {
  readonly game: GameView;
  readonly filter: Filter;
  /** The game's position in the filtered list, once the server has returned it. */
  readonly place: ListPlace | undefined;
}

export function Heading({ game, filter, place }: HeadingProps): VNode {
  const { run, pairing, round, number, white, black, result, partner, onePairing } = game;
  const { previous = null, next = null, after, index = null, count = 0 } = place ?? {};
  // Another game is shown in the same way as this one: from the same side, and with the same graph.
  const addressOf = (key: GameKey): string => {
    const { query } = currentRoute();
    const display = { flipped: query.get("flipped"), graph: query.get("graph") };
    return linkTo(["games", run, key.pairing, key.number], { ...filter, ...display });
  };
  const open = (key: GameKey | null) => () => key !== null && location.assign(addressOf(key));
  useKeys({ p: open(previous), n: open(next), o: open(partner) });
  const link = (key: GameKey | null, name: string, shortcut: string, face: string): VNode => (
    <a
      class="button"
      href={key === null ? undefined : addressOf(key)}
      aria-label={name}
      title={`${name} (${shortcut})`}
    >
      <span class="wide">{name}</span>
      <span class="narrow">{face}</span>
    </a>
  );
  const ending = endingOf(game);
  const filtered = Object.keys(filter).length > 0;
  return (
    <header>
      <div>
        <h1>
          <span class="clipped">
            {white} – {black}
          </span>{" "}
          <span class="result">{result}</span>
        </h1>
        <p class="muted clipped">
          <a href={linkTo(["games"], { run, ...filter, after, at: `${pairing}.${number}` })}>
            {filtered && index !== null ? `List: ${whole(index + 1)} of ${whole(count)}` : "List"}
          </a>
          {" · "}
          <a href={linkTo(["runs", run])}>{EVENT === undefined ? `Run ${run}` : "Results"}</a>
          {round === null ? !onePairing && `, pairing ${pairing}` : `, round ${round}`}, game{" "}
          {number}
          {ending === "" || game.forfeit !== null ? "" : `, ended by ${ending}`}
        </p>
      </div>
      <div class="others">
        {link(previous, "Previous game", "P", "‹")}
        {partner !== null && link(partner, "Other of the pair", "O", "⇄")}
        {link(next, "Next game", "N", "›")}
      </div>
      <Forfeit game={game} />
    </header>
  );
}
