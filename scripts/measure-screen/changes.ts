// The changes on which the screen is measured. Each also counts in reverse, so a loss is a gain too.

export interface Change {
  readonly name: string;
  /** A built-in engine, or `tiny`, the example of an external engine. */
  readonly engine: "classic" | "pattern" | "neural" | "tiny";
  readonly options: string;
  readonly nodes: number;
}

function changes(...rows: [string, Change["engine"], string, number][]): Change[] {
  return rows.map(([name, engine, options, nodes]) => ({ name, engine, options, nodes }));
}

/** These were played while the screen was designed. */
export const TUNING_CHANGES = changes(
  ["no-mobility", "classic", "mobility=0", 2500],
  ["no-centre", "classic", "centre=0", 2500],
  ["no-back-row", "classic", "backRow=0", 2500],
  ["no-runaway", "classic", "runaway=0", 2500],
  ["no-threats", "pattern", "threats=false", 2500],
  ["no-extension", "pattern", "extendForced=false", 2500],
  ["no-futility", "neural", "futileDepth=0,staticDepth=0", 2500],
  ["heavier-man", "neural", "man=130", 2500],
);

/** These were chosen before any of their games, and no constant of the screen was fitted to them. */
export const HELD_OUT_CHANGES = changes(
  ["faster-neural", "neural", "odds=1.1", 6000],
  ["no-lmr-growth", "neural", "reduceGrowth=0,unhashedDepth=101", 6000],
  ["neural-king", "neural", "king=230", 6000],
  ["wider-probcut", "pattern", "pruneMargin=25", 6000],
  ["no-aspiration", "pattern", "aspiration=0", 6000],
  ["no-drawish", "pattern", "drawish=100", 6000],
  ["no-imbalance", "classic", "imbalance=0", 6000],
  ["no-outpost", "classic", "outpost=0,edge=0", 6000],
  ["smaller-runaway", "classic", "runaway=45", 6000],
  ["faster-tiny", "tiny", "odds=1.15", 3000],
  ["tiny-advance", "tiny", "advance=3", 3000],
  ["tiny-king", "tiny", "king=240", 3000],
);
