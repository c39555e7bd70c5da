// Collects the parts of a trainer's output that are stored: the last lines, and reported losses.

import { stripVTControlCharacters } from "node:util";
import { Framer } from "../../protocols/framing.js";
import type { Loss } from "../../results/training-report.js";
import type { TrainerNotes } from "./trainer.js";

const TAIL_LINES = 20;
const LONGEST_LINE = 300;
const MAX_LOSSES = 1000;

const LOSS_LINE = /^loss\s+(\S+)(?:\s+validation\s+(\S+))?$/;

function finite(text: string | undefined): number | null {
  return Number.isFinite(Number(text)) ? Number(text) : null;
}

export class TrainerOutput {
  private readonly tail: string[] = [];
  /** One of every `stride` reported losses. `stride` doubles whenever this list gets too long. */
  private losses: Loss[] = [];
  private stride = 1;
  private latest: Loss | undefined;

  constructor(private readonly onOutput?: () => void) {}

  get lastLine(): string {
    return this.tail.at(-1) ?? "";
  }

  get notes(): TrainerNotes & { readonly output: string } {
    const { losses, latest } = this;
    return {
      losses: latest === undefined || latest === losses.at(-1) ? [...losses] : [...losses, latest],
      output: this.tail.join("\n"),
    };
  }

  /** Returns a callback for one output stream. The callback accepts chunks that end mid-line. */
  reader(): (piece: string) => void {
    const framer = new Framer("\n", () => {});
    return (piece) => {
      // A progress bar redraws itself after a carriage return.
      framer.take(piece.replaceAll("\r", "\n"), (line) => this.add(line));
      this.onOutput?.();
    };
  }

  private add(text: string): void {
    const line = stripVTControlCharacters(text.slice(0, LONGEST_LINE)).trimEnd();
    if (line === "") return;
    if (this.tail.push(line) > TAIL_LINES) this.tail.shift();

    const [, training, validation] = LOSS_LINE.exec(line.trim()) ?? [];
    if (finite(training) === null) return;
    const step = (this.latest?.step ?? 0) + 1;
    this.latest = { step, training: finite(training), validation: finite(validation) };
    if ((step - 1) % this.stride !== 0 || this.losses.push(this.latest) < MAX_LOSSES) return;
    this.losses = this.losses.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }
}
