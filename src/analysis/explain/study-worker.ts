import { adoptRulesKernel } from "../../rules/kernel-file.js";
import { withStore } from "../../store/store.js";
import { workerStart } from "../../system/pool/worker-start.js";
import type { StudySums } from "./pairing-study.js";
import { pairingsIn } from "./pairings.js";
import { studyShare, type Share } from "./run-study.js";
import type { StudySetup } from "./threads.js";

const { rules, db } = workerStart<StudySetup>().setup;
adoptRulesKernel(rules);

export default function study(share: Share): Promise<StudySums[]> {
  return withStore(db, "read", async (store) => {
    const studies = await studyShare(store, pairingsIn(store, share.run), share);
    return studies.map((pairing) => pairing.sums());
  });
}
