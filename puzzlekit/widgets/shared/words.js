// Python gives the page its words, as whole sentences with named blanks.

/**
 * A function that gives one of `sentences`, with its {blanks} filled.
 * @param {Record<string, string>} sentences
 * @returns {(key: string, blanks?: Record<string, string | number>) => string}
 */
export function speaker(sentences) {
  return (key, blanks = {}) => {
    if (!(key in sentences)) throw new Error(`WORDS has no "${key}".`);
    return sentences[key].replace(/\{(\w+)\}/g, (_, blank) => {
      if (!(blank in blanks)) throw new Error(`"${key}" needs a value for {${blank}}.`);
      return String(blanks[blank]);
    });
  };
}
