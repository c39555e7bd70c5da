// What the Analysis page works on: this tab's own analysis with its undo history, or else the tree
// of a link. A link is only shown, until the first edit makes it a new analysis of the user's.

import { useEffect, useMemo, useState } from "preact/hooks";
import { tagValue, type Tag } from "../../../notation/pdn-tags.js";
import { makeSetUp } from "../../../notation/fen.js";
import { counted } from "../../../results/wording/numbers.js";
import { Position } from "../../../rules/position.js";
import type { Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { amendQuery, currentRoute } from "../browser.js";
import { isRecord, keep, recall } from "../browser/storage.js";
import { cursorIn } from "../replay/cursor.js";
import { discard, isSaved, save, savedAnalyses, type Saved } from "./saved.js";
import { LINK_PARAMETERS, readLink, readPdn } from "./sources.js";
import { writeTree } from "./tree-pdn.js";
import { cursorOf, pathOf, viewOf } from "./tree-view.js";
import { mainLineOf, nodesAlong, treeFrom, type Path, type Place, type Tree } from "./tree.js";

const TAB_KEY = "damarena.analysis";
const PATH_KEY = "damarena.analysis.path";
const MAX_UNDO = 500;
const TITLE_PLIES = 4;

/** One analysis, through all its edits. */
export interface Analysis {
  /** A tree that is not worth a place in the list, because it is empty or can be opened again. */
  readonly unlisted?: Tree;
  saved?: Saved;
  /** What could not be read as it was written. */
  warnings?: readonly string[];
}

export interface Work extends Place {
  readonly analysis: Analysis;
}

/** The edits of one analysis. Undo must not reach an earlier analysis, because it would erase it. */
interface History {
  readonly now: Work;
  readonly past: readonly Work[];
  readonly future: readonly Work[];
  /** Consecutive edits of one group, such as the letters of a comment, are undone together. */
  readonly group?: string;
}

export function playersOf(tags: readonly Tag[]): string | undefined {
  const [white, black] = [tagValue(tags, "White"), tagValue(tags, "Black")];
  return (white ?? black) === undefined ? undefined : `${white ?? "?"} – ${black ?? "?"}`;
}

function titleOf(tree: Tree): string {
  const { tags, position } = tree;
  const main = mainLineOf(tree).map(({ move }) => move.text);
  const words = [
    playersOf(tags) ?? tagValue(tags, "Event"),
    position.variant === "international" ? undefined : position.variant,
    makeSetUp(position) === null ? undefined : `a position of ${counted(position.pieces, "piece")}`,
    main.slice(0, TITLE_PLIES).join(" ") + (main.length > TITLE_PLIES ? " …" : ""),
  ];
  return words.filter(Boolean).join(", ") || "The start position";
}

export function unlistedWork(tree: Tree): Work {
  return { tree, path: [], analysis: { unlisted: tree } };
}

export function emptyWork(variant?: Variant): Work {
  return unlistedWork(treeFrom(Position.start(variant)));
}

export function savedWork(saved: Saved): Work {
  return { tree: readPdn(saved.pdn).tree, path: [], analysis: { saved } };
}

/** A tree that the user has pasted or set up. Opening the same one twice lists it once. */
export function newWork(tree: Tree): Work {
  const pdn = writeTree(tree);
  return {
    tree,
    path: [],
    analysis: { saved: savedAnalyses().find((saved) => saved.pdn === pdn) },
  };
}

function store({ tree, analysis }: Work): void {
  const pdn = writeTree(tree);
  if (tree === analysis.unlisted) {
    if (analysis.saved !== undefined) discard(analysis.saved);
    analysis.saved = undefined;
  } else if (pdn !== analysis.saved?.pdn) {
    analysis.saved = save(titleOf(tree), pdn, analysis.saved);
  }
  // An outdated copy must not stay behind if there is no room for the new one.
  if (!keep("sessionStorage", TAB_KEY, analysis.saved ?? { pdn }))
    keep("sessionStorage", TAB_KEY, null);
}

/** A tab gets its own work back after a reload. A new tab starts with the latest analysis. */
function restored(): Work {
  const copy = recall("sessionStorage", TAB_KEY, isRecord) ?? savedAnalyses()[0];
  try {
    if (typeof copy?.pdn !== "string") return emptyWork();
    const work = isSaved(copy) ? savedWork(copy) : unlistedWork(readPdn(copy.pdn).tree);
    const path: Path =
      recall("sessionStorage", PATH_KEY, Array.isArray) ?? mainLineOf(work.tree).map(() => 0);
    store(work);
    return { ...work, path: path.slice(0, nodesAlong({ ...work, path }).length) };
  } catch (error) {
    // The analysis stays in the list, which explains the error when the user opens it there.
    if (error instanceof InputError) return emptyWork();
    throw error;
  }
}

/** This outlives the page's component, so that a visit to another page keeps the undo history. */
let history: History | undefined;

interface Link {
  readonly work?: Work;
  readonly error?: string;
}

function keyOf(query: URLSearchParams): string {
  return JSON.stringify(LINK_PARAMETERS.map((name) => query.get(name)));
}

function linkIn(query: URLSearchParams): Link {
  if (!LINK_PARAMETERS.some((name) => query.get(name))) return {};
  try {
    const { tree, path, warnings } = readLink(query);
    return { work: { tree, path, analysis: { unlisted: tree, warnings } } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error: `This link cannot be opened: ${error.message}.` };
  }
}

/** The position that the address names in a link's tree. */
function placeIn(work: Work, query: URLSearchParams): Work {
  if (!query.has("ply")) return work;
  const view = viewOf(work.tree);
  return { ...work, path: pathOf(view, cursorIn(view, query, 0)) };
}

export interface Workbench extends Omit<Link, "work"> {
  /** The latest state, also for an event that arrives before the next render. */
  readonly now: () => Work;
  readonly isLinked: boolean;
  readonly hasOwnWork: boolean;
  /** Shows another position, or an edited tree. */
  readonly show: (place: Place, group?: string) => void;
  readonly open: (work: Work) => void;
  readonly undo: (() => void) | undefined;
  readonly redo: (() => void) | undefined;
  readonly discard: (saved: Saved) => void;
  /** This changes when another tab saves, and when an analysis is deleted. */
  readonly listVersion: number;
}

export function useWorkbench(query: URLSearchParams): Workbench {
  const link = useMemo(() => linkIn(query), [keyOf(query)]);
  const [, setVersion] = useState(0);
  const refresh = (): void => setVersion((version) => version + 1);
  const [listVersion, setListVersion] = useState(0);
  const relist = (): void => setListVersion((version) => version + 1);
  useEffect(() => {
    addEventListener("storage", relist);
    return () => removeEventListener("storage", relist);
  }, []);

  const own = (): History => (history ??= { now: restored(), past: [], future: [] });
  const linked = (): Work | undefined => {
    const latest = currentRoute().query;
    return link.work && keyOf(latest) === keyOf(query) ? placeIn(link.work, latest) : undefined;
  };

  function change(next: History): void {
    if (next.now.tree !== own().now.tree) store(next.now);
    keep("sessionStorage", PATH_KEY, next.now.path);
    history = { ...next, past: next.past.slice(-MAX_UNDO) };
    const stale = [...LINK_PARAMETERS, "line", "ply"].filter((name) =>
      currentRoute().query.has(name),
    );
    if (stale.length > 0) amendQuery(Object.fromEntries(stale.map((name) => [name, null])));
    refresh();
  }

  function show({ tree, path }: Place, group?: string): void {
    const [{ now, past, future, group: lastGroup }, shown] = [own(), linked()];
    const next = { ...(shown ?? now), tree, path };
    if (tree === shown?.tree) {
      const { line, ply } = cursorOf(viewOf(tree), path);
      amendQuery({ line: line === 0 ? null : line, ply });
    } else if (shown !== undefined) change({ now: next, past: [shown], future: [], group });
    else if (tree === now.tree) change({ now: next, past, future });
    else if (group !== undefined && group === lastGroup)
      change({ now: next, past, future: [], group });
    else change({ now: next, past: [...past, now], future: [], group });
  }

  function travel(back: boolean): (() => void) | undefined {
    if (link.work !== undefined || own()[back ? "past" : "future"].length === 0) return undefined;
    return () => {
      const { now, past, future } = own();
      const [from, to] = back ? [past, future] : [future, past];
      const [target, rest, grown] = [from.at(-1), from.slice(0, -1), [...to, now]];
      if (target === undefined) return;
      change({ now: target, past: back ? rest : grown, future: back ? grown : rest });
    };
  }

  return {
    ...link,
    now: () => linked() ?? own().now,
    isLinked: link.work !== undefined,
    hasOwnWork: own().now.analysis.saved !== undefined,
    show,
    open: (work) => change({ now: work, past: [], future: [] }),
    undo: travel(true),
    redo: travel(false),
    discard(saved) {
      discard(saved);
      if (own().now.analysis.saved?.id === saved.id) {
        history = { now: emptyWork(), past: [], future: [] };
        store(history.now);
      }
      relist();
    },
    listVersion,
  };
}
