/**
 * A release is Coroscope's pages and the files that each lists in a `meta` element. Those have their content's hash
 * in their names, so the list identifies the release, and the files of several releases can share one cache.
 */

export const PLAYGROUND = "index.html";
export const TALK = "talk.html";
export const PAGES = [PLAYGROUND, TALK];

/** It lies beside the pages, and is named so that it overwrites no `sw.js` of a site. */
export const SERVICE_WORKER = "coroscope-service-worker.js";
export const RELEASE_META = "coroscope-release";

/** The list in a page's HTML; undefined if that is not one of Coroscope's. A host may have minified it. */
export function releaseOf(html: string): string | undefined {
  const meta = html.match(/<meta\b[^>]*>/g)?.find((tag) => tag.includes(RELEASE_META));
  return meta?.match(/content=(["'])(.*?)\1/)?.[2];
}
