/** The JSON of `lazzi serve`. Its `/openapi.json` has the same shapes. */

export type Value = boolean | number | string;
export type Outcome = "accept" | "refuse" | "talk";

export type Change =
  | { give: string; amount: number; from: string; to: string }
  | { set: string; value: Value }
  | { learn: string }
  | { emit: string; arguments: Record<string, Value> };

export interface Verdict {
  type: "verdict";
  id: string;
  npc: string;
  move: string;
  outcome: Outcome;
  changes: Change[];
  roll?: { die: number; total: number; against?: number };
  bark?: true;
  barks?: string[];
}

export interface Sentence {
  type: "sentence" | "action";
  id: string;
  text: string;
  source: "model" | "rehearsed" | "authored";
  emotion: string;
  line?: string;
}

export type GameEvent =
  | Verdict
  | Sentence
  | { type: "suggest"; id: string; move: string; offered: boolean }
  | { type: "done"; id: string }
  | { type: "ok"; changes?: Change[]; barks?: string[] };

export interface State {
  player: {
    gold: number;
    items: string[];
    stats: Record<string, { value: number; max: number | null }>;
  };
  vars: Record<string, Value>;
  characters: Record<string, string>;
  ending: string | null;
  journal: { id: string; text: string; by: string | null }[];
  name: string;
  gender: string;
}

export interface Start {
  id?: string;
  seed?: number;
  locale?: string;
  shared?: string;
}

export interface Turn {
  npc: string;
  move?: string;
  text?: string;
  /** Made up if left out. Give your own to cancel the turn, or to send it again later. */
  id?: string;
  ambient?: boolean;
  present?: string[];
}

export interface Say extends Omit<Turn, "move"> {
  outcome: Outcome;
  intent?: string;
  lines?: string[];
  emotion?: string;
}

export interface Heard extends Omit<Turn, "move" | "ambient"> {
  line?: string;
}

export interface Draft extends Pick<Turn, "npc" | "move" | "text"> {
  outcome?: Outcome;
  intent?: string;
}

export interface Values {
  gold?: number;
  items?: string[];
  vars?: Record<string, Value>;
  stats?: Record<string, number>;
  prices?: Record<string, Record<string, number>>;
  name?: string;
  gender?: string;
}
