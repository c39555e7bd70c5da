// The thread that pairs the rounds of a Swiss event. With 1,000 engines this takes many seconds.

import type { Pairing, Tallies } from "../formats/format.js";
import { formatOf } from "../formats/registry.js";
import type { PlaySettings } from "../store/settings.js";

export interface DrawTask {
  readonly settings: PlaySettings;
  readonly seats: number;
  readonly tallies: Tallies;
}

export default function drawRound({ settings, seats, tallies }: DrawTask): Pairing[] {
  return formatOf(settings).drawRound?.(settings, seats, tallies) ?? [];
}
