// A page says whole sentences with named blanks. Python gives it their translations.

/**
 * @typedef {object} Frame All that a view needs of its page, with Jupyter or without.
 * @property {HTMLElement} root It has the class "pk-widget", and takes the focus and the keys.
 * @property {(message: any) => unknown} send Gives a message to the view's half in Python.
 * @property {ReturnType<typeof speaker>} say
 */

/**
 * A function that says some English, or what `sentences` has for it, with its {blanks} filled.
 * @param {Record<string, string>} sentences
 * @returns {(key: string, blanks?: Record<string, string | number>) => string}
 */
export function speaker(sentences) {
  return (key, blanks = {}) => {
    return (sentences[key] ?? key).replace(/\{(\w+)\}/g, (_, blank) => {
      if (!(blank in blanks)) throw new Error(`"${key}" needs a value for {${blank}}.`);
      return String(blanks[blank]);
    });
  };
}
