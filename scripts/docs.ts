// Writes the pages of the manual that are generated from the source: `npm run docs`.

import { writeFileSync } from "node:fs";
import { generatedPages } from "./docs/pages.js";

for (const { file, text } of await generatedPages()) writeFileSync(file, text);
