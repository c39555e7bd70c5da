// Stands in for string-width inside yargs. Its Unicode tables take longer to load than all the rest
// of a command's start, and the help is in narrow characters only.

/**
 * @param {string} text
 * @returns {number}
 */
export default function helpWidth(text) {
  return text.length;
}
