// The protocol's JSON form, as far as the page reads it. A field with its default value is absent.
declare namespace Wire {
  type Line = { text?: string; role?: string }[];
  type Offer = { label?: string; line?: string; ready?: boolean };
  type ActId = { client: string; count: number };
  type Act = { verb: string; fields?: Record<string, string>; secret?: boolean };
  type Hello = {
    name?: string;
    code?: string;
    token?: string;
    key?: string;
    watch?: boolean;
    curtain?: boolean;
    newest?: string;
    parts?: boolean;
  };
  type Play = { line?: string; act?: Act; pc?: string; ask_first?: boolean };
  type Typing = { line?: string; act?: Act; field?: string; pc?: string };
  type Request =
    | ({ type: "hello" } & Hello)
    | ({ type: "play"; id: ActId } & Play)
    | ({ type: "typing"; count: number } & Typing)
    | { type: "older"; cursor: string }
    | { type: "panel"; name: string; words?: string }
    | { type: "curtain"; drawn: boolean }
    | { type: "ping" };

  type CardRow = {
    order?: number;
    section?: string;
    number?: string;
    text?: Line;
    secret?: boolean;
    privacy?: string;
  };
  type Card = {
    id: string;
    kind?: string;
    group?: string;
    rank?: number;
    name: string;
    secret?: boolean;
    privacy?: string;
    about?: string;
    rows?: CardRow[];
  };
  type CardChange =
    | { change: "card"; card: Card }
    | { change: "card_gone"; id: string }
    | { change: "row"; id: string; row: CardRow }
    | { change: "row_gone"; id: string; order: number };

  type Field = {
    name: string;
    label: string;
    required?: boolean;
    choices?: string[];
    completes?: boolean;
    list?: boolean;
  };
  type Verb = {
    name: string;
    group?: string;
    about?: string;
    example?: string;
    fields?: Field[];
    may_be_secret?: boolean;
    reads?: boolean;
  };

  type Tab = { name: string; title: string };
  type Row = { text?: Line; details?: Line[]; depth?: number; card?: string; offers?: Offer[] };
  type Section = { heading?: string; rows?: Row[] };
  type Grid = { columns?: string[]; rows?: { label?: string; cells?: Line[][] }[] };
  type Place = {
    card: string;
    name: string;
    x?: number;
    y?: number;
    secret?: boolean;
    here?: Line[];
    beside?: string[];
  };
  type Panel = {
    name: string;
    title?: string;
    grid?: Grid;
    map?: Place[];
    sections?: Section[];
    offers?: Offer[];
  };

  type Trait = { name: string; spent?: boolean; line?: string };
  type Pc = {
    card: string;
    name: string;
    mine?: boolean;
    playable?: boolean;
    dead?: boolean;
    state?: string;
    traits?: Trait[];
  };
  type Status = {
    name?: string;
    gm?: boolean;
    host?: boolean;
    curtain?: boolean;
    viewing?: string;
    gauges?: { name: string; value?: string }[];
    pcs?: Pc[];
    offers?: Offer[];
    step?: { text?: string; offers?: Offer[] };
    knocks?: Knock[];
  };
  type Knock = { name?: string; text?: string; here?: boolean; offers?: Offer[] };
  type Seat = { id?: number; name: string; gm?: boolean; host?: boolean; present?: boolean };
  type Entry = {
    id?: string;
    kind?: string;
    who?: string;
    text?: Line;
    details?: Line[];
    privacy?: string;
  };

  type Greeting = { id: string; title?: string; protocol?: number; open?: boolean };
  type Welcome = {
    seat?: number;
    token?: string;
    catalogue?: Verb[];
    tabs?: Tab[];
    status?: Status;
    seats?: Seat[];
    cards?: Card[];
    log?: Entry[];
    older?: string;
    notices?: string[];
    missed_from?: string;
    went_back?: boolean;
    retracted?: number;
  };
  type TurnedAway = { why?: string; text?: string; names?: string[] };
  type News = { entries?: Entry[]; cards?: CardChange[]; status?: Status; seats?: Seat[] };
  type WayIn = { address: string; url: string; qr?: string[] };
  type Invitation = { title?: string; code?: string; ways?: WayIn[]; advice?: string };
  type ExportFile = { name?: string; media_type?: string; content?: string };
  type Effect =
    | { do: "quit" }
    | { do: "forget" }
    | ({ do: "invite" } & Invitation)
    | { do: "show_card"; id: string }
    | { do: "show_panel"; name: string }
    | ({ do: "save" } & ExportFile);
  type Done = { id: ActId; lines?: Line[]; offers?: Offer[]; effect?: Effect };
  type Refused = { id: ActId; text?: string; offers?: Offer[] };
  type Completion = { label?: string; about?: string; text?: string };
  type Hint = {
    count?: number;
    completions?: Completion[];
    text?: string;
    refused?: boolean;
    seen_by?: string;
    secret?: boolean;
    warnings?: string[];
    memory_title?: string;
    memory?: Line[];
    offers?: Offer[];
    act?: Act;
    incomplete?: boolean;
    line?: string;
  };

  /** What the hub sends, by its `type`. */
  type Updates = {
    table: Greeting;
    welcome: Welcome;
    waiting: { text?: string };
    turned_away: TurnedAway;
    news: News;
    part: { id: ActId; lines?: Line[]; content?: string };
    done: Done;
    refused: Refused;
    confirm: { id: ActId; text?: string };
    hint: Hint;
    page: { entries?: Entry[]; older?: string };
    panel: Panel;
    notice: { text?: string };
  };
}
