// Opens a FEN or a PDN that is pasted or chosen as a file. Many games are offered as a list.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { GameText } from "../../../notation/pdn-scanner.js";
import { tagValue } from "../../../notation/pdn-tags.js";
import { counted, whole } from "../../../results/wording/numbers.js";
import type { Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { useAction, useStateOf } from "../api.js";
import { Field } from "../fields.js";
import { Button, Card, ErrorMessage, Progress } from "../parts.js";
import { VariantChoice } from "./set-up.js";
import { checkPasted, readSource, textOfFile } from "./sources.js";
import { readTree } from "./tree-pdn.js";
import { newWork, playersOf, unlistedWork, type Work } from "./work.js";

const SHOWN_AT_ONCE = 50;
/** A browser takes seconds to lay out a very long text in a field, so such a text is opened at once. */
const MAX_FIELD_LENGTH = 50_000;

type OnOpen = (work: Work, warnings: readonly string[]) => void;

function describe({ tags, terminator, line }: GameText, index: number): string {
  const result = tagValue(tags, "Result") ?? terminator;
  const details = [tagValue(tags, "Event"), tagValue(tags, "Date"), result === "*" ? "" : result];
  const words = [playersOf(tags), ...details].filter(Boolean).join(", ");
  return `${index + 1}. ${words || `The game at line ${line}`}`;
}

interface GameListProps {
  readonly games: readonly GameText[];
  readonly variant: Variant;
  readonly onOpen: OnOpen;
}

function GameList({ games, variant, onOpen }: GameListProps): VNode {
  const rows = useMemo(
    () => games.map((game, index) => ({ game, text: describe(game, index) })),
    [games],
  );
  const [wanted, setWanted] = useState("");
  const [shown = SHOWN_AT_ONCE, setShown] = useStateOf<number>(wanted);
  const [chosen, setChosen] = useState<{ game?: GameText; error?: string }>({});
  const found = useMemo(() => {
    const words = wanted.toLowerCase().split(/\s+/).filter(Boolean);
    return rows.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  }, [rows, wanted]);

  function open(game: GameText): void {
    try {
      const { tree, warnings } = readTree(game, variant);
      setChosen({ game });
      onOpen(unlistedWork(tree), warnings);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setChosen({ game, error: `This game cannot be opened: ${error.message}.` });
    }
  }

  return (
    <>
      <Field
        label={`Find among ${counted(games.length, "game")}`}
        type="search"
        placeholder="a player, an event or a date"
        value=""
        onInput={setWanted}
      />
      <ul class="listed" aria-label="Games">
        {found.slice(0, shown).map(({ game, text }) => (
          <li>
            <button aria-current={game === chosen.game} onClick={() => open(game)}>
              {text}
            </button>
            {game === chosen.game && <ErrorMessage error={chosen.error} urgent />}
          </li>
        ))}
        {found.length === 0 && <li class="muted">No game matches.</li>}
        {found.length > shown && (
          <li>
            <button class="accent" onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
              Show more ({whole(found.length - shown)} left)
            </button>
          </li>
        )}
      </ul>
    </>
  );
}

/** The list outlives the component, so that it is still there after a visit to another page. */
let lastList: { readonly games: readonly GameText[]; readonly number: number } | undefined;

interface OpenerProps {
  /** The variant on the board. */
  readonly current: Variant;
  readonly onOpen: OnOpen;
}

export function Opener({ current, onOpen }: OpenerProps): VNode {
  const [typed, setTyped] = useState("");
  const [variant = current, setVariant] = useStateOf<Variant>(current);
  const [list, setList] = useState(lastList);
  const action = useAction("open");

  const open = (name: string, textOf: () => string | Promise<string>): void =>
    action.run("Reading…", async (left) => {
      try {
        const source = await readSource(await textOf(), variant, left);
        left.throwIfAborted();
        if (source.kind === "tree") onOpen(newWork(source.tree), source.warnings);
        else setList((lastList = { games: source.games, number: (lastList?.number ?? 0) + 1 }));
        setTyped("");
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`${name} cannot be opened: ${error.message}.`);
      }
    });
  const openText = (text: string): void =>
    open("The text", () => {
      checkPasted(text);
      return text;
    });
  const openFile = (file: File | undefined): void =>
    file && open(file.name, () => textOfFile(file));

  // A file may be dropped anywhere on the page. The browser would otherwise leave the page for it.
  useEffect(() => {
    const left = new AbortController();
    const accept = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files") !== true) return;
      event.preventDefault();
      if (event.type !== "drop") return;
      openFile(event.dataTransfer.files[0]);
      document.querySelector(".opener")?.scrollIntoView();
    };
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, accept, { signal: left.signal });
    return () => left.abort();
  });

  return (
    <Card title="Open a position or a game">
      <textarea
        class="opener"
        aria-label="FEN or PDN"
        placeholder="Paste a FEN or a PDN"
        spellcheck={false}
        autocapitalize="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onPaste={(event) => {
          const text = event.clipboardData?.getData("text") ?? "";
          if (text.length <= MAX_FIELD_LENGTH) return;
          event.preventDefault();
          openText(text);
        }}
      />
      <div class="row filters">
        <Button enabled={typed.trim() !== ""} onClick={() => openText(typed)}>
          Open
        </Button>
        <label class="button file">
          Open a file
          <input
            class="spoken"
            type="file"
            onChange={({ currentTarget }) => {
              openFile(currentTarget.files?.[0]);
              // Otherwise the same file could not be chosen again after it was corrected.
              currentTarget.value = "";
            }}
          />
        </label>
        <VariantChoice label="Variant, if it names none" value={variant} onChange={setVariant} />
      </div>
      <Progress of={[action]} />
      {list && <GameList key={list.number} games={list.games} variant={variant} onOpen={onOpen} />}
    </Card>
  );
}
