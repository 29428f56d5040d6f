// Garou's page. It holds no rules and no grammar: seat/ talks to the hub, and the views draw what it says.

import { render } from "preact";
import { SeatContext } from "./seat/hooks";
import { Seat } from "./seat/seat";
import { Television } from "./television";

export const seat = new Seat();

seat.link.on("table", () => {
  const code = new URLSearchParams(location.hash.slice(1)).get("code") ?? undefined;
  seat.link.send({ type: "hello", watch: true, code, ...seat.lean.hello() });
});
seat.link.connect();
render(
  <SeatContext value={seat}>
    <Television />
  </SeatContext>,
  document.getElementById("page") as HTMLElement,
);
