import { useEffect, useRef } from "preact/hooks";

const MARGIN = 8;

/** A ref for a panel's body, which scrolls to the first match of `selector` when `moment` changes. The page stays. */
export function useReveal(selector: string, moment: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const body = ref.current;
    const target = body?.querySelector(selector)?.getBoundingClientRect();
    if (!body || !target) return;
    const { top, bottom } = body.getBoundingClientRect();
    body.scrollTop += Math.min(target.top - top - MARGIN, Math.max(0, target.bottom - bottom + MARGIN));
  }, [selector, moment]);
  return ref;
}
