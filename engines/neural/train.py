"""Trains the network of network.mjs: train.py POSITIONS.npy PREVIOUS OUT. PREVIOUS may be empty."""

import sys

import numpy as np

INPUTS, HIDDEN = 200, 32
EPOCHS, BATCH, RATE, DECAY = 8, 512, 0.003, 0.1
SCORE_SHARE = 0.5  # of each label, that comes from the search score and not from the result
NO_SCORE = -32768


def inputs_of(records):
    """A row for each position: our men, our kings, their men and their kings, on 50 squares."""
    white, black, kings = (
        (records[field][:, None] >> np.arange(50, dtype=np.uint64) & 1).astype(bool)
        for field in ("white", "black", "kings")
    )
    rows = np.hstack([white & ~kings, white & kings, black & ~kings, black & kings])
    # For Black the sides change places, and the board is turned round.
    turned = rows.reshape(-1, 2, 2, 50)[:, ::-1, :, ::-1].reshape(-1, INPUTS)
    return np.where(records["turn"][:, None] == 0, rows, turned).astype(np.float32)


def logistic(log_odds):
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def labels_of(records):
    """From 0 to 1, for the side to move. The engine's scores are hundredths of its log-odds."""
    results, scores = records["result"] / 2, records["score"]
    expected = np.where(scores == NO_SCORE, results, logistic(scores / 100))
    return (results + SCORE_SHARE * (expected - results)).astype(np.float32)


def forward(weights, inputs):
    """`weights` has a row for each input, a row of biases, and a row for the output."""
    hidden = np.maximum(inputs @ weights[:INPUTS] + weights[-2], 0)
    return hidden, hidden @ weights[-1]


def loss_and_gradient(weights, records):
    """The loss is the mean cross-entropy."""
    inputs, labels = inputs_of(records), labels_of(records)
    hidden, log_odds = forward(weights, inputs)
    errors = (logistic(log_odds) - labels) / len(records)
    hidden_errors = np.outer(errors, weights[-1]) * (hidden > 0)
    gradient = np.vstack([inputs.T @ hidden_errors, hidden_errors.sum(axis=0), errors @ hidden])
    return np.mean(np.logaddexp(0, log_odds) - labels * log_odds), gradient


def batches(records, chosen):
    return (records[part] for part in np.array_split(chosen, len(chosen) // BATCH + 1))


def main(positions, previous, out):
    random = np.random.default_rng(1)
    records = np.load(positions, mmap_mode="r")
    # Positions of one group are alike, so a split by position would hide overfitting.
    held_back = records["group"] % 10 == 0
    training, validation = np.flatnonzero(~held_back), np.flatnonzero(held_back)
    if len(training) == 0 or len(validation) == 0:
        sys.exit("too few games to hold one in ten back; play more")
    if previous:
        weights = np.fromfile(previous, "<f4").reshape(INPUTS + 2, HIDDEN)
    else:
        weights = random.uniform(-0.1, 0.1, (INPUTS + 2, HIDDEN)).astype(np.float32)

    best_loss, best = np.inf, weights
    momentum = variance = steps = 0
    for epoch in range(1, EPOCHS + 1):
        rate = RATE * (1 - (epoch - 1) / EPOCHS)
        losses = []
        for batch in batches(records, random.permutation(training)):
            loss, gradient = loss_and_gradient(weights, batch)
            losses.append(loss)
            # Adam, with weight decay.
            steps += 1
            momentum = 0.9 * momentum + 0.1 * gradient
            variance = 0.999 * variance + 0.001 * gradient**2
            step = momentum / (1 - 0.9**steps) / (np.sqrt(variance / (1 - 0.999**steps)) + 1e-8)
            weights = weights - rate * (step + DECAY * weights)
        loss = np.mean([loss_and_gradient(weights, b)[0] for b in batches(records, validation)])
        print(f"loss {np.mean(losses):.6f} validation {loss:.6f}", flush=True)
        if loss < best_loss:
            best_loss, best = loss, weights
    best.astype("<f4").tofile(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
