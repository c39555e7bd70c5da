import { oneOf, read } from "../../input/values.js";
import type { Command } from "../command.js";
import { SCRIPTS, SHELLS } from "../completion/scripts.js";

export const command: Command = {
  operands: "SHELL",
  flags: {},
  examples: [
    ["completion bash >> ~/.bashrc", "complete commands, flags and engines with Tab"],
    ["completion zsh >> ~/.zshrc", "the same in zsh, where it must come after compinit"],
    ["completion fish > ~/.config/fish/completions/damarena.fish", "the same in fish"],
  ],
  run: ({ operands }) => {
    const shell = read(oneOf("shell", SHELLS), operands[0]);
    return { data: { shell, script: SCRIPTS[shell] }, text: SCRIPTS[shell] };
  },
};
