import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Menu } from "./menu.tsx";
import type { Playground } from "./playground.ts";

export function ShareMenu({ playground }: { playground: Playground }) {
  const [link, setLink] = useState("");
  const [copied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  // The link is made after the menu has opened and given its field the focus.
  useLayoutEffect(() => {
    if (link && field.current?.matches(":focus")) field.current.select();
  }, [link]);
  const share = async () => {
    setCopied(false);
    const made = await playground.link();
    setLink(made);
    // Where the clipboard is refused, the link is there to be copied by hand.
    await navigator.clipboard?.writeText(made).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  };
  return (
    <Menu class="share" face="Share" onOpen={share}>
      <h2 aria-live="polite">{copied ? "Link copied" : "Copy this link"}</h2>
      <input
        ref={field}
        type="text"
        aria-label="Link"
        readOnly
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p>
        The link itself holds the snippet, its options{playground.schedule.value && ", its schedule"} and the step at
        which you paused. Nothing is uploaded.
        {playground.settings.value.mode === "live" &&
          " Real threads may run in another order; a simulated run repeats exactly."}
      </p>
    </Menu>
  );
}
