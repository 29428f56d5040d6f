// Threads, and any other tab that is only its sections and its offers.

import { usePanel } from "../../seat/hooks";
import { Choices } from "../parts/choices";
import { Awaited, PanelSections } from "../parts/rows";

export function Threads({ name }: { name: string }) {
  const panel = usePanel(name);
  if (!panel) return <Awaited />;
  return (
    <div class="leaves">
      <Choices offers={panel.offers} />
      <PanelSections sections={panel.sections} />
    </div>
  );
}
