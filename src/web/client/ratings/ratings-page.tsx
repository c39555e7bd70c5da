import type { VNode } from "preact";
import { percent, whole } from "../../../results/wording/numbers.js";
import type { RatingRow, RatingsView } from "../../ratings/ratings-view.js";
import { useAnswer } from "../api.js";
import { amendQuery, queryOf, useTitle, type Route } from "../browser.js";
import { useTabReturn } from "../browser/tab-return.js";
import { Field } from "../fields.js";
import { withLabels } from "../labels.js";
import { Button, Card, Progress, Table } from "../parts.js";
import { chanceOf, ChanceTable, chanceText } from "./chances.js";
import { matching } from "./search.js";
import { accept, LABELS, settingsIn, SettingsForm } from "./settings.js";
import { Versions } from "./versions.js";

/** The number of players on a page. The table of probabilities fits this many on a desktop screen. */
const PAGE_PLAYERS = 20;

function byGroup(rows: readonly RatingRow[]): RatingRow[][] {
  const groups = [...new Set(rows.map(({ group }) => group))];
  return groups.map((number) => rows.filter(({ group }) => group === number));
}

interface ListProps {
  readonly heading: readonly string[];
  readonly players: readonly RatingRow[];
  /** The player with whom all others are compared. */
  readonly rival: RatingRow | undefined;
}

function List({ heading, players, rival }: ListProps): VNode {
  const rows = players.map((player) => {
    const [rank, name, ...figures] = player.cells;
    const compare = (): void => amendQuery({ against: player === rival ? null : player.name });
    return [
      rank,
      <>
        <button class="rival" aria-pressed={player === rival} onClick={compare}>
          {name}
        </button>
        {player.aliases.length > 0 && <small class="muted"> = {player.aliases.join(" = ")}</small>}
      </>,
      ...figures,
      ...(rival === undefined
        ? []
        : [chanceText(chanceOf(player, rival), (chance) => percent(chance, 1))]),
    ];
  });
  const titles = rival === undefined ? heading : [...heading, `Stronger than ${rival.name}`];
  return <Table rows={[titles, ...rows]} align={rival === undefined ? "rnrrrR" : "rnrRRRr"} />;
}

function Pager({ from, count }: { from: number; count: number }): VNode | null {
  if (count <= PAGE_PLAYERS) return null;
  const next = from + PAGE_PLAYERS;
  return (
    <div class="row">
      <Button
        enabled={from > 0}
        onClick={() => amendQuery({ from: Math.max(0, from - PAGE_PLAYERS) })}
      >
        Previous
      </Button>
      <Button enabled={next < count} onClick={() => amendQuery({ from: next })}>
        Next
      </Button>
      <span class="muted">
        {whole(from + 1)} to {whole(Math.min(next, count))} of {whole(count)}
      </span>
    </div>
  );
}

function Ratings({ view, query }: { view: RatingsView; query: URLSearchParams }): VNode {
  const { heading, rows, notes, mostCompared } = view;
  const offers = notes.filter((note) => typeof note !== "string");
  const search = query.get("search") ?? "";
  const found = matching(rows, search);
  const asked = Math.trunc(Number(query.get("from")));
  const from = asked > 0 && asked < found.length ? asked : 0;
  const groups = byGroup(found.slice(from, from + PAGE_PLAYERS));
  const compared = groups.filter(({ length }) => length > 1);
  const rival = rows.find(({ name }) => name === query.get("against"));
  const title = ([first]: RatingRow[]): VNode | false =>
    rows.at(-1)?.group !== 1 && <h3>Group {first?.group}</h3>;
  return (
    <div class="ratings">
      {offers.map((offer) => (
        <p class="offer">
          {offer.fact}. <button onClick={() => accept(offer, query)}>{offer.verb} them</button>
        </p>
      ))}
      <Card>
        {rows.length > 0 && (
          <Field
            label="Search names"
            type="search"
            placeholder="parts of names, with commas between"
            value={search}
            onInput={(text) => amendQuery({ search: text, from: null })}
          />
        )}
        {rows.length > 0 && found.length === 0 && <p>No player has such a name.</p>}
        {groups.flatMap((players) => [
          title(players),
          <List heading={heading} players={players} rival={rival} />,
        ])}
        {found.length > 1 && rival === undefined && (
          <p class="muted">Choose a name to compare everyone with that player.</p>
        )}
        <Pager from={from} count={found.length} />
        <p class="muted">{notes.filter((note) => typeof note === "string").join(" ")}</p>
      </Card>
      {compared.length > 0 && (
        <Card title="Chance of being stronger">
          {compared.flatMap((players) => [title(players), <ChanceTable players={players} />])}
          <p class="muted">
            In percent, that the player of a row is stronger than the one with the column's rank. A
            question mark means too few differing results, and a perfect scorer has no figure.{" "}
            {rows.some(({ place }) => place >= mostCompared) &&
              `Only the first ${mostCompared} of a group are compared; Fewest games shortens the list.`}
          </p>
        </Card>
      )}
      <Versions engines={view.engines} />
    </div>
  );
}

export function RatingsPage({ query }: Route): VNode {
  useTitle("Ratings");
  const settings = settingsIn(query);
  const answer = useAnswer<RatingsView>(`ratings${queryOf(settings)}`);
  useTabReturn(answer.reload);
  const names = answer.data?.rows.flatMap(({ name, aliases }) => [name, ...aliases]) ?? [];
  return (
    <>
      <h1>Ratings</h1>
      <SettingsForm settings={settings} names={names} />
      <Progress of={[withLabels(answer, LABELS)]} />
      {answer.data !== undefined && <Ratings view={answer.data} query={query} />}
    </>
  );
}
