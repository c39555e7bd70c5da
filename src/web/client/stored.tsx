// The script of a report or a published event. It has neither the rules nor the engine, and works
// from a file. Its styles are those of `main.tsx`.

import { mount } from "./mount.js";
import { PublishedSite } from "./published/published-site.js";
import { RunReport } from "./run-page.js";
import { SITE } from "./site.js";

const report = JSON.parse(document.querySelector("#report")?.textContent ?? "");

mount(
  SITE === "published" ? (
    <PublishedSite report={report} />
  ) : (
    <main>
      <RunReport {...report} />
    </main>
  ),
);
