import { expect, onTestFinished, test } from "vitest";
import { broadcast, watch } from "../../src/run/live/channel.js";
import { withStore } from "../../src/store/store.js";
import { workspace } from "../support/workspace.js";

test("games are fleeting while each refresh finds others, and no longer once one stays", () =>
  withStore(workspace().db, "create", async (store) => {
    let [number, step] = [0, 1];
    const executor = {
      liveGames: async () => [{ pairing: 0, number: (number += step), thinkingMs: 0 }],
    };
    const over = new AbortController();
    const onAir = broadcast(store, 1, executor, over.signal);
    onTestFinished(() => (over.abort(), onAir));

    await expect.poll(() => watch(store, 1)).toMatchObject({ count: 1, fleeting: true });
    step = 0;
    await expect.poll(() => watch(store, 1)).toMatchObject({ count: 1, fleeting: false });
  }));
