// An overview of a pairing: its Elo, its wins, draws and losses, and how far its test has come.

import type { ComponentChildren, VNode } from "preact";
import { isUnfair, pairingOutcome } from "../../../results/outcome.js";
import type { PairingReport, SprtReport } from "../../../results/report.js";
import { counted, fixed, percent, whole } from "../../../results/wording/numbers.js";
import type { Score } from "../../../store/tallies.js";
import type { PairingOverview } from "../../overview.js";
import { GamesLink } from "../games/games-link.js";

interface TileProps {
  readonly name: string;
  readonly figure: ComponentChildren;
  readonly aside: ComponentChildren;
  readonly children: ComponentChildren;
}

function Tile({ name, figure, aside, children }: TileProps): VNode {
  return (
    <section class="tile" aria-label={name}>
      <h2 class="caption">{name}</h2>
      <p>
        <strong>{figure}</strong> <span class="muted">{aside}</span>
      </p>
      {children}
    </section>
  );
}

interface GaugeProps {
  /** `scale` is the gauge's range, `span` is its coloured part, and `value` is the needle's position. */
  readonly scale: readonly [number, number];
  readonly span: readonly [number, number];
  readonly value: number | null;
  readonly tone: string;
}

function Gauge({ scale: [least, most], span: [from, to], value, tone }: GaugeProps): VNode {
  const at = (point: number): number =>
    100 * Math.max(0, Math.min((point - least) / (most - least), 1));
  return (
    <div class={`gauge ${tone}`} aria-hidden="true">
      <span class="stretch" style={{ left: `${at(from)}%`, right: `${100 - at(to)}%` }} />
      <span class="zero" style={{ left: `${at(0)}%` }} />
      {value !== null && <span class="needle" style={{ left: `${at(value)}%` }} />}
    </div>
  );
}

function toneBetween(low: number, high: number): string {
  if (low > 0) return "good";
  return high < 0 ? "bad" : "muted";
}

function Elo({ pairing, overview }: OverviewProps): VNode {
  const { elo, intervalText, eloNotes, interval } = overview;
  const { low = 0, high = 0 } = interval ?? {};
  const reach = 1.25 * Math.max(1, -low, high);
  return (
    <Tile
      name={`Elo of ${pairing.first}`}
      figure={elo}
      aside={intervalText && `95%: ${intervalText}`}
    >
      <Gauge
        scale={[-reach, reach]}
        span={[low, high]}
        value={pairing.elo}
        tone={isUnfair(pairingOutcome(pairing)) ? "caution" : toneBetween(low, high)}
      />
      <div class="ends muted">
        <span>weaker</span>
        <span>0</span>
        <span>stronger</span>
      </div>
      <small class="caption">{eloNotes}</small>
    </Tile>
  );
}

const OUTCOMES = [
  ["wins", "won", "good"],
  ["draws", "drawn", "muted"],
  ["losses", "lost", "bad"],
] as const;

export function ScoreBar(score: Score): VNode {
  return (
    <div class="score-bar" aria-hidden="true">
      {OUTCOMES.map(([field, , tone]) =>
        score[field] === 0 ? null : <span class={tone} style={{ flexGrow: score[field] }} />,
      )}
    </div>
  );
}

export function Counts({ pairing, short }: { pairing: PairingReport; short?: boolean }): VNode {
  return (
    <>
      {OUTCOMES.map(([field, outcome, tone], index) => (
        <>
          <GamesLink
            class={tone}
            filter={{ pairing: pairing.number, engine: pairing.first, outcome }}
            count={pairing[field]}
          >
            {short === true
              ? `${"+=-"[index]}${whole(pairing[field])}`
              : `${whole(pairing[field])} ${outcome}`}
          </GamesLink>{" "}
        </>
      ))}
    </>
  );
}

function Games({ pairing }: { pairing: PairingReport }): VNode {
  const { number, wins, draws, losses } = pairing;
  const games = wins + draws + losses;
  const all = (
    <GamesLink filter={{ pairing: number }} count={games}>
      {counted(games, "game")}
    </GamesLink>
  );
  return (
    <Tile name="Score" figure={percent(wins + draws / 2, games)} aside={<>in {all}</>}>
      <ScoreBar {...pairing} />
      <div class="ends">
        <Counts pairing={pairing} />
      </div>
    </Tile>
  );
}

const TEST_TONES = { H1: "good", H0: "bad", inconclusive: "accent" } as const;

interface LlrProps {
  readonly test: SprtReport;
  readonly trusted: boolean;
}

export function LlrGauge({ test: { llr, lower, upper, verdict }, trusted }: LlrProps): VNode {
  return (
    <Gauge
      scale={[lower, upper]}
      span={[Math.min(0, llr), Math.max(0, llr)]}
      value={llr}
      tone={trusted ? TEST_TONES[verdict] : "caution"}
    />
  );
}

function Llr({ test, trusted }: LlrProps): VNode {
  const { llr, lower, upper, elo0, elo1, model, pairs } = test;
  return (
    <Tile name="LLR" figure={fixed(llr, 2)} aside={`after ${counted(pairs, "pair")}`}>
      <LlrGauge test={test} trusted={trusted} />
      <div class="ends muted">
        <span>fails at {fixed(lower, 2)}</span>
        <span>passes at {fixed(upper, 2)}</span>
      </div>
      <small class="caption">
        SPRT [{elo0}, {elo1}], in {model} Elo
      </small>
    </Tile>
  );
}

export interface OverviewProps {
  readonly pairing: PairingReport;
  readonly overview: PairingOverview;
}

export function Overview({ pairing, overview }: OverviewProps): VNode {
  const { book } = overview;
  return (
    <>
      <div class="overview">
        <Elo pairing={pairing} overview={overview} />
        <Games pairing={pairing} />
        {pairing.sprt !== null && (
          <Llr test={pairing.sprt} trusted={!isUnfair(pairingOutcome(pairing))} />
        )}
      </div>
      {book !== null && <p class={`remark ${book.tone}`}>{book.text}</p>}
    </>
  );
}
