import { orderCommand } from "../lab/to-lab.js";

export const command = orderCommand(
  "resume",
  "carry on with a test that was paused, or try again after an error",
);
