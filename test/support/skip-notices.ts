import { NO_SHARED } from "./data.js";

/**
 * Names each skipped test under the reason for it. With FAIL_ON_SKIP set, a skip fails the run,
 * unless it is for want of other people's files, which cannot be installed.
 */
export class SkipNotices {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    const noteOf = (test) => test.result().note;
    for (const note of new Set(skipped.map(noteOf).filter(Boolean))) {
      console.log(`SKIPPED: ${String(note)}`);
      for (const { module, fullName } of skipped.filter((test) => noteOf(test) === note))
        console.log(`  ${module.relativeModuleId} > ${fullName}`);
    }
    const avoidable = skipped.filter((test) => noteOf(test) !== NO_SHARED);
    if (avoidable.length > 0 && process.env.FAIL_ON_SKIP) {
      console.log(`${avoidable.length} tests were skipped, which this run does not allow`);
      process.exitCode = 1;
    }
  }
}
