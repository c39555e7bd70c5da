// string-width makes an Intl.Segmenter as it loads, which reads ICU's data. Most output needs none.

const { Segmenter } = globalThis.Intl;

class LazySegmenter {
  /** @type {InstanceType<typeof Segmenter> | undefined} */
  #real;

  /**
   * @param {string} text
   * @returns {ReturnType<InstanceType<typeof Segmenter>["segment"]>}
   */
  segment(text) {
    return (this.#real ??= new Segmenter()).segment(text);
  }
}

export { LazySegmenter as "Intl.Segmenter" };
