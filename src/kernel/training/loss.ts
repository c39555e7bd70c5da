// The cross-entropy of a linear evaluation, and its gradient. All arguments of type usize are
// addresses of arrays: `ends`, `indices` and `amounts` list features as `listPacked` does.

/** `odds` is `exp(-abs(logOdds))`. The caller computes it, because `expectedScore` needs it too. */
export function crossEntropy(label: f32, logOdds: f32, odds: f32): f32 {
  return Mathf.log(1 + odds) + max<f32>(logOdds, 0) - label * logOdds;
}

export function expectedScore(logOdds: f32, odds: f32): f32 {
  return select<f32>(1, odds, logOdds >= 0) / (1 + odds);
}

function evaluationOf(
  weights: usize,
  indices: usize,
  amounts: usize,
  start: usize,
  end: usize,
): f32 {
  let sum: f32 = 0;
  for (let at = start; at < end; at += 4) {
    sum += load<f32>(weights + load<u32>(indices + at) * 4) * load<f32>(amounts + at);
  }
  return sum;
}

/** Returns the positions' total loss. Adds their gradients to `gradient`, if it is not null. */
export function addLoss(
  positions: i32,
  ends: usize,
  indices: usize,
  amounts: usize,
  labels: usize,
  weights: usize,
  scale: f32,
  gradient: usize,
): f64 {
  let loss: f64 = 0;
  let start: usize = 0;
  for (let row = 0; row < positions; row++) {
    const end = usize(load<u32>(ends + row * 4)) * 4;
    const label = load<f32>(labels + row * 4);
    const logOdds = scale * evaluationOf(weights, indices, amounts, start, end);
    const odds = Mathf.exp(-abs(logOdds));
    loss += crossEntropy(label, logOdds, odds);

    if (gradient !== 0) {
      const slope = scale * (expectedScore(logOdds, odds) - label);
      for (let at = start; at < end; at += 4) {
        const address = gradient + load<u32>(indices + at) * 4;
        store<f32>(address, load<f32>(address) + slope * load<f32>(amounts + at));
      }
    }
    start = end;
  }
  return loss;
}
