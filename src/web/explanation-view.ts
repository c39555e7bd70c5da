import { explainRun } from "../analysis/explain/explain-run.js";
import type { Finding, MoveStretch } from "../analysis/explain/explanation.js";
import { MAX_EXAMPLES } from "../analysis/explain/pair-facts.js";
import {
  headline,
  MAX_MOMENTS,
  openingFilter,
  pairingTables,
  pairingTitle,
  scoreRemark,
  type ExplainedTable,
} from "../analysis/explain/wording.js";
import { counted } from "../results/wording/numbers.js";
import type { GameFilter } from "../store/finding/filter.js";
import type { Run } from "../store/runs.js";
import { isPlayed } from "../store/settings.js";
import type { Store } from "../store/store.js";

export interface PairingView {
  readonly number: number;
  /** The number of the pairing under which its games are stored. */
  readonly stored: number;
  readonly title: string;
  readonly remark: string;
  readonly tables: readonly ExplainedTable[];
  readonly efforts: readonly { readonly name: string; readonly byMove: readonly MoveStretch[] }[];
}

export interface FindingView extends Pick<Finding, "text" | "games"> {
  /** The number of the pairing under which its games are stored. */
  readonly pairing: number;
  /** If this is false, the finding may have more games than those in `games`. */
  readonly hasAll: boolean;
  /** The filter that lists all the games of the finding, or `null` if no filter can select them. */
  readonly filter: GameFilter | null;
}

export interface ExplanationView {
  readonly games: number;
  readonly findings: readonly FindingView[];
  readonly remark: string;
  /** The pairings, with those that have findings first. */
  readonly pairings: readonly PairingView[];
}

const MAX_PAIRINGS = 50;

/** Converts the number of an explained pairing to the one under which its games are stored. */
type StoredPairing = (explained: number) => number;

function findingView(finding: Finding, stored: StoredPairing): FindingView {
  const { kind, text, pairing, games, engine, opponent, subject } = finding;
  const opening = kind === "opening" ? openingFilter(subject ?? "") : undefined;
  const filter = { pairing: stored(pairing), engine, opponent, opening };
  return {
    text,
    pairing: stored(pairing),
    games,
    hasAll: games.length < MAX_EXAMPLES,
    filter: opening === undefined ? null : filter,
  };
}

export async function explanationView(store: Store, run: Run): Promise<ExplanationView> {
  const explanation = await explainRun(store, run, { limit: MAX_MOMENTS });
  const { games, rules } = explanation;
  // The games of an import are all stored in one pairing.
  const stored: StoredPairing = (number) => (isPlayed(run.settings) ? number : 0);
  const withFindings = new Set(explanation.findings.map(({ pairing }) => pairing));
  const pairings = explanation.pairings
    .toSorted((a, b) => Number(withFindings.has(b.number)) - Number(withFindings.has(a.number)))
    .slice(0, MAX_PAIRINGS)
    .map((pairing): PairingView => ({
      number: pairing.number,
      stored: stored(pairing.number),
      title: pairingTitle(pairing),
      remark: scoreRemark(pairing),
      tables: pairingTables(pairing, rules, "plotted"),
      efforts: (["first", "second"] as const).map((side) => ({
        name: pairing[side],
        byMove: pairing.engines[side].byMove,
      })),
    }));
  const { findings, remark } = headline(explanation, Infinity);
  const { length } = explanation.pairings;
  const cut =
    length > MAX_PAIRINGS
      ? ` Of ${counted(length, "pairing")}, ${MAX_PAIRINGS} are shown here.`
      : "";
  return {
    games,
    findings: findings.map((finding) => findingView(finding, stored)),
    remark: remark + cut,
    pairings,
  };
}
