import type { Command } from "../command.js";
import {
  CONFIG_FLAG,
  LENGTH_FLAGS,
  PLAY_FLAGS,
  RANDOM_PLIES_FLAG,
  runFromFlags,
} from "../playing/run-command.js";

export const command: Command = {
  operands: "[ENGINE]",
  flags: {
    "Games (100 pairs by default)": { ...LENGTH_FLAGS, ...RANDOM_PLIES_FLAG, ...CONFIG_FLAG },
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "selfplay classic --games 20000 --nodes 1000 --resign",
      'games for "tune texel" to learn from',
    ],
  ],
  run: (call) => runFromFlags("selfplay", call),
};
