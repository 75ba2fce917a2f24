/** What the browser keeps. Each snippet has its own key, so that saving one never rewrites another. */

import * as v from "valibot";
import { SettingsFormat } from "../store/link.ts";
import { attempt, read, write } from "../store/storage.ts";

const DRAFT_PREFIX = "coroscope.draft.";
const SETTINGS_KEY = "coroscope.settings";

const StoredSettings = v.object({ version: v.literal(1), settings: SettingsFormat });
const StoredDraft = v.object({ version: v.literal(1), title: v.string(), source: v.string(), edited: v.number() });

type Settings = v.InferOutput<typeof SettingsFormat>;

export interface Draft {
  id: string;
  title: string;
  source: string;
  /** As `Date.now()`. */
  edited: number;
}

/** The latest first. */
export function loadDrafts(): Draft[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX))) ?? [];
  return keys
    .flatMap((key) => {
      const stored = read(key, StoredDraft);
      return stored ? [{ ...stored, id: key.slice(DRAFT_PREFIX.length) }] : [];
    })
    .sort((a, b) => b.edited - a.edited);
}

export const savedSource = (id: string) => read(DRAFT_PREFIX + id, StoredDraft)?.source;

/** Gives whether it could be saved. */
export const saveDraft = ({ id, ...draft }: Draft) => write(DRAFT_PREFIX + id, draft);
export const removeDraft = (id: string) => attempt(() => localStorage.removeItem(DRAFT_PREFIX + id));
export const newDraftId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const loadSettings = (): Settings =>
  read(SETTINGS_KEY, StoredSettings)?.settings ?? { mode: "live", seed: 0, debug: false };
export const saveSettings = (settings: Settings) => write(SETTINGS_KEY, { settings });
