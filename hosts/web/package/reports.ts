// The results for a blueprint. They are the command line's JSON, which docs/factorio.md describes.

import type { Lane } from './parts.js';

/** A tile of the blueprint. */
export interface Position {
  x: number;
  y: number;
  lane?: Lane;
}

interface Omissions {
  /** How many entities of each name were left out. */
  not_simulated: Record<string, number>;
  approximated: { what: string; count: number }[];
  warnings: string[];
}

/** One reason why a factory makes less than its machines could. */
export interface Cause {
  cause:
    | 'input-short'
    | 'lane-full'
    | 'inserter-too-slow'
    | 'too-few-machines'
    | 'nothing-brings'
    | 'nothing-takes'
    | 'stuck'
    | 'surplus';
  item: string;
  /** As a sentence for the player. */
  text: string;
  places: Position[];
  /** How many machines' worth of time is lost to it. */
  idle_machines: number;
  recipes: string[];
}

/** A place where items enter a factory. */
export interface Supply extends Position {
  origin: 'belt' | 'chest' | 'drills';
  /** For a belt, those of its left and right lanes. */
  items: (string | null)[];
  basis: 'given' | 'label' | 'needed' | 'guessed';
}

/** What a factory does in the steady state. Each rate is in items a second, by the item's name. */
export interface Measurement extends Omissions {
  made: Record<string, number>;
  used: Record<string, number>;
  could_make: Record<string, number>;
  could_use: Record<string, number>;
  supplied: Record<string, number>;
  delivered: Record<string, number>;
  steady: boolean;
  ticks: number;
  times_real_time: number;
  /** The worst first. */
  causes: Cause[];
  machines: (Position & { recipe: string; busy: number })[];
  inputs: Supply[];
  outputs: (Position & { items: string[] })[];
  assumed: string[];
}

export type Verdict =
  'output_balanced' | 'input_balanced' | 'full_throughput' | 'throughput_unlimited';

/** One run of a balancer, with some inputs fed and some outputs drained. */
export interface Trial {
  /** Indices into `input_ports`. */
  fed: number[];
  /** Indices into `output_ports`. */
  drained: number[];
  /** The items a second that each input took. */
  drawn: number[];
  /** The items a second that each output gave. */
  carried: number[];
  capacity: number;
  steady: boolean;
  ticks: number;
}

/** What a balancer does. */
export interface Balance extends Omissions, Record<Verdict, boolean> {
  /** How many belts lead in. */
  inputs: number;
  outputs: number;
  lanes: boolean;
  steady: boolean;
  /** Whether throughput counts as unlimited although only `choices_run` of `choices` were run. */
  sampled: boolean;
  choices: number;
  choices_run: number;
  input_ports: (Position & { capacity: number })[];
  output_ports: (Position & { capacity: number })[];
  /** With all fed and drained, then each input alone, and then each output alone. */
  flows: Trial[];
  /** A trial that shows each verdict that is false. */
  counterexamples: Partial<Record<Verdict, Trial>>;
  /** What went wrong in that trial, as a sentence. */
  explanations: Partial<Record<Verdict, string>>;
  stubs: Position[];
  blocked_inputs: Position[];
  blocked_outputs: Position[];
}
