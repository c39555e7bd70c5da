// The script of a helper thread of a search. It reports that it has started, and then gets its setup.

import { runHelper, type HelperSetup } from "../../../engines/builtin/helpers.js";

addEventListener("message", ({ data }: MessageEvent<HelperSetup>) => runHelper(data));
postMessage("started", {});
