/** Says why each skipped test was skipped. With FAIL_ON_SKIP set, a skip fails the run. */
export class SkipNotices {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    const notes = new Set(skipped.map((test) => test.result().note).filter(Boolean));
    for (const note of notes) console.log(`SKIPPED: ${String(note)}`);
    if (skipped.length > 0 && process.env.FAIL_ON_SKIP) {
      console.log(`${skipped.length} tests were skipped, which this run does not allow`);
      process.exitCode = 1;
    }
  }
}
