import { randomInt } from "node:crypto";
import { createInterface } from "node:readline";
import { judgeMove, winningLine } from "../../analysis/problems/attempt.js";
import { findProblem } from "../../analysis/problems/collection.js";
import { startOf, type Problem } from "../../analysis/problems/problem.js";
import { refute, type LineSearch } from "../../analysis/problems/refutation.js";
import { DEFAULT_ENGINE_FILE, withSearcher } from "../../analysis/searcher.js";
import type { Solver } from "../../endgame/solver.js";
import { makeLineText, makeMoveText, parseMoveText } from "../../notation/move-text.js";
import type { Game } from "../../rules/game.js";
import { InputError } from "../../system/errors.js";
import { chosenProblems, COLLECTION_FLAGS, NO_PROBLEMS, problemSolver } from "../collection.js";
import type { Command } from "../command.js";
import { numbered } from "../solving.js";
import { boardLines } from "../text/board.js";
import { paint, printable } from "../text/line.js";

const searchLine: LineSearch = (game, limit) =>
  withSearcher(
    { engine: DEFAULT_ENGINE_FILE, variant: game.position.variant, nameOf: String },
    limit,
    ({ analyst }) => analyst(game, limit),
  );

class ProblemSession {
  outcome: "open" | "solved" | "given up" = "open";
  mistakes = 0;
  hints = 0;
  private readonly game: Game;
  private hintedAt = -1;

  constructor(
    private readonly problem: Problem,
    private readonly solver: Solver,
    private readonly output: NodeJS.WriteStream,
  ) {
    this.game = startOf(problem);
  }

  introduction(): string {
    const { id, kind, grade } = this.problem;
    const task = `${printable(id)}, ${grade} ${kind}: ${this.game.position.turn} moves and wins.`;
    return `${task}\n${this.board()}\nType a move such as 32-28, or hint, solution or quit.`;
  }

  async answer(typed: string): Promise<string> {
    if (typed === "hint") return this.hint();
    if (typed === "solution" || typed === "quit") {
      this.outcome = "given up";
      const { position } = this.game;
      return typed === "quit"
        ? ""
        : numbered(
            position,
            makeLineText(position, winningLine(this.solver, this.problem, this.game)),
          );
    }
    try {
      return await this.move(typed);
    } catch (error) {
      if (error instanceof InputError) return paint(error.message, "bad", this.output);
      throw error;
    }
  }

  private board(): string {
    return boardLines(this.game.position).join("\n");
  }

  /** The first hint says which piece to move. The second hint gives the whole move. */
  private hint(): string {
    const [move] = winningLine(this.solver, this.problem, this.game);
    const again = this.hintedAt === this.game.moves.length;
    this.hintedAt = this.game.moves.length;
    this.hints++;
    if (move === undefined) return "No win can be proved from here.";
    return again
      ? `Play ${makeMoveText(this.game.position, move)}.`
      : `Move the piece on ${move.from}.`;
  }

  private async move(typed: string): Promise<string> {
    const { game } = this;
    const move = parseMoveText(game.position, typed);
    const judgement = judgeMove(this.solver, this.problem, game, move);
    if (judgement.kind === "wrong") {
      this.mistakes++;
      const { feedback } = await refute(game.after(move), judgement, searchLine);
      return paint(feedback, "bad", this.output);
    }
    game.play(move);
    const { reply, solved } = judgement;
    const replied =
      reply === undefined ? "" : ` The reply is ${makeMoveText(game.position, reply)}.`;
    if (reply !== undefined) game.play(reply);
    if (solved) this.outcome = "solved";
    const praise = (word: string): string => paint(word, "good", this.output);
    return `${praise("Right.")}${replied}\n${this.board()}${solved ? `\n${praise("Solved.")}` : ""}`;
  }
}

export const command: Command = {
  operands: "[ID]",
  flags: { Problems: COLLECTION_FLAGS },
  examples: [
    ["problems play c1", "the first combination"],
    ["problems play --kind endgame --grade hard", "a random hard endgame"],
  ],
  run: async (call) => {
    const problems = await chosenProblems(call);
    if (problems.length === 0) throw new InputError(NO_PROBLEMS);
    const problem = findProblem(
      problems,
      call.operands[0] ?? problems[randomInt(problems.length)]?.id ?? "",
    );
    const output = call.json ? process.stderr : process.stdout;
    const session = new ProblemSession(problem, await problemSolver(), output);

    const lines = createInterface({ input: process.stdin, output, prompt: "> " });
    output.write(`${session.introduction()}\n`);
    lines.prompt();
    for await (const typed of lines) {
      if (typed.trim() !== "")
        output.write(`${await session.answer(typed.trim().toLowerCase())}\n`);
      if (session.outcome !== "open") break;
      if (process.stdin.isTTY) lines.prompt();
    }
    lines.close();
    const { outcome, mistakes, hints } = session;
    if (outcome === "open")
      output.write(`\nThe input has ended, and ${printable(problem.id)} is not solved.\n`);
    return { data: { id: problem.id, solved: outcome === "solved", mistakes, hints }, text: "" };
  },
};
