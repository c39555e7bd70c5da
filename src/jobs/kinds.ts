// The kinds of job. To add a kind, create a file in `kinds/` and add it to the list below.

import { unknownName } from "../input/suggestions.js";
import { InputError } from "../system/errors.js";
import type { JobKind, JobSpec } from "./job.js";
import { bisect } from "./kinds/bisect.js";
import { play } from "./kinds/play.js";
import { rate } from "./kinds/rate.js";
import { rounds } from "./kinds/rounds.js";
import { spsa } from "./kinds/spsa.js";
import { stages } from "./kinds/stages.js";
import { texel } from "./kinds/texel.js";

export type AnyJobKind = JobKind<object, JobSpec, unknown>;

const KINDS: readonly AnyJobKind[] = [play, stages, spsa, texel, rounds, bisect, rate];

export function jobKind(name: string): AnyJobKind {
  const found = KINDS.find((kind) => kind.name === name);
  if (found !== undefined) return found;
  const names = KINDS.map((kind) => kind.name);
  throw new InputError(unknownName("kind of job", name, names));
}
