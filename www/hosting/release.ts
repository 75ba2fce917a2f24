/**
 * A release is the playground's page and the files that it lists in a `meta` element. Those have their content's hash
 * in their names, so the list identifies the release, and the files of several releases can share one cache.
 */

/** It lies beside the page, and is named so that it overwrites no `sw.js` of a site. */
export const SERVICE_WORKER = "coroscope-service-worker.js";
export const RELEASE_META = "coroscope-release";

/** The list in a page's HTML; undefined if that is not the playground. A host may have minified it. */
export function releaseOf(html: string): string | undefined {
  const meta = html.match(/<meta\b[^>]*>/g)?.find((tag) => tag.includes(RELEASE_META));
  return meta?.match(/content=(["'])(.*?)\1/)?.[2];
}
