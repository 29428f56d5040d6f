// The sides of one tab, of which one is in sight.

interface SidesProps<Side extends string> {
  /** Each side's title, or false if there is nothing on it. */
  sides: Record<Side, string | false>;
  shown: Side;
  show: (side: Side) => void;
}

export function Sides<Side extends string>({ sides, shown, show }: SidesProps<Side>) {
  const offered = (Object.keys(sides) as Side[]).filter((side) => sides[side]);
  if (offered.length < 2) return null;
  return (
    <div class="sides">
      {offered.map((side) => (
        <button type="button" key={side} aria-pressed={side === shown} onClick={() => show(side)}>
          {sides[side]}
        </button>
      ))}
    </div>
  );
}
