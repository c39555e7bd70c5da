// The script of a helper thread of a search. It answers a first, empty message, which shows that
// messages reach it. The second message has its setup.

import { runHelper, type HelperSetup } from "../../../engines/builtin/helper-threads.js";

addEventListener("message", ({ data }: MessageEvent<HelperSetup | null>) => {
  if (data === null) postMessage(null, {});
  else runHelper(data);
});
