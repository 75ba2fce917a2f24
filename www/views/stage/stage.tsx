/** The map of the runtime, on which coroutines travel as tokens. */

import { useComputed } from "@preact/signals";
import { useEffect, useId, useMemo, useRef } from "preact/hooks";
import { BRISK, type Playhead, prefersStillness } from "../../store/playhead.ts";
import type { Cast, Scene } from "../../store/trace.ts";
import { useSize } from "../size.ts";
import { fontArrivals } from "../text.tsx";
import { describeToken } from "../token.tsx";
import { Conduits, describeConduits } from "./conduits.tsx";
import { middle } from "./geometry.ts";
import { fitLayout, type Layout } from "./layout.ts";
import { flightOf, Tokens, Trail, WakeArc } from "./motion.tsx";
import { placeTokens, seatAt } from "./placement.ts";
import { DispatcherRow, Headings, Rails } from "./rows.tsx";
import { DoneTray, Shelf, WaitNotes } from "./shelf.tsx";
import { Hatch, ThreadCard } from "./threads.tsx";

/** How near to the edge a token may land before the stage scrolls. */
const SCROLL_MARGIN = 48;

interface StageProps {
  playhead: Playhead;
  /** The height in the viewport of a line of the snippet, if an editor shows it. */
  lineY?(line: number): number | undefined;
}

export function Stage({ playhead, lineY }: StageProps) {
  const frame = useRef<HTMLElement>(null);
  const { width, height } = useSize(frame);
  const cast = playhead.recording.value?.outline.cast;
  const fitted = useMemo(
    () => cast && width > 0 && fitLayout(cast, width, height),
    [cast, width, height, fontArrivals.value],
  );
  const scene = playhead.sceneAt(playhead.movingStep.value);
  const scrolls = fitted && fitted.layout.height * fitted.scale > height;
  return (
    <section class="stage" ref={frame} aria-label="Stage" tabIndex={scrolls ? 0 : undefined}>
      {cast && fitted && scene && <Drawing {...fitted} playhead={playhead} lineY={lineY} cast={cast} scene={scene} />}
    </section>
  );
}

interface DrawingProps extends StageProps {
  layout: Layout;
  scale: number;
  cast: Cast;
  scene: Scene;
}

function Drawing({ playhead, lineY, layout, scale, cast, scene }: DrawingProps) {
  const svg = useRef<SVGSVGElement>(null);
  const hatch = useId();
  const moving = useComputed(() => playhead.progress.value < 1).value;
  const calm = playhead.speed.value < BRISK || !playhead.playing.value;
  const earlier = (calm || moving ? playhead.sceneAt(scene.step - 1) : undefined) ?? scene;
  const [before, after, flight] = useMemo(() => {
    const [before, after] = [placeTokens(layout, earlier), placeTokens(layout, scene)];
    const line = scene.route?.from.kind === "code" ? lineY?.(scene.line) : undefined;
    const top = svg.current?.getBoundingClientRect().top;
    const codeY = line !== undefined && top !== undefined && line > top ? (line - top) / scale : undefined;
    return [before, after, flightOf(layout, scene, before, after, codeY)] as const;
  }, [layout, scale, scene, earlier, lineY]);

  const busy = layout.conduits.find(({ conduit }) =>
    scene.conduits.some(({ id, active }) => active && id === conduit.id),
  );
  const landing = flight?.end ?? (busy && middle(busy.box));
  const landingY = landing && calm ? landing.y * scale : undefined;
  useEffect(() => {
    const frame = svg.current?.parentElement;
    if (!frame || landingY === undefined) return;
    const top = Math.min(
      landingY - SCROLL_MARGIN,
      Math.max(frame.scrollTop, landingY + SCROLL_MARGIN - frame.clientHeight),
    );
    frame.scrollTo({ top, behavior: prefersStillness() ? "instant" : "smooth" });
  }, [landingY]);

  // The place that a token is bound for changes only when it lands.
  const destination = moving && flight ? flight.route.to : undefined;
  const awaited = destination && seatAt(layout, destination);
  const settled = { ...after, tokens: after.tokens.filter(({ mark }) => !destination || mark !== flight?.landed) };
  const summary = after.tokens.map(({ mark }) => describeToken(mark.token)).join(". ") || "No coroutines yet";
  return (
    <svg
      ref={svg}
      class="drawing"
      role="img"
      aria-label={[summary, ...describeConduits(layout, scene)].join(". ")}
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      width={layout.width * scale}
      height={layout.height * scale}
    >
      <Hatch id={hatch} />
      <Headings layout={layout} />
      <Conduits layout={layout} scene={scene} />
      <Shelf layout={layout} scene={scene} />
      <DoneTray layout={layout} scene={scene} />
      <Rails layout={layout} cast={cast} step={scene.step} />
      {flight && calm && <Trail key={scene.step} flight={flight} />}
      {flight && calm && <WakeArc playhead={playhead} flight={flight} />}
      {[...layout.rows].map(([id, at]) => (
        <DispatcherRow key={id} layout={layout} at={at} cast={cast} scene={scene} annotated={calm} />
      ))}
      {[...layout.seats].map(([key, at]) => (
        <ThreadCard
          key={key}
          at={at}
          scene={at === awaited ? earlier : scene}
          placement={at === awaited ? before : after}
          hatch={hatch}
        />
      ))}
      <WaitNotes layout={layout} placement={settled} />
      <Tokens playhead={playhead} before={before} after={after} flight={flight} />
    </svg>
  );
}
