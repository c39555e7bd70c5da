// The ways to keep an analysis: as a file, as a link, and in this browser's list.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { makeSetUp } from "../../../notation/fen.js";
import { lastFenWithCounters } from "../../../notation/fen-counters.js";
import { InputError } from "../../../system/errors.js";
import { useAction, useStateOf } from "../api.js";
import { download, linkTo } from "../browser.js";
import { Card, ErrorMessage, Progress } from "../parts.js";
import { analysisLink } from "./link.js";
import { refusedAnalyses, savedAnalyses, type Saved } from "./saved.js";
import { writeTree } from "./tree-pdn.js";
import { cursorOf, viewOf } from "./tree-view.js";
import { mainLineOf, nodesAlong, type Place } from "./tree.js";
import { savedWork, type Work, type Workbench } from "./work.js";

const FILE_NAME = "analysis.pdn";
const SHOWN_AT_FIRST = 8;
/** Firefox refuses a longer address. */
const MAX_LINK_LENGTH = 1024 * 1024;

/** A bare line of moves gets a short address that people can read. */
function addressOf({ tree, path }: Place, flipped: boolean): string {
  const main = mainLineOf(tree);
  const isBare =
    tree.tags.length === 0 &&
    [tree, ...main].every(
      ({ comments, children }) => comments.length === 0 && children.length < 2,
    ) &&
    main.every(({ glyphs }) => glyphs.length === 0);
  const { position } = tree;
  const game = isBare
    ? {
        variant: position.variant,
        fen: makeSetUp(position),
        moves: main.map(({ move }) => move.text),
      }
    : { pdn: writeTree(tree) };
  const link = analysisLink({ ...game, ...cursorOf(viewOf(tree), path), flipped });
  if (link.length > MAX_LINK_LENGTH)
    throw new InputError("This analysis is too long for a link. Save it as PDN.");
  return new URL(link, location.href).href;
}

export function Sharing({ place, flipped }: { place: Place; flipped: boolean }): VNode {
  const { position } = place.tree;
  const nodes = nodesAlong(place);
  const fen = lastFenWithCounters(
    position.variant,
    [place.tree, ...nodes].map((node) => node.fen),
    nodes.map(({ move }) => move),
  );
  const action = useAction(fen);
  const [copied, setCopied] = useState<{ name: string; text: string; of: Place; ok: boolean }>();
  const copy = (name: string, textOf: () => string): void =>
    action.run("Copying…", async () => {
      const text = textOf();
      // A page that is served over plain HTTP has no clipboard, and a browser may also refuse it.
      const ok = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => true,
          () => false,
        );
      setCopied({ name, text, of: place, ok });
    });
  const isCurrent = copied?.of.tree === place.tree && copied.of.path.join() === place.path.join();
  return (
    <Card title="This position">
      <code>{fen}</code>
      <div class="row">
        <a class="button" href={linkTo(["play"], { fen, variant: position.variant })}>
          Play from here
        </a>
        <button onClick={() => copy("FEN", () => fen)}>Copy FEN</button>
        <button onClick={() => copy("link", () => addressOf(place, flipped))}>Copy link</button>
        <button onClick={() => download(FILE_NAME, writeTree(place.tree))}>Save as PDN</button>
      </div>
      <Progress of={[action]} />
      {isCurrent && (
        <label class="copied">
          <span role="status">
            {copied.ok ? `The ${copied.name} is copied.` : `Copy the ${copied.name} from here.`}
          </span>
          <input
            readOnly
            value={copied.text}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </label>
      )}
    </Card>
  );
}

/** Says at once when the browser's storage has refused some work. */
export function StorageWarning(): VNode | null {
  const refused = refusedAnalyses();
  const saveAll = (): void => download(FILE_NAME, refused.map(({ pdn }) => pdn).join(""));
  return refused.length === 0 ? null : (
    <p class="error-message" role="alert">
      This browser's storage is full or turned off, so your latest work will be lost when you close
      this tab. Download it, or delete analyses from the list below.{" "}
      <button onClick={saveAll}>Download</button>
    </p>
  );
}

interface SavedListProps {
  readonly bench: Workbench;
  readonly onOpen: (work: Work) => void;
}

export function SavedList({ bench, onOpen }: SavedListProps): VNode | null {
  const current = bench.now().analysis.saved;
  const list = useMemo(savedAnalyses, [current, bench.listVersion]);
  const [showsAll, setShowsAll] = useState(false);
  const [error, setError] = useStateOf<string>(current?.id);
  if (list.length === 0) return null;

  function open(saved: Saved): void {
    try {
      onOpen(savedWork(saved));
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      download(FILE_NAME, saved.pdn);
      setError(`That analysis cannot be opened, so it was downloaded: ${cause.message}.`);
    }
  }
  function remove(saved: Saved): void {
    if (confirm(`Delete the analysis "${saved.title}" from this browser?`)) bench.discard(saved);
  }

  return (
    <Card title="Your analyses in this browser">
      <ErrorMessage error={error} />
      <ul class="listed" aria-label="Saved analyses">
        {list.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((saved) => (
          <li key={saved.id}>
            <button aria-current={saved.id === current?.id} onClick={() => open(saved)}>
              {saved.title} <small class="muted">{new Date(saved.savedMs).toLocaleString()}</small>
            </button>
            <button
              class="muted"
              aria-label={`Delete ${saved.title}`}
              onClick={() => remove(saved)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      {!showsAll && list.length > SHOWN_AT_FIRST && (
        <button onClick={() => setShowsAll(true)}>Show all {list.length}</button>
      )}
    </Card>
  );
}
