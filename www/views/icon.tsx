/** Icons on a grid of 12, in the colour of the text. */

const SOLID = {
  play: "M2.5 1.3 10.7 6 2.5 10.7Z",
  pause: "M2.3 1.5h2.6v9H2.3ZM7.1 1.5h2.6v9H7.1Z",
  stop: "M2 2h8v8H2Z",
  previous: "M1 1.5h1.7v9H1ZM11 1.3v9.4L3.6 6Z",
  next: "M9.3 1.5H11v9H9.3ZM1 1.3v9.4L8.4 6Z",
  lock: "M1.8 5h1.3V3.7a2.9 2.9 0 0 1 5.8 0V5h1.3v6H1.8ZM4.5 5h3V3.7a1.5 1.5 0 0 0-3 0Z",
  more: "M.3 6a1.2 1.2 0 1 0 0-.01ZM4.8 6a1.2 1.2 0 1 0 0-.01ZM9.3 6a1.2 1.2 0 1 0 0-.01Z",
};

const RING = "M.8 6a5.2 5.2 0 1 0 0-.01Z";

const OUTLINED = {
  check: "M1.8 6.5 4.7 9.3 10.2 2.9",
  cross: "M2.3 2.3l7.4 7.4M9.7 2.3 2.3 9.7",
  down: "M2.5 4.5 6 8l3.5-3.5",
  plus: "M2 6h8M6 2v8",
  minus: "M2 6h8",
  clock: `${RING}M6 3.2V6l1.8 1.2`,
  suspension: `${RING}M4.7 4.2v3.6M7.3 4.2v3.6`,
  cancelled: `${RING}M2.4 9.6l7.2-7.2`,
  alert: `${RING}M6 3.3v3.2M6 8.6v.1`,
  waiting: `${RING}M4.9 4.1 8 6 4.9 7.9Z`,
  job: "M2.5 11V1.5h7.2L8 4l1.7 2.5H2.5",
  children: "M6 1.5V6M2 10.5V6h8v4.5",
  channel: "M1 2.5h10M1 9.5h10M3 6h6M7.4 4.6 9 6 7.4 7.4",
  select: "M1 6h3.5L8 2.5h3M4.5 6 8 9.5h3",
  key: "M2.3 5.5h7.4V11H2.3ZM3.8 5.5V3.5a2.2 2.2 0 0 1 4.4 0v2",
  flow: "M1 4c2-3 3 0 5 0s3-3 5 0M1 9c2-3 3 0 5 0s3-3 5 0",
  calls: "M1.5 1.8h9M3 4v1.9h7.5M5.8 8.1V10h4.7",
  callback: "M4 1.5 1.5 4 4 6.5M1.5 4h5.7a3.2 3.2 0 0 1 0 6.4H5",
};

export type IconName = keyof typeof SOLID | keyof typeof OUTLINED;

const PATHS: Record<IconName, string> = { ...SOLID, ...OUTLINED };

interface IconProps {
  name: IconName;
  size?: number;
  /** Inside a drawing: where its middle goes. */
  at?: { x: number; y: number };
  class?: string;
}

export function Icon({ name, size = 12, at, class: className = "" }: IconProps) {
  return (
    <svg
      class={`icon ${name in SOLID ? "solid" : "outlined"} ${className}`}
      viewBox="0 0 12 12"
      width={size}
      height={size}
      x={at && at.x - size / 2}
      y={at && at.y - size / 2}
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
