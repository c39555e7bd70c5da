// Starts the service worker of a site that `publish --play` wrote, and says whether it works offline.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LICENCES_FILE } from "../../published/files.js";
import { cacheName, inEdition, SERVICE_WORKER_FILE } from "../../published/offline-plan.js";
import { downloadsPaused } from "../engine/downloads.js";
import { EDITION, PLAY_FOLDER } from "../site.js";

const STATES = {
  saving: "Saving this site for offline use…",
  saved: "This site also works offline.",
  failed: "This site could not be saved for offline use. Your next visit tries again.",
  unavailable: "Offline use needs an https address, and a browser that allows it.",
};

/** Resolves when the worker has saved the site, and rejects if it fails to. */
function activation(worker: ServiceWorker): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      if (worker.state === "activated") resolve();
      if (worker.state === "redundant") reject(new Error("the service worker was not installed"));
    };
    worker.addEventListener("statechange", check);
    check();
  });
}

async function saveSite(): Promise<void> {
  // The locks last as long as this page. They stop a later version from deleting its files.
  const site = new URL(".", location.href).href;
  for (const part of [EDITION, PLAY_FOLDER])
    void navigator.locks.request(
      cacheName(site, part),
      { mode: "shared" },
      () => new Promise(() => {}),
    );

  // What the visitor is waiting for comes first.
  await downloadsPaused();
  const { installing, waiting, active } = await navigator.serviceWorker.register(
    inEdition(SERVICE_WORKER_FILE, EDITION),
  );
  const worker = installing ?? waiting ?? active;
  if (worker === null) throw new Error("the service worker was not registered");
  await activation(worker);
  new PerformanceObserver((loaded) => {
    for (const { name } of loaded.getEntries()) worker.postMessage(name, []);
  }).observe({ type: "resource", buffered: true });
}

export function OfflineFooter(): VNode {
  const isPossible = "serviceWorker" in navigator && location.protocol !== "file:";
  const [state, setState] = useState<keyof typeof STATES>(isPossible ? "saving" : "unavailable");
  useEffect(() => {
    if (isPossible)
      saveSite().then(
        () => setState("saved"),
        () => setState("failed"),
      );
  }, []);
  return (
    <footer class="offline muted">
      {STATES[state]} <a href={`${PLAY_FOLDER}/${LICENCES_FILE}`}>Licences</a>
    </footer>
  );
}
