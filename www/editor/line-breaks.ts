/** Where a long line of code wraps, in the editor and in a sleeping widget alike. */

const HANG = 2;
/** Deeper indentation would leave a narrow editor no room. */
const MOST_COLUMNS = 18;

/** A browser would rather cut a name in two than break a chain of calls. */
export const BREAKS = /(?<=[\w)}])\.(?=[a-z])|(?<=\w\()\w/g;

/** By how many columns its further rows are indented. */
export const hangOf = (line: string) => Math.min(line.replaceAll("\t", "    ").search(/\S|$/) + HANG, MOST_COLUMNS);
