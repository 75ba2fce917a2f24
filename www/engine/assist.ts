/** Completion and hover. Only they need the library's KDoc, so it is fetched when one is first asked for. */

import kdocUrl from "./generated/plain/kdoc.txt?url";
import { type Instance, instance } from "./simulated.ts";
import type { Completions, Hover } from "./types.ts";

const kdocAdded = new WeakMap<Instance, Promise<unknown>>();

async function addKdoc(host: Instance): Promise<void> {
  const response = await fetch(kdocUrl);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const kdoc = await response.text();
  await host.call((service) => service.addKdoc(kdoc));
}

/** If the KDoc cannot be had, this answer goes without it, and the next tries again. */
async function documented(): Promise<Instance> {
  const host = instance();
  const added = kdocAdded.get(host) ?? addKdoc(host).catch(() => kdocAdded.delete(host));
  kdocAdded.set(host, added);
  await added;
  return host;
}

export async function complete(source: string, offset: number): Promise<Completions> {
  return (await documented()).call((service) => service.complete(source, offset));
}

export async function hover(source: string, offset: number): Promise<Hover | undefined> {
  return (await documented()).call((service) => service.hover(source, offset));
}
