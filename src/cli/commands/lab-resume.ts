import { actionCommand } from "../lab/to-lab.js";

export const command = actionCommand(
  "resume",
  "carry on with a test that was paused, or try again after an error",
);
