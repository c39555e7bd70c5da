import { explainRun } from "../analysis/explain/explain-run.js";
import type { Finding, MoveStretch } from "../analysis/explain/explanation.js";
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
import type { Store } from "../store/store.js";

export interface PairingView {
  readonly number: number;
  readonly title: string;
  readonly remark: string;
  readonly tables: readonly ExplainedTable[];
  readonly efforts: readonly { readonly name: string; readonly byMove: readonly MoveStretch[] }[];
}

export interface FindingView extends Pick<Finding, "text" | "pairing" | "games"> {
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

function findingView({
  kind,
  text,
  pairing,
  games,
  engine,
  opponent,
  subject,
}: Finding): FindingView {
  const opening = kind === "opening" ? openingFilter(subject ?? "") : undefined;
  return {
    text,
    pairing,
    games,
    filter: opening === undefined ? null : { engine, opponent, opening },
  };
}

export async function explanationView(store: Store, run: Run): Promise<ExplanationView> {
  const explanation = await explainRun(store, run, { limit: MAX_MOMENTS });
  const { games, rules } = explanation;
  const withFindings = new Set(explanation.findings.map(({ pairing }) => pairing));
  const pairings = explanation.pairings
    .toSorted((a, b) => Number(withFindings.has(b.number)) - Number(withFindings.has(a.number)))
    .slice(0, MAX_PAIRINGS)
    .map((pairing): PairingView => ({
      number: pairing.number,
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
  return { games, findings: findings.map(findingView), remark: remark + cut, pairings };
}
